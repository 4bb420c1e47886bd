"""Daily backups of SQLite, and the way back to a backup when a database is damaged or gone."""

import hashlib
import logging
import sqlite3
import time
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from games.models import GameSession
from games.operating import folder, soundness
from games.operating.announcement import command
from games.quotas import disk

log = logging.getLogger("wayside")

_DAY = 24 * 3600


def _newest_first(pattern: str) -> list[Path]:
    found = Path(settings.DATA_DIR, "backups").glob(f"{pattern}.sqlite3")
    return sorted(found, key=lambda file: file.stat().st_mtime, reverse=True)


def must_be_restorable(file: Path) -> None:
    try:
        with soundness.reading(file) as backup:
            soundness.check(backup)
            applied = set(
                backup.execute("SELECT app, name FROM django_migrations WHERE app = 'games'")
            )
    except sqlite3.Error as error:
        raise CommandError(f"{file} is not a readable Wayside backup: {error}.") from None
    if not applied:
        raise CommandError(f"{file} is damaged, or is not a Wayside backup.")
    if applied - set(MigrationLoader(None).graph.nodes):
        raise CommandError(f"{file} is from a newer version of Wayside. Upgrade first.")


def way_back() -> str:
    for file in _newest_first("*"):
        if file.name.startswith("before-restore"):  # which somebody chose to be rid of
            continue
        try:
            must_be_restorable(file)
        except CommandError:
            continue
        made = time.strftime("%Y-%m-%d %H:%M", time.localtime(file.stat().st_mtime))
        return (
            f"The last good backup is from {made}. To go back to it, with Wayside stopped:\n"
            f'  {command()} restore "{file}"'
        )
    return (
        f"There is no good backup in {Path(settings.DATA_DIR, 'backups')}. "
        f"If you have one elsewhere:\n  {command()} restore FILE"
    )


def _mark() -> Path:
    """Left for a database that has been served from, so that its loss is told from a first start."""
    if connection.vendor == "sqlite":
        return Path(f"{folder.database_file()}.served")
    where = "{HOST}:{PORT}/{NAME}".format_map(connection.settings_dict).encode()
    return Path(settings.DATA_DIR, f"postgres-{hashlib.sha256(where).hexdigest()[:12]}.served")


def note_served() -> None:
    _mark().touch()


def postgres_must_not_be_emptied() -> None:
    if (
        _mark().exists()
        and GameSession._meta.db_table not in connection.introspection.table_names()
    ):
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} has been emptied. "
            "To go back to your last backup:\n"
            '  pg_restore --dbname="$DATABASE_URL" FILE\n'
            f"To start again with no games instead:\n  {command()} migrate"
        )


def _trouble(file: Path, *, read_through: bool) -> str:
    if not file.exists():
        return "is missing" if _mark().exists() else ""
    if not file.stat().st_size:  # asked first, since SQLite would take it for a new database
        return "has been emptied"
    try:
        with soundness.reading(file) as database:
            if read_through:
                soundness.check(database, quick=True)
            if _mark().exists() and not soundness.has_tables(database):
                return "has been emptied"
    except sqlite3.Error as error:
        if soundness.is_damage(error):
            return f"is damaged ({error})"
    return ""


def must_be_whole(*, read_through: bool = False) -> None:
    """Call it before Django connects, which would start a new database in a lost one's place."""
    if connection.vendor != "sqlite":
        return
    file = folder.database_file()
    if trouble := _trouble(file, read_through=read_through):
        raise CommandError(
            f"The database {file} {trouble}. {way_back()}\n"
            f"To start again with no games instead, move every {file.name}* out of that folder."
        )


def _make_room(size: int) -> bool:
    """Older daily backups give way to games, before any is refused. The newest always stays."""
    older = _newest_first("daily-*")[1:]
    while disk.spare() - size < disk.reserve():
        if not older:
            return False
        older.pop().unlink()
    return True


def make_daily() -> None:
    """If one is due. Older ones go only once the new one has passed its check."""
    if connection.vendor != "sqlite" or not settings.DAILY_BACKUPS:
        return
    with folder.copying():
        _make_room(0)
        if any(abs(time.time() - old.stat().st_mtime) < _DAY for old in _newest_first("daily-*")):
            return
        if not GameSession.objects.exists():
            return
        if not _make_room(folder.database_file().stat().st_size):
            log.error("No daily backup: it would leave the disk too little room for games.")
            return
        try:
            folder.copy_database(folder.database_file(), copy := folder.backup_path("daily"))
        except (OSError, sqlite3.Error) as error:
            if soundness.is_damage(error):
                log.error("No daily backup: the database is damaged (%s). %s", error, way_back())
            else:
                log.error("No daily backup: %s. Check that the disk has room.", error)
            return
        log.info("backed up to %s", copy)
        older = [old for old in _newest_first("daily-*") if old != copy]
        for old in older[settings.DAILY_BACKUPS - 1 :]:
            old.unlink()
