import shutil
import sqlite3
from argparse import ArgumentParser
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.migrations.loader import MigrationLoader

from games.operating import folder


def _check(file: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as backup:
            sound = backup.execute("PRAGMA integrity_check").fetchone() == ("ok",)
            applied = set(
                backup.execute("SELECT app, name FROM django_migrations WHERE app = 'games'")
            )
    except sqlite3.Error as error:
        raise CommandError(f"{file} is not a readable Wayside backup: {error}.") from None
    if not sound or not applied:
        raise CommandError(f"{file} is damaged, or is not a Wayside backup.")
    if applied - set(MigrationLoader(None).graph.nodes):
        raise CommandError(f"{file} is from a newer version of Wayside. Upgrade first.")


class Command(BaseCommand):
    help = "Replace the default database with a backup. The old one is kept in backups/."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database = folder.database_file()
        _check(file)
        with folder.starting():
            if folder.running_servers():
                raise CommandError("Wayside is running on this data folder. Stop it, then restore.")
            folder.copy_database(file, restored := database.with_suffix(".restored"))
            if database.exists():
                # Opening it folds a crash's write-ahead log in. If it is too damaged, all is kept.
                with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as old:
                    old.execute("PRAGMA journal_mode=DELETE")
                kept = folder.backup_path("before-restore")
                kept.parent.mkdir(exist_ok=True)
                for suffix in ("", "-wal", "-shm"):
                    if Path(f"{database}{suffix}").exists():
                        shutil.move(f"{database}{suffix}", f"{kept}{suffix}")
                self.stdout.write(f"The database that was there is now {kept}.")
            restored.replace(database)
        self.stdout.write(f"Restored {file}.")
