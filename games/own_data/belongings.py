"""Which seats are or were a player's, and what they wrote there."""

from django.db.models import Q, QuerySet

from games.models import NO_SEAT, GameSession, LogEntry, Seat, Sitting
from games.tables.table import Table

__all__: list[str] = []


def session_ids(player: int) -> list[str]:
    now, once = (model.objects.filter(player=player).values("session") for model in (Seat, Sitting))
    theirs = GameSession.objects.filter(Q(pk__in=now) | Q(pk__in=once)).exclude(seats=None)
    return list(theirs.order_by("created").values_list("pk", flat=True))


def held(table: Table, player: int) -> list[Seat]:
    return [row for row in table.seat_rows if row.player_id == player]


def sittings(table: Table, player: int) -> QuerySet[Sitting]:
    """A seat that went on to the same person's other browser has none: its words went with it."""
    return Sitting.objects.filter(session_id=table.session.id, player=player)


def _signed(table: Table, seat: int, since: int) -> QuerySet[LogEntry]:
    log = LogEntry.objects.filter(session_id=table.session.id, sequence__gt=since, stand_in=False)
    return log.filter(seat=None if seat == NO_SEAT else seat).exclude(author="")


def written_before_leaving(table: Table, player: int) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.none()
    for sitting in sittings(table, player):
        entries |= _signed(table, sitting.seat, sitting.since).filter(sequence__lte=sitting.until)
    return entries


def written(table: Table, player: int) -> QuerySet[LogEntry]:
    entries = written_before_leaving(table, player)
    for seat in held(table, player):
        entries |= _signed(table, seat.number, table.held_since(seat))
    return entries
