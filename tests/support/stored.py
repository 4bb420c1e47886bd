"""Servers that start on what an earlier release stored."""

import shutil
import sqlite3
from contextlib import closing, contextmanager

import psycopg
from psycopg import sql

from tests.support.server import Server, wayside
from tests.support.services import Postgres


def in_place(file, data_dir):
    server = Server(data_dir)
    shutil.copy(file, data_dir)
    return server


def as_a_backup(file, data_dir):
    backup = shutil.copy(file, data_dir.with_name("backup.sqlite3"))
    assert wayside(data_dir, "restore", backup).returncode == 0
    return Server(data_dir)


def _copy_rows(saved, postgres):
    tables = saved.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    for table in (name for (name,) in tables if name.startswith("games_")):
        rows = saved.execute(f"SELECT * FROM {table}")
        columns = [sql.Identifier(column[0]) for column in rows.description]
        into = sql.SQL("COPY {} ({}) FROM STDIN").format(
            sql.Identifier(table), sql.SQL(", ").join(columns)
        )
        with postgres.cursor().copy(into) as copy:
            for row in rows:
                copy.write_row(row)
    for (sequence,) in postgres.execute("SELECT sequencename FROM pg_sequences").fetchall():
        postgres.execute("SELECT setval(%s, 100000)", [sequence])


def copy_to_postgresql(file, data_dir, url):
    """The same rows, under the schema that their release had."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as saved:
        (last,) = saved.execute("SELECT max(name) FROM django_migrations").fetchone()
        done = wayside(data_dir, "migrate", "games", last, DATABASE_URL=url)
        assert done.returncode == 0, done.stderr
        with psycopg.connect(url, options="-c timezone=UTC") as database:
            _copy_rows(saved, database)


@contextmanager
def on_postgresql(file, data_dir):
    with Postgres() as postgres:
        copy_to_postgresql(file, data_dir, postgres.url)
        with Server(data_dir, DATABASE_URL=postgres.url) as server:
            yield server
