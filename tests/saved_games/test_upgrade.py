"""Format 1 becomes format 2 with every moment as it was, however it arrives."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import transaction

from games.models import GameSession, LogEntry
from games.storage import history, upgrading
from games.text.folding import fold
from tests.saved_games.test_saved_games import holds
from tests.support.guests import Guest
from tests.support.jobs import Clock
from tests.support.server import ROOT, environment
from tests.support.services import Postgres
from tests.support.stored import copy_to_postgresql

SAVED = Path(__file__).with_name("format-1")
SEATS = json.loads((SAVED / "seats.json").read_text())
TABLES = ("player", "device", "gamesession", "character", "seat", "invite", "logentry")
KEPT = ("data", "revised", "edited", "struck", "withdrawn", "key")


def saved(table):
    address = f"{(SAVED / 'wayside.sqlite3').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as database:
        database.row_factory = sqlite3.Row
        return [dict(row) for row in database.execute(f"SELECT * FROM games_{table}")]


def moments_saved():
    entries = sorted(saved("logentry"), key=lambda entry: entry["id"])
    return {
        "now": {s["id"]: [json.loads(s["state"]), s["undo"]] for s in saved("gamesession")},
        "past": [
            [
                e["state"] and json.loads(e["state"]),
                fold(e["folded"]),
                *(e[column] for column in KEPT),
            ]
            for e in entries
        ],
    }


def moments_stored():
    """Only by the columns of the upgrade: a run that stopped in it lacks those of later migrations."""
    entries = LogEntry.objects.order_by("id").only("session", "sequence", "state", *KEPT)
    return {
        "now": {
            s.id: [json.loads(s.state or history.state_at(s.id, s.sequence)), s.undo]
            for s in GameSession.objects.only("state", "sequence", "undo")
        },
        "past": [
            [
                e.state and json.loads(history.state_at(e.session_id, e.sequence)),
                fold(e.folded),
                *(getattr(e, column) for column in KEPT),
            ]
            for e in entries
        ],
    }


@pytest.fixture
def dump(tmp_path):
    """The saved database as format 1's `dumpdata` writes it."""

    def record(table, row):
        pk = row.pop("key" if table == "device" else "id")
        for name in row.keys() & {"options", "sheet"}:
            row[name] = json.loads(row[name])
        for name in row.keys() & {"created", "updated", "at"}:
            row[name] += "Z"
        fields = {name.removesuffix("_id"): value for name, value in row.items()}
        return {"model": f"games.{table}", "pk": pk, "fields": fields}

    path = tmp_path / "dump.json"
    path.write_text(json.dumps([record(table, row) for table in TABLES for row in saved(table)]))
    return path


@pytest.mark.django_db
def test_a_dump_is_upgraded_as_it_is_loaded(dump):
    call_command("loaddata", dump, verbosity=0)
    assert set(GameSession.objects.values_list("format", flat=True)) == {2}
    assert moments_stored() == moments_saved()
    before = [e["folded"] for e in sorted(saved("logentry"), key=lambda entry: entry["id"])]
    after = list(LogEntry.objects.order_by("id").values_list("folded", flat=True))
    assert before != after == list(map(fold, before))  # search no longer minds accents


@pytest.mark.django_db
def test_search_comes_to_find_the_speakers_of_a_dump(dump, monkeypatch):
    clock = Clock(monkeypatch)
    call_command("loaddata", dump, verbosity=0)
    spoken = LogEntry.objects.filter(kind="narration", session__game="desert-journey")
    clock.passes(5)
    assert {entry.folded.startswith(fold(entry.author)) for entry in spoken} == {True}


@pytest.mark.django_db
@pytest.mark.parametrize("upgraded", [True, False])
def test_a_strike_reaches_every_copy_of_a_text_from_format_1(dump, upgraded, monkeypatch):
    if not upgraded:
        monkeypatch.setattr("games.management.commands.loaddata.upgrade_all", lambda: None)
    call_command("loaddata", dump, verbosity=0)
    gm = Guest("Maya")
    gm.url, gm.client.cookies["wayside"] = next(iter(SEATS["wanderers-finished"].items()))
    name = gm.export()["state"]["wanderers"][0]["name"]
    copy = f'"id":"{name["id"]}","text":'
    copies = gm.text("export.json").count(copy)
    assert name["text"]
    assert gm.post(f"entry/{name['id'].split('.')[0]}/strike/").status_code == 302
    assert gm.text("export.json").count(copy + '""') == copies > 10


# Each runs in a process of its own, on the database under test.
_DIE_IN_THE_THIRD_SESSION = """
import os, signal
from django.core.management import call_command
from games.storage import history
real, calls = history.for_the_row, []
def dying(*args):
    calls.append(args)
    if len(calls) == 3:
        os.kill(os.getpid(), signal.SIGKILL)
    return real(*args)
history.for_the_row = dying
call_command("migrate", verbosity=0)
"""
_REPORT = """
import json
from django.core.management import call_command
from tests.saved_games.test_upgrade import GameSession, moments_stored
formats = lambda: sorted(GameSession.objects.values_list("format", flat=True))
stopped = formats(), moments_stored()
call_command("migrate", verbosity=0)
print(json.dumps([stopped, (formats(), moments_stored())]))
"""


def killed_halfway_and_run_again(folder, **env):
    def run(program, status=0):
        done = subprocess.run(
            [sys.executable, "-c", f"import django; django.setup()\n{program}"],
            env=environment(folder, DJANGO_SETTINGS_MODULE="config.settings", **env),
            cwd=ROOT,
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        return done.stdout

    run(_DIE_IN_THE_THIRD_SESSION, -9)
    stopped, finished = json.loads(run(_REPORT))
    assert stopped == [[1, 1, 2, 2], moments_saved()]
    assert finished == [[2, 2, 2, 2], moments_saved()]


def test_killed_halfway_on_sqlite_it_goes_on_and_loses_nothing(tmp_path):
    shutil.copy(SAVED / "wayside.sqlite3", tmp_path)
    killed_halfway_and_run_again(tmp_path)


@pytest.mark.deployment
def test_killed_halfway_on_postgresql_it_goes_on_and_loses_nothing(tmp_path):
    with Postgres() as postgres:
        copy_to_postgresql(SAVED / "wayside.sqlite3", tmp_path, postgres.url)
        killed_halfway_and_run_again(tmp_path, DATABASE_URL=postgres.url)


@pytest.mark.django_db
def test_links_and_forms_from_before_the_upgrade_still_work(dump, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr("games.management.commands.loaddata.upgrade_all", lambda: None)
        call_command("loaddata", dump, verbosity=0)
    table = []
    for url, cookie in SEATS["wanderers-running"].items():
        table.append(guest := Guest("Old"))
        guest.url, guest.client.cookies["wayside"] = url, cookie
    due = "#move:has([data-due]) .lead form"
    mover, move = next((g, form) for g in table if (form := g.page().select_one(due)))
    taker, undo = next((g, form) for g in table if (form := g.page().select_one("#take-back")))
    link, earlier = table[0].invite("wanderer"), json.loads(taker.session.undo)["state"]
    upgrading.upgrade_all()
    assert mover.session.format == 2
    with transaction.atomic():
        assert mover.send(move).status_code == 302
        transaction.set_rollback(True)
    assert taker.send(undo).status_code == 302
    assert holds(table[0].export()["state"], earlier)
    assert Guest("New").join(link).session == mover.session
