from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.urls import reverse

from games.models import GameSession, Player, Seat
from games.operating import backups, folder


class Command(BaseCommand):
    help = "List recent sessions, or print the private link that lets a session's host back in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("session", nargs="?", help="its id, as listed or as in its address")

    def handle(self, *args: Any, session: str | None, **options: Any) -> None:
        backups.must_be_whole()
        folder.must_have_games()
        if session is None:
            for found in GameSession.objects.order_by("-updated")[:50]:
                self.stdout.write(
                    f"{found.id}  {found.updated:%Y-%m-%d}  {found.game}  {found.title!r}"
                )
            self.stderr.write("For a host's private link: wayside recover SESSION_ID", str)
            return
        table = GameSession.objects.filter(id=session).first()
        if table is None:
            raise CommandError(f"There is no session {session}. Name none to list them.")
        host = Seat.objects.get(session=table, number=table.host)
        organising = Player.objects.filter(organising__gathering__sessions=table)
        player = host.player or organising.order_by("organising").first()
        if player is None:
            raise CommandError("That session has no host. Any of its players can take over.")
        self.stdout.write(f"Send this to {host.name!r} alone. It opens all of their sessions.")
        self.stdout.write(folder.origin() + reverse("move-in", args=[player.link]))
