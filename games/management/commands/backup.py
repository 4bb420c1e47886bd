import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.operating import folder


class Command(BaseCommand):
    help = "Copy the default database. It is safe while people play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="default: backups/ in the data folder"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        source, target = folder.database_file(), file or folder.backup_path("wayside")
        folder.must_have_games()
        if target.is_dir():
            target /= folder.backup_path("wayside").name
        if target.exists():
            raise CommandError(f"{target} already exists. Name a new file.")
        try:
            folder.copy_database(source, target)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"Can't write {target}: {error}") from None
        self.stdout.write(str(target))
