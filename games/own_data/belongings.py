"""Which seats are or were a player's, and what they wrote there."""

from django.db.models import Q, QuerySet

from games.models import NO_SEAT, LogEntry, Seat
from games.tables.table import Table

__all__: list[str] = []


def session_ids(player: int) -> list[str]:
    theirs = Seat.objects.filter(Q(player=player) | Q(former=player)).order_by("session__created")
    return list(dict.fromkeys(theirs.values_list("session_id", flat=True)))


def held(table: Table, player: int) -> list[Seat]:
    """With the row of a host who doesn't play."""
    rows = (*table.all_seats, table.seatless_host)
    return [row for row in rows if row and row.player_id == player]


def lost(table: Table, player: int) -> list[Seat]:
    """Not a seat that went on to the same person's other browser, whose words it still holds."""
    return [s for s in table.all_seats if s.former_id == player and not table.let_back_in(s)]


def _log(table: Table, seat: Seat) -> QuerySet[LogEntry]:
    number = None if seat.number == NO_SEAT else seat.number
    log = LogEntry.objects.filter(session_id=table.session.id, seat=number, stand_in=False)
    return log.exclude(author="")


def written_before_losing(table: Table, seat: Seat) -> QuerySet[LogEntry]:
    """From when its former holder sat down until the seat changed hands."""
    earlier = _log(table, seat).filter(sequence__lte=seat.since)
    arrivals = earlier.filter(kind="notice", data__contains='"what":"joined"').order_by("-sequence")
    return earlier.filter(sequence__gte=arrivals.values_list("sequence", flat=True).first() or 0)


def written(table: Table, player: int) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.none()
    for seat in held(table, player):
        entries |= _log(table, seat).filter(sequence__gt=seat.since)
    for seat in lost(table, player):
        entries |= written_before_losing(table, seat)
    return entries
