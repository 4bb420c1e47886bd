"""Wayside installs without a compiler where its hosts are. These need a package index."""

import os
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support.server import ROOT

pytestmark = pytest.mark.deployment

INTEL_MAC, APPLE_SILICON = "x86_64-apple-darwin", "aarch64-apple-darwin"
PLATFORMS = ["x86_64-pc-windows-msvc", INTEL_MAC, APPLE_SILICON, "x86_64-manylinux_2_28"]
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PROJECT = ["pyproject.toml", "--extra", "community"]


def uv(*arguments):
    command = [find_uv_bin(), "--no-python-downloads", *arguments]
    macos = "14.0" if APPLE_SILICON in arguments else "13.0"  # as docs/hosting.md says
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": macos}
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def resolve(platform, python, *arguments):
    where = ["--python-platform", platform, "--python-version", python]
    return uv("pip", "compile", "--no-header", "--no-annotate", *where, *arguments)


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_every_dependency_has_a_wheel(platform, python):
    # pip takes the newest version even if it has to build it, so that one must have the wheel.
    newest = resolve(platform, python, *PROJECT)
    assert resolve(platform, python, *PROJECT, "--only-binary", ":all:") == newest
    assert "daphne" in resolve(platform, python, "requirements.txt", "--only-binary", ":all:")


def test_sockets_keep_their_limits_on_the_older_versions_that_macs_get(tmp_path):
    pins = tmp_path / "pins.txt"
    pins.write_text(resolve(INTEL_MAC, "3.11", "requirements-dev.txt"))
    older = [
        p for p in pins.read_text().split() if p.startswith(("autobahn", "crypto", "pyopenssl"))
    ]
    uv("pip", "install", "--python", sys.executable, "--target", tmp_path / "mac", *older)
    tests = ["tests/server/test_serve.py", "-k", "socket_that_sends or fault_run"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-m", "not deployment", *tests],
        env=os.environ | {"PYTHONPATH": str(tmp_path / "mac")},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
