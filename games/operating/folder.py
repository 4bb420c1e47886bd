"""The data folder: which servers are using it, and copies of its database."""

import os
import sqlite3
import uuid
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import Error as DatabaseError
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout

from games.operating import soundness

__all__ = [
    "backup_path", "claim", "clear_partial_copies", "copy_database", "copying", "database_file",
    "must_have_games", "note_address", "running_address", "running_servers", "starting",
]  # fmt: skip

_PAGES_IN_A_STEP = 256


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
            path.with_suffix(".address").unlink(missing_ok=True)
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


def note_address(claimed: BaseFileLock, origin: str) -> None:
    Path(claimed.lock_file).with_suffix(".address").write_text(origin, "utf-8")


def running_address() -> str:
    """Where players reach a server that is using the folder: a tunnel's is in no setting."""
    with starting():
        running_servers()  # which clears away the dead
    noted = Path(settings.DATA_DIR, "running").glob("*.address")
    return next((file.read_text("utf-8") for file in noted), "")


def origin() -> str:
    """For a link that a command prints."""
    return settings.PUBLIC_URL or running_address() or f"http://127.0.0.1:{settings.PORT}"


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


def copying() -> BaseFileLock:
    """Held while a copy is written, so a partial one that is found under it has been abandoned."""
    return FileLock(settings.DATA_DIR / "copying.lock", is_singleton=True)


def _partial_note() -> Path:
    """Says where the copy in progress is, which may be any folder."""
    return Path(settings.DATA_DIR, "copying.path")


def clear_partial_copies() -> None:
    with copying():
        partials = list(Path(settings.DATA_DIR, "backups").glob("*.partial"))
        if _partial_note().exists():
            partials.append(Path(os.fsdecode(_partial_note().read_bytes())))
        for partial in partials:
            for suffix in ("", "-journal", "-wal", "-shm") if partial.suffix == ".partial" else ():
                with suppress(OSError):
                    Path(f"{partial}{suffix}").unlink()
        _partial_note().unlink(missing_ok=True)


def _copy_in_steps(old: sqlite3.Connection, new: sqlite3.Connection, file: Path) -> None:
    """Each step goes to the disk at once. One flush at the end would hold up every move's own."""
    old.execute("BEGIN")  # or each move meanwhile would start the copy again
    old.execute("SELECT count(*) FROM sqlite_master")
    with file.open("r+b") as written:
        old.backup(
            new, pages=_PAGES_IN_A_STEP, progress=lambda *_counts: os.fsync(written.fileno())
        )
    old.rollback()


def copy_database(source: Path, target: Path) -> None:
    """SQLite's own backup reads one consistent moment, even while others write.

    It copies damage as faithfully, so the copy gets its name only once it has been checked.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f"{target.name}.partial")
    with copying():
        clear_partial_copies()
        try:
            _partial_note().write_bytes(os.fsencode(partial.resolve()))
            partial.unlink(missing_ok=True)
            partial.touch(mode=0o600)
            with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
                new.execute("PRAGMA fullfsync=ON")
                _copy_in_steps(old, new, partial)
                new.execute("PRAGMA journal_mode=DELETE")  # so that the copy is one file
                soundness.check(new)
            os.replace(partial, target)
        finally:
            clear_partial_copies()
