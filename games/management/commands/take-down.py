import re
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db.models import QuerySet

from games.actions.transaction import atomic
from games.models import Player
from games.operating import backups, folder
from games.oversight import targets
from games.oversight.models import Report
from games.quotas.models import Bar


class Command(BaseCommand):
    help = "Close the public links of the story, pack or gathering at an address, and its reports."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("address", help="any of its pages; or player:ID, to bar or unbar")
        what = parser.add_mutually_exclusive_group()
        what.add_argument("--delete", action="store_true", help="delete it for everyone")
        what.add_argument("--dismiss", action="store_true", help="only close its reports")
        owner = parser.add_mutually_exclusive_group()
        owner.add_argument(
            "--bar", action="store_true", help="stop its owner starting, uploading and sharing"
        )
        owner.add_argument("--unbar", action="store_true", help="undo that, for player:ID")

    def handle(self, *args: Any, address: str, bar: bool, unbar: bool, **options: Any) -> None:
        backups.must_be_whole()
        folder.must_have_games()
        if player := re.fullmatch("player:([0-9]{1,18})", address):
            if bar == unbar or options["delete"]:
                raise CommandError("For a player, give either --bar or --unbar.")
            self._set_bar(int(player[1]), barred=bar)
            return
        if unbar:
            raise CommandError("--unbar takes player:ID, as --bar and `status` print it.")
        target = targets.meant_by(address)
        if target is None and (reports := targets.reports_of_the_gone(address)):
            self.stdout.write(f"It is already deleted{', so nobody is barred' * bar}.")
            self._close(reports)
            return
        if target is None:
            raise CommandError(
                "No story, player's pack or gathering is at that address. It may be gone already."
            )
        for owner in target.owners if bar else ():
            self._set_bar(owner, barred=True)
        self._take_down(target, delete=options["delete"], dismiss=options["dismiss"])

    def _take_down(self, target: targets.Target, *, delete: bool, dismiss: bool) -> None:
        name, reports = f"The {target.kind} {target.row.pk}", target.reports
        if delete:
            target.delete()
            self.stdout.write(f"{name} is deleted.")
        elif not dismiss:
            target.unshare()
            self.stdout.write(f"{name} is no longer at that address. Its owner still has it.")
        self._close(reports)

    def _close(self, reports: QuerySet[Report]) -> None:
        with atomic():
            self.stdout.write(f"Reports closed: {reports.delete()[0]}")

    def _set_bar(self, player: int, *, barred: bool) -> None:
        with atomic():
            if not Player.objects.filter(pk=player).exists():
                raise CommandError(f"There is no player:{player}.")
            Bar.objects.filter(player_id=player).delete()
            if barred:
                Bar.objects.create(player_id=player)
        self.stdout.write(f"player:{player} is {'barred' if barred else 'no longer barred'}.")
