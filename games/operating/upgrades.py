"""The one backup from before an upgrade, however often that upgrade is interrupted.

SQLite's `user_version` holds how many migrations the database had when it was backed up. A note
beside the file could outlive a restore, but this travels with the database.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.operating import folder
from games.storage.queries import rows

__all__: list[str] = []


def _backup_of(applied: int) -> Path:
    """Named by what it holds, so that a second copy of the same database replaces the first."""
    ((played,),) = rows("SELECT max(updated) FROM games_gamesession")
    moment = re.sub(r"\D", "", str(played))[:14] or "empty"
    return Path(settings.DATA_DIR, "backups", f"before-upgrade-{applied}-{moment}.sqlite3")


def began_with() -> int:
    """How many migrations the database had, if an upgrade of it has not been finished."""
    return int(rows("PRAGMA user_version")[0][0]) if connection.vendor == "sqlite" else 0


@contextmanager
def backed_up(tell: Callable[[str], None]) -> Iterator[None]:
    """Around `migrate`."""
    if connection.vendor != "sqlite":
        yield
        return
    executor = MigrationExecutor(connection)
    applied = executor.loader.applied_migrations
    half_done = 0 < began_with() < len(applied)
    pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
    if pending and ("games", "0001_initial") in applied and not half_done:
        folder.copy_database(folder.database_file(), copy := _backup_of(len(applied)))
        rows(f"PRAGMA user_version = {len(applied):d}")
        tell(f"Backed up to {copy} before upgrading.")
    yield
    if began_with():
        rows("PRAGMA user_version = 0")
