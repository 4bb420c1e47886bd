"""Deleting a session in short steps, since every move on SQLite waits for whoever is writing.

A session with no seats is in no list and opens for nobody. So a deletion takes the seats first, an
import adds them last, and whatever a kill leaves between the two is found by its lack of seats.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.actions import companions, empty_players, going_on, outliving_sheets
from games.actions.transaction import atomic
from games.attachments.models import Attachment
from games.live import broadcast
from games.models import GameSession, LogEntry, Mention, Text
from games.packs import decks
from games.storage import erasing
from games.tables.table import Table

__all__: list[str] = []

_ROWS_IN_A_STEP = 200


@contextmanager
def short_step() -> Iterator[None]:
    """A transaction, and then a pause as long as it took, in which other writers get their turn."""
    with atomic():
        began = time.monotonic()
        yield
    time.sleep(time.monotonic() - began)


def in_steps(rows: QuerySet[Any], at_once: int = _ROWS_IN_A_STEP) -> None:
    while some := list(rows.values_list("pk", flat=True)[:at_once]):
        with short_step():
            rows.filter(pk__in=some).delete()


def seatless() -> QuerySet[GameSession]:
    return GameSession.objects.filter(seats=None)


def close(table: Table) -> None:
    """Call it with the table locked. The session is then gone for everyone, and `erase` follows."""
    session = table.session
    GameSession.objects.filter(pk=session.id).update(share=None)
    outliving_sheets.note_words(table)
    companions.keep_places(session)
    session.jobs.all().delete()
    session.seats.all().delete()
    session.charges.all().delete()
    session.companions.all().delete()
    going_on.step_back(session)
    session.attachments.update(player=None)
    empty_players.delete([seat.player_id for seat in table.seat_rows if seat.player_id])
    broadcast.recheck(session.id)


def erase(session_id: str) -> None:
    """Removes what is left of a session, if it has no seats."""
    for deck in list(seatless().filter(pk=session_id).values_list("deck_id", flat=True)):
        in_steps(Attachment.objects.filter(session_id=session_id), at_once=1)  # each is megabytes
        for model in (LogEntry, Text, Mention):
            in_steps(model.objects.filter(session_id=session_id))
        with atomic():
            GameSession.objects.filter(pk=session_id).delete()
            decks.release(deck)
            erasing.after_commit()


def delete(session_id: str) -> None:
    with suppress(Http404), atomic():  # or it is half deleted already
        close(Table.load(session_id, lock=True))
    erase(session_id)


def erase_leftovers(*, spare: timedelta) -> None:
    """Of imports and deletions that were killed. An import younger than `spare` may be running."""
    left = seatless().exclude(imported_at__gt=timezone.now() - spare)
    for session_id in list(left.values_list("pk", flat=True)):
        erase(session_id)
