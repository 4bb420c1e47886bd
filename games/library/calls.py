"""What a player is asked besides a move: to let someone back in, or to come to the next table."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from games.library import titles
from games.models import GameSession, Knock, Seat
from games.support.failures import best_effort
from games.tables import sagas
from games.tables.knocks import LASTS, knocks_at
from games.tables.sequels import Sequel, offered_to, yet_to_come
from games.tables.table import Table

__all__: list[str] = []

OFFERED_FOR = timedelta(days=14)  # after that, only on the old table's own page


class Call(NamedTuple):
    title: str
    url: str
    sequel: Sequel | None  # none for a request to come back, and for a saga
    goes_on: bool = False


def _calling(player: int) -> list[str]:
    """The sessions that may have something to ask, found without loading any."""
    now = timezone.now()
    knocked = Knock.objects.filter(seat__session=OuterRef("session"), at__gt=now - LASTS)
    hosting = Q(Exists(knocked), number=F("session__host"))
    followed = Q(session__sequel__isnull=False, session__updated__gt=now - OFFERED_FOR)
    mine = Seat.objects.filter(player_id=player)
    found = mine.filter(hosting | followed).annotate(knocked=Exists(knocked))
    rows = list(found.values_list("session", "session__sequel", "knocked"))
    there = mine.filter(session__in=[sequel["session"] for _id, sequel, _knocked in rows if sequel])
    taken = set(there.values_list("session", flat=True))
    return [id_ for id_, to, asked in rows if asked or (to and to["session"] not in taken)]


def _at(table: Table, player: int) -> Iterator[Call]:
    mine = table.seats_of(player)
    if (host := table.host) and host.player_id == player and knocks_at(table):
        yield Call(table.title, host.url, None)
    if seat := next((s for s in yet_to_come(table) if s in mine), None):
        yield Call(table.title, seat.url, offered_to(table, seat))


def of_sagas(player: int) -> list[Call]:
    lately = timezone.now() - OFFERED_FOR
    kept = sagas.to_come().filter(seat__player_id=player, sits_out=False, session__ending="")
    places = kept.filter(session__updated__gt=lately).select_related("seat__session")
    once_each = {place.session_id: place.seat for place in places}
    return [
        Call(titles.of(seat.session), seat.url, None, True) for seat in once_each.values() if seat
    ]


def of(player: int) -> list[Call]:
    calls: list[Call] = []
    for session in GameSession.objects.filter(id__in=_calling(player)).order_by("-updated"):
        seats = list(session.seats.order_by("number"))
        with best_effort("Finding what a table asks"):  # a damaged one must not fail the home page
            calls += _at(Table(session, seats), player)
    return calls
