"""A backup is checked before it is called one, and a lost database is never served as new."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from games.operating import backups, folder
from tests.support.remote import remote_gm
from tests.support.server import ROOT, Server, environment, free_port, wait_for, wayside

RELEASED = ROOT / "tests/saved_games/format-1/wayside.sqlite3"


def overwrite_pages(file):
    """The log's first page, so that the schema and the list of sessions still read."""
    with closing(sqlite3.connect(file)) as database:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = 'games_logentry'"
        (page,) = database.execute(sql).fetchone()
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(b"\xaa" * 4096)


def cut_short(file):
    os.truncate(file, file.stat().st_size // 2)


def drop_everything(file):
    file.unlink()
    with closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA journal_mode=WAL")


@pytest.fixture
def database(tmp_path, settings, monkeypatch, db):
    """A data folder whose database has been served from."""
    settings.DATA_DIR = tmp_path
    file = shutil.copy(RELEASED, tmp_path / "wayside.sqlite3")
    monkeypatch.setattr(folder, "database_file", lambda: file)
    monkeypatch.setattr(backups.GameSession.objects, "exists", lambda: True)
    backups.note_served()
    return file


def dailies(database):
    return sorted(database.parent.glob("backups/daily-*"))


def test_daily_backups_give_way_before_the_disk_is_short_for_games(database, monkeypatch, caplog):
    size = database.stat().st_size
    monkeypatch.setattr(backups.disk, "reserve", lambda: size)

    def with_room_for(copies):
        taken = lambda: len(dailies(database)) * size  # noqa: E731
        monkeypatch.setattr(backups.disk, "free", lambda: (copies + 2) * size - taken())
        a_day_passes(database)
        backups.make_daily()
        return len(dailies(database))

    assert [with_room_for(3) for _day in range(5)] == [1, 2, 3, 3, 3]
    newest = dailies(database)[-1]
    with_room_for(0)
    assert dailies(database) == [newest]
    assert "too little room" in caplog.text


def a_day_passes(database):
    for file in dailies(database):
        os.utime(file, (file.stat().st_mtime - 24 * 3600,) * 2)


def test_a_damaged_database_makes_no_backup(database):
    overwrite_pages(database)
    with pytest.raises(CommandError, match=r"No backup was made.*is damaged"):
        call_command("backup")
    assert not list(database.parent.glob("backups/*"))


@pytest.mark.parametrize(
    ("harm", "named"),
    [
        (overwrite_pages, "is damaged"),
        (cut_short, "is damaged"),
        (lambda file: file.write_bytes(b"not a database" * 99), "is damaged"),
        (lambda file: file.write_bytes(b""), "has been emptied"),
        (drop_everything, "has been emptied"),
        (lambda file: file.unlink(), "is missing"),
    ],
)
def test_harm_is_named_with_the_last_backup_that_is_good(database, harm, named):
    backups.must_be_whole(read_through=True)
    for _ in range(3):
        a_day_passes(database)
        backups.make_daily()
    _, good, newest = dailies(database)
    overwrite_pages(newest)
    harm(database)
    with pytest.raises(CommandError, match=named) as refused:
        backups.must_be_whole(read_through=True)
    assert f'wayside restore "{good}"' in str(refused.value)
    call_command("restore", good)
    backups.must_be_whole(read_through=True)


def test_one_backup_a_day_and_only_a_few_are_kept(database, settings, caplog):
    call_command("backup")
    for day in range(1, 8):
        a_day_passes(database)
        backups.make_daily()
        backups.make_daily()
        assert len(dailies(database)) == min(day, 5)
    assert len(list(database.parent.glob("backups/wayside-*"))) == 1
    kept = dailies(database)
    a_day_passes(database)
    settings.DAILY_BACKUPS = 0
    backups.make_daily()
    settings.DAILY_BACKUPS = 1
    overwrite_pages(database)
    backups.make_daily()
    assert dailies(database) == kept
    assert "the database is damaged" in caplog.text


def test_what_a_killed_backup_left_is_cleared_by_the_next(tmp_path):
    (data := tmp_path / "data").mkdir()
    shutil.copy(RELEASED, data)
    dies = (
        "import os, sys; from games.operating import soundness; from config.command import main;"
        "soundness.check = lambda *_: os._exit(9); main()"
    )
    command = [sys.executable, "-c", dies, "backup", tmp_path / "copy"]
    subprocess.run(command, env=environment(data), cwd=ROOT)
    assert [file.name for file in tmp_path.glob("copy*")] == ["copy.partial"]
    assert wayside(data, "backup").returncode == 0
    assert not list(tmp_path.rglob("*.partial*"))


@pytest.mark.slow
def test_the_server_backs_up_and_an_emptied_database_leads_back_to_that(tmp_path):
    with Server(tmp_path / "data") as server:
        gm, database = remote_gm(server), server.data_dir / "wayside.sqlite3"
        server.kill()
        server.start()
        wait_for(lambda: "backed up to" in server.log, "the daily backup")
        gm.say("After the backup")
        server.kill()
        database.write_bytes(b"")
        for command in (["migrate"], ["recover"], ["serve", "--port", free_port()]):
            done = wayside(server.data_dir, *command)
            assert (done.returncode, "has been emptied" in done.stderr) == (1, True), done.stderr
        assert time.strftime("is from %Y") in done.stderr
        (printed,) = re.findall(r'.* restore ".*"', done.stderr)
        subprocess.run(printed, shell=True, env=server.env, check=True)
        server.start()
        gm.move("narrate")
        assert "After the backup" not in gm.text()
