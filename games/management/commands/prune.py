from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from games.operating import backups, folder
from games.oversight import expiring, lapsing


class Command(BaseCommand):
    help = "Warn of unused games, and remove those whose time has come. `serve` does this hourly."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="list them, and change nothing")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        backups.must_be_whole()
        folder.must_have_games()
        if not dry_run:
            lapsing.clear()
        if not expiring.is_on():
            self.stdout.write(
                "No game is ever removed unless you set WAYSIDE_REMOVE_UNSTARTED_DAYS or "
                "WAYSIDE_REMOVE_UNTOUCHED_DAYS."
            )
            return
        if not dry_run:
            self.stdout.write(f"Removed: {len(expiring.run())}")
        waiting = list(expiring.unused())
        self.stdout.write(f"{'Would be removed' if dry_run else 'Warned'}: {len(waiting)}")
        for one in waiting:
            self.stdout.write(
                f"  {one.session} {one.why}, was last used on {one.updated:%Y-%m-%d}, "
                f"and goes on {one.goes:%Y-%m-%d}"
            )
