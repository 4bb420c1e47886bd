from typing import Any

from django.core.management.commands import migrate

from games.operating import backups, upgrades


class Command(migrate.Command):
    """Django's, which backs up first, and never makes a lost database look like a new one."""

    def execute(self, *args: Any, **options: Any) -> Any:
        backups.must_be_whole()
        return super().execute(*args, **options)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["plan"] or options["check_unapplied"]:
            super().handle(*args, **options)
            return
        with upgrades.backed_up(self.stdout.write):
            super().handle(*args, **options)
