"""What a player is asked for the book's cover: the story's title, and who told it."""

from msgspec.structs import replace

from games.models import Seat
from games.tables.table import Table
from rules.messages import _
from rules.offers import Field

__all__: list[str] = []


def hosts(table: Table, seat: Seat) -> bool:
    """From any of their seats."""
    return any(map(table.hosted_from, [seat, *table.seats_of(seat.player_id)]))


def seats_by_field(table: Table, seat: Seat) -> dict[str, list[Seat]]:
    """The seats that this player may name. One person can hold several, and so can one device."""
    mine = table.seats_of(seat.player_id)
    if any(other.player_id not in (None, seat.player_id) for other in table.seats):
        mine = [own for own in mine if table.nameless(own)]  # friends know each other by name
    names = {"" if table.nameless(own) else own.name for own in mine}
    if len(mine) == 1 or (table.solo and len(names) == 1):
        return {"name": mine}
    return {"name" if own is mine[0] else f"name_{own.number}": [own] for own in mine}


def _name(table: Table, key: str, seat: Seat, *, only: bool) -> Field:
    portrait = table.game.portrait(table.state, seat.in_rules)
    part = portrait.name if portrait else table.roles[seat.role].label
    label = _("Your name") if only else _("{part}, played by", part=part)
    given = not table.nameless(seat)
    return Field(key, label, "name", required=given, default=seat.name if given else "")


def fields(table: Table, seat: Seat) -> tuple[Field, ...]:
    title = Field("title", _("The story’s title"), "name")
    named = seats_by_field(table, seat)
    names = (_name(table, key, seats[0], only=len(named) == 1) for key, seats in named.items())
    if not hosts(table, seat):
        return tuple(names)
    return replace(title, default=table.title), *names


def still_to_ask(table: Table, seat: Seat) -> bool:
    if hosts(table, seat):
        return not table.session.named
    return any(table.nameless(own) for own in table.seats_of(seat.player_id))
