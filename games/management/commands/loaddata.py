from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import loaddata

from games.library import indexing
from games.models import GameSession, Player
from games.storage.upgrading import add_one_links, move_sheets, upgrade_all


class Command(loaddata.Command):
    """Django's, which never overwrites a game, and upgrades a dump of an earlier format."""

    def handle(self, *args: Any, **options: Any) -> None:
        self.in_use = GameSession.objects.exists() or Player.objects.exists()
        self.sessions: list[str] = []
        try:
            super().handle(*args, **options)
        except UnicodeDecodeError:
            raise CommandError(
                "That dump is not UTF-8, so nothing was loaded. Make it again with "
                "this version's `wayside dumpdata games --output FILE`."
            ) from None
        upgrade_all()
        move_sheets(apps)
        add_one_links(apps)
        indexing.refresh_later(self.sessions)  # an earlier release may have folded less

    def save_obj(self, obj: Any) -> bool:
        row = obj.object
        if self.in_use and type(row)._default_manager.filter(pk=row.pk).exists():
            raise CommandError(
                "This database is already in use, and the dump would overwrite part of it, "
                "so nothing was loaded. Load it into a new database."
            )
        if isinstance(row, GameSession):
            self.sessions.append(row.id)
        return bool(super().save_obj(obj))
