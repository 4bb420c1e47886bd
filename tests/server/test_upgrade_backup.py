"""An upgrade keeps exactly one backup, and that one is from before it."""

import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import ROOT, Server, free_port, wayside

pytestmark = pytest.mark.slow

RELEASED = ROOT / "tests/saved_games/format-1/wayside.sqlite3"
KILLED = """
import os, signal
from django.core.management.commands.migrate import Command
from config.settings import *

def progress(self, action, migration=None, fake=False):
    if action == os.environ["KILL_AT"]:
        os.kill(os.getpid(), signal.SIGKILL)

Command.migration_progress_callback = progress
"""


def migrations(file):
    with closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM django_migrations").fetchone()[0]


def test_however_often_it_is_interrupted(tmp_path):
    server = Server(tmp_path / "data")
    database = shutil.copy(RELEASED, server.data_dir)
    (tmp_path / "killed.py").write_text(KILLED)
    env = {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "killed"}
    for moment in ("apply_start", "apply_success", "apply_success"):
        done = wayside(server.data_dir, "serve", "--port", free_port(), KILL_AT=moment, **env)
        assert done.returncode == -signal.SIGKILL, done.stderr
    assert migrations(database) == 3
    with server:
        (backup,) = server.data_dir.glob("backups/before-upgrade-*")
    assert migrations(backup) == 1

    # Going back, and upgrading once more, is a new upgrade.
    assert wayside(server.data_dir, "restore", backup).returncode == 0
    backup.unlink()
    assert "Backed up" in wayside(server.data_dir, "migrate").stdout
    assert migrations(backup) == 1
