"""What a running server does by the clock, on a thread of its own."""

import logging
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.db import close_old_connections

from games.actions import deleting, empty_players
from games.library.exports import importing
from games.operating import backups
from games.oversight import expiring, lapsing
from games.storage import erasing
from games.support import temporary
from games.support.failures import best_effort

log = logging.getLogger("wayside")

_HOUR = 3600
_MOST_EMPTY_PLAYERS = 5000  # in a round, which moves wait for


def _erase_leftovers(*, spare: timedelta) -> None:
    deleting.erase_leftovers(spare=spare)
    temporary.erase_leftovers(spare=spare)


class Chores:
    def __init__(self) -> None:
        self._had_nothing: list[int] = []

    def start(self) -> None:
        erasing.checkpoint()  # a kill may have come between a strike and this
        if not settings.REDIS_URL:  # then this is the only server, so no import is running
            _erase_leftovers(spare=timedelta())
            close_old_connections()
        threading.Thread(target=self._work, name="chores", daemon=True).start()

    def hourly(self) -> None:
        with best_effort("erasing what a kill left"):
            _erase_leftovers(spare=timedelta(seconds=2 * importing.MOST_SECONDS))
        with best_effort("clearing what has lapsed"):
            lapsing.clear()
        with best_effort("removing unused games"):
            if removed := expiring.run():
                log.info("%d unused sessions removed", len(removed))
        with best_effort("the daily backup"):
            backups.make_daily()
        with best_effort("deleting empty players"):
            # Only on a second sighting, since a player is made a moment before their first seat.
            if self._had_nothing:
                empty_players.delete(self._had_nothing)
            found = empty_players.with_nothing().values_list("pk", flat=True)
            self._had_nothing = list(found[:_MOST_EMPTY_PLAYERS])

    def _work(self) -> None:
        due = 0.0
        while True:
            if time.time() >= due:  # the wall clock, which goes on while a laptop sleeps
                due = time.time() + _HOUR
                self.hourly()
                close_old_connections()
            if erasing.unfinished.wait(60):
                time.sleep(2)
                erasing.checkpoint()
