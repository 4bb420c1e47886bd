"""Struck words leave the disk while the server runs."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.remote import remote_gm
from tests.support.server import Server, wait_for


@pytest.mark.slow
def test_struck_words_and_deleted_sessions_are_in_no_file(tmp_path):
    with Server(tmp_path / "data") as server:
        gm, database = remote_gm(server), server.data_dir / "wayside.sqlite3"

        def on_disk(word):
            return any(word in f.read_bytes() for f in server.data_dir.glob("wayside.sqlite3*"))

        def strike(word):
            assert gm.post(f"entry/{gm.entry(word)}/strike/").status_code == 302

        for word in ("regretted", "outlasting", "overstaying"):
            gm.move("narrate", text=f"{word} " * 600)
        assert on_disk(b"regretted")
        strike("regretted")
        assert not on_disk(b"regretted")

        with closing(sqlite3.connect(database)) as reader:  # as a backup would
            reader.executescript("BEGIN; SELECT count(*) FROM games_logentry")
            strike("outlasting")
        wait_for(lambda: not on_disk(b"outlasting"), "the log to be emptied after the reader")

        assert on_disk(b"overstaying")
        gm.post("delete/")
        assert not on_disk(b"overstaying")
