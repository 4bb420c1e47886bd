"""The data folder: which servers are using it, and copies of its database."""

import os
import sqlite3
import uuid
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import Error as DatabaseError
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout


def starting() -> BaseFileLock:
    """Held while a server starts or a backup is restored, so that those never overlap."""
    return FileLock(settings.DATA_DIR / "starting.lock")


def running_servers() -> list[str]:
    """The channel layer of each server that is using the folder. A dead one's lock is free."""
    layers = []
    for path in (settings.DATA_DIR / "running").glob("*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
            path.unlink(missing_ok=True)
        except Timeout:
            layers.append(path.name.partition("-")[0])
    return layers


def claim() -> BaseFileLock:
    layer, others = "redis" if settings.REDIS_URL else "memory", running_servers()
    if others and "memory" in (layer, *others):
        raise CommandError(
            f"Another Wayside process is already using the data folder {settings.DATA_DIR}. "
            "The in-memory channel layer can't pass moves between processes. Stop the other one, "
            "give this one its own WAYSIDE_DATA_DIR, or set REDIS_URL for both."
        )
    lock = FileLock(settings.DATA_DIR / "running" / f"{layer}-{uuid.uuid4().hex}.lock")
    lock.acquire()
    return lock


def database_file() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(
            "This works on the default SQLite database. For PostgreSQL, use pg_dump and pg_restore."
        )
    return Path(connection.settings_dict["NAME"])


def must_have_games() -> None:
    """For commands run in a shell that may lack the server's settings."""
    try:
        exists = connection.vendor != "sqlite" or database_file().exists()
        if exists and "games_gamesession" in connection.introspection.table_names():
            return
        problem = "has never been served from"
    except DatabaseError as error:
        problem = f"can't be used ({error})"
    raise CommandError(
        f"The database {connection.settings_dict['NAME']} {problem}. "
        "Set WAYSIDE_DATA_DIR or DATABASE_URL as they are for the server."
    )


def backup_path(reason: str) -> Path:
    return Path(
        settings.DATA_DIR, "backups", f"{reason}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3"
    )


def copy_database(source: Path, target: Path) -> None:
    """SQLite's own backup reads one consistent moment, even while others write."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode=DELETE")  # so that the copy is one file
        os.replace(partial, target)
    finally:
        partial.unlink(missing_ok=True)
