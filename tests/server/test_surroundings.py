"""Settings as people write them, and the proxies, containers and locales that Wayside runs in."""

import json
import shutil
import subprocess

import pytest
from django.db import connection

from config import environment, version
from tests.support.remote import remote
from tests.support.server import ROOT, Server, wait_for, wayside


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["serve", "--version"]])
def test_the_version_is_waysides(tmp_path, arguments):
    commits = subprocess.check_output(["git", "rev-list", "--count", "HEAD"], cwd=ROOT, text=True)
    assert wayside(tmp_path, *arguments).stdout == f"wayside {version.SERIES}.{commits}"


def test_host_names_are_read_as_people_list_them():
    given = "a, b ,,https://c.example/ d:8000,.e.example,[::2]:80,*"
    assert environment.host_names(given) == ["a", "b", "c.example", "d", ".e.example", "[::2]", "*"]


def test_sqlite_is_told_to_reach_the_disk_on_a_mac(db):
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_proxy_that_always_says_http_costs_one_redirect(tmp_path):
    public, plain = "https://play.example.org", {"X-Forwarded-Proto": "http"}
    with Server(tmp_path / "data", "--public-url", public, WAYSIDE_ALLOWED_HOSTS="a, b") as server:
        guest = remote(server)
        onward = guest.get("/?page=1", headers=plain)["Location"]
        assert onward.startswith(f"{public}/?page=1")
        assert guest.get(onward.removeprefix(public), headers=plain).status_code == 200
        assert guest.get("/import/", headers=plain | {"Host": "b"}).status_code == 200


def test_a_container_never_hands_out_its_own_address(tmp_path):
    with Server(tmp_path / "data", "--host", "127.0.0.2", WAYSIDE_IN_CONTAINER="1") as server:
        host = remote(server, host="127.0.0.2").create("wanderers", "gm")
        page = host.get("host/", headers={"Host": "localhost:9000"}).content.decode()
        assert "http://localhost:9000/join/" in page
        wait_for(lambda: "set WAYSIDE_PUBLIC_URL" in server.log, "the advice")
        assert "127.0.0.2" not in page + server.log


@pytest.mark.slow
def test_a_dump_is_utf_8_whatever_the_locale(tmp_path):
    shutil.copy(ROOT / "tests/saved_games/format-1/wayside.sqlite3", tmp_path)
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    rename = "GameSession.objects.update(title='Caf\\xe9 \\u65c5')"
    assert wayside(tmp_path, "migrate").returncode == 0
    assert wayside(tmp_path, "shell", "-c", rename).returncode == 0
    dump = tmp_path / "dump.json"
    done = wayside(tmp_path, "dumpdata", "games.gamesession", "--output", dump, **ascii_only)
    assert done.returncode == 0, done.stderr
    assert {row["fields"]["title"] for row in json.loads(dump.read_bytes())} == {"Café 旅"}
    assert wayside(tmp_path, "recover", **ascii_only).returncode == 0
