"""Upgrading from a git URL really upgrades. These need a package index."""

import os
import subprocess
import sys

import pytest

from tests.support.releases import RELEASES
from tests.support.server import ROOT

pytestmark = pytest.mark.deployment

VERSION = "import config; print(config.__version__)"


def run(*command, **more):
    return subprocess.run(command, check=True, capture_output=True, text=True, **more).stdout


@pytest.mark.parametrize("tool", ["pip", "pipx"])
def test_from_the_last_release_and_then_by_one_commit(tool, tmp_path):
    origin, home = tmp_path / "origin", tmp_path / "pipx"
    run("git", "clone", "--quiet", ROOT, origin)
    git = ["git", "-C", origin, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    today, url = run(*git, "rev-parse", "HEAD").strip(), f"git+{origin.as_uri()}"
    env = os.environ | {"PIPX_HOME": str(home), "PIPX_BIN_DIR": str(home / "bin")}
    python = home / "venvs/wayside/bin/python"
    if tool == "pip":
        run(sys.executable, "-m", "venv", python.parents[1])
        install = upgrade = [python, "-m", "pip", "install", "--no-deps", "-U", url]
    else:
        pipx = [sys.executable, "-m", "pipx"]
        install = [*pipx, "install", url]
        upgrade = [*pipx, "upgrade", "wayside"]

    def version_after(command):
        run(*command, env=env, cwd=tmp_path)
        return tuple(map(int, run(python, "-c", VERSION, cwd=tmp_path).split(".")))

    run(*git, "checkout", "--quiet", "-B", "released", RELEASES[-1])
    first = version_after(install)
    run(*git, "reset", "--quiet", "--hard", today)
    second = version_after(upgrade)
    run(*git, "commit", "--allow-empty", "--message", "The next release")
    assert first == (1, 0, 0) < second < version_after(upgrade)
