"""Wayside as it is deployed. These need nginx, PostgreSQL, Redis and a package index."""

import json
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.faults import fault_run
from tests.support.chromium import FLAGS, Player, find_chromium, play
from tests.support.remote import remote, remote_gm
from tests.support.server import ROOT, Server, free_port, wait_for, wayside
from tests.support.services import Postgres, Redis

pytestmark = pytest.mark.deployment


def run(*command, **more):
    return subprocess.run(command, check=True, capture_output=True, text=True, **more)


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


@pytest.fixture
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


def test_a_game_split_over_two_processes(browser, postgres, redis, tmp_path):
    env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
    with Server(tmp_path / "a", **env) as a, Server(tmp_path / "b", **env) as b:
        gm, wanderer = (
            Player(browser.new_context(), "Maya", a.url),
            Player(browser.new_context(), "Sam", b.url),
        )
        wanderer.join(gm.create("wanderers", "gm").invite("wanderer").replace(a.url, b.url))
        expect(gm.page.locator(".people [data-here=yes]")).to_have_count(2)
        assert play([gm, wanderer])
        for player in (gm, wanderer):
            player.assert_live_equals_reloaded()
            assert sum('data-frame="push"' in frame for frame in player.frames) > 5
        wanderer.page.close()
        expect(gm.page.locator(".people [data-here=no]")).to_have_count(1)


def test_rate_limits_and_health_across_processes(postgres, redis, tmp_path):
    env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "WAYSIDE_RATE_LIMITS": "on"}
    with Server(tmp_path / "a", **env) as a, Server(tmp_path / "b", **env) as b:
        gm, guests = remote_gm(a), [remote(a), remote(b)]
        guests[0].get("/")
        guests[1].client.cookies = guests[0].client.cookies  # one browser, through both
        # Each process alone sees only the limit. A window may turn over once, so go round twice.
        assert 429 in [
            guest.post("/import/").status_code for _ in range(20) for guest in guests
        ] + [guests[0].post("/import/").status_code]

        def health():
            response = gm.get("/healthz")
            return response.status_code, *json.loads(response.content).values()

        assert health() == (200, "ok", "ok")
        redis.crash()
        assert health() == (503, "ok", "down")
        gm.move("narrate")
        redis.start()
        postgres.crash()
        wait_for(lambda: health() == (503, "down", "ok"), "the truth about PostgreSQL")
        postgres.start()
        wait_for(lambda: health() == (200, "ok", "ok"), "recovery")


def test_a_full_disk_under_postgres_refuses_the_move_cleanly(postgres, tmp_path):
    with Server(tmp_path / "data", DATABASE_URL=postgres.url) as server:
        gm, pid = remote_gm(server), postgres.process.pid
        form = gm.form("narrate")
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        for each in (pid, *children):
            with suppress(subprocess.CalledProcessError):
                run("prlimit", "--pid", str(each), "--fsize=1", user=postgres.user)
        response = gm.send(form, text="Precious")
        assert (response.status_code, b"Precious" in response.content) == (503, True)
        postgres.crash()
        postgres.start()
        wait_for(lambda: gm.send(form, text="Precious").status_code == 302, "the database")
        assert gm.text().count("Precious") == 1


def test_a_short_fault_run_on_postgres_and_redis(tmp_path):
    assert "none lost" in fault_run("postgres", 4, tmp_path)


def test_moving_from_sqlite_to_postgres(postgres, tmp_path):
    dump = tmp_path / "dump.json"
    with Server(tmp_path / "data") as server:
        gm = remote_gm(server)
        before = gm.export()
        server.kill()
        assert wayside(server.data_dir, "dumpdata", "games", "--output", dump).returncode == 0
        for command in (["migrate"], ["loaddata", dump]):
            assert wayside(server.data_dir, *command, DATABASE_URL=postgres.url).returncode == 0
        (server.data_dir / "wayside.sqlite3").unlink()
        server.env["DATABASE_URL"] = postgres.url
        server.start()
        # Django's dump keeps times to the millisecond.
        assert re.sub(r"(\.\d+)?Z", "", str(gm.export())) == re.sub(r"(\.\d+)?Z", "", str(before))
        gm.move("narrate")
        remote_gm(server)
        second = wayside(
            tmp_path / "other", "serve", "--port", free_port(), DATABASE_URL=postgres.url
        )
        assert "set REDIS_URL" in second.stderr


@pytest.mark.parametrize("source", ["wheel", "git", "dockerfile"])
def test_installed_outside_the_checkout(source, tmp_path):
    run(sys.executable, "-m", "venv", tmp_path / "env")
    pip, pins = tmp_path / "env/bin/pip", ROOT / "requirements-dev.txt"
    wanted = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        wanted = next(tmp_path.glob("wayside-*.whl"))
    elif (
        source == "dockerfile"
    ):  # without an engine: the files that it copies are enough to install
        for line in re.findall(r"^COPY (.*) \S+$", (ROOT / "Dockerfile").read_text(), re.M):
            run("mkdir", "-p", tmp_path / "src")
            run("cp", "-r", *line.split(), tmp_path / "src", cwd=ROOT)
        wanted = f"{tmp_path / 'src'}[community]"
    run(pip, "install", "--constraint", pins, wanted)
    with Server(tmp_path / "data", command=[tmp_path / "env/bin/wayside"]) as server:
        gm = remote_gm(server)
        files = {tag.get("href") or tag["src"] for tag in gm.page().select("link, script")}
        files |= {
            "/static/fonts/inter-latin-wght-normal.woff2",
            gm.url + "export.html",
            "/rules/wanderers/",
        }
        assert {gm.get(path).status_code for path in files} == {200}
