"""Which passages a player can give a picture."""

from games.models import LogEntry, Seat
from games.tables.table import Table
from games.tables.telling import Told
from games.tables.visibility import Reader

__all__: list[str] = []


def own_seats(table: Table, seat: Seat) -> list[Seat]:
    """On one device, the page has moved on to another seat by the time that a passage is told."""
    return table.seats_of(seat.player_id) if table.session.one_device else [seat]


def teller(table: Table, seat: Seat, entry: LogEntry) -> Seat | None:
    """The seat of this player's that told it, if one did."""
    return next((own for own in own_seats(table, seat) if Reader(table, own).wrote(entry)), None)


def can_have_one(told: Told) -> bool:
    standing = told.stream == "story" and not told.withdrawn
    return standing and (told.amendable or told.passage.aloud)
