"""A table's one link, on which each friend picks an open role.

It seats nobody itself. Each role is open by way of its own invite, so the two can't disagree.
"""

from typing import NamedTuple

from games.actions import seating
from games.actions.transaction import Writer
from games.models import ANY_ROLE, Invite, Seat
from games.tables.table import Table
from rules.core import Role
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

FULL = _("Every seat at this table is taken. Ask the host to make room.")


class OpenRole(NamedTuple):
    role: Role
    invite: Invite
    seat: Seat | None  # if it is one that the game needs


def one_link(table: Table) -> Invite:
    return table.session.invites.get(role=ANY_ROLE, revoked=False)


def _ways_in(table: Table, player: int | None) -> list[OpenRole]:
    """The seats that the table waits for come first, and of those the ones that were nobody's.

    A seat that is kept for someone is not among them, nor one that this player was taken out of.
    """
    needed: dict[int | None, Seat] = {
        seat.pk: seat
        for seat in table.seats
        if seat.place is not None and not table.promised(seat)
        if not (player and seat.former_id == player)
    }
    ways = [
        OpenRole(table.roles[invite.role], invite, needed.get(invite.seat_id))
        for invite in table.session.invites.filter(revoked=False).order_by("pk")
        if invite.seat_id is None or invite.seat_id in needed
        if not seating.why_not(table, invite)
    ]
    return sorted(ways, key=_urgency)


def _urgency(way: OpenRole) -> tuple[bool, bool]:
    return (True, True) if way.seat is None else (bool(way.seat.stand_in), bool(way.seat.name))


def of(table: Table, player: int | None = None) -> list[OpenRole]:
    """Each open role once."""
    first: dict[str, OpenRole] = {}
    for way in _ways_in(table, player):
        first.setdefault(way.role.name, way)
    return list(first.values())


def awaited_back(table: Table) -> list[Seat]:
    """The seats of an imported game that wait for their players."""
    ways = _ways_in(table, None) if table.session.imported else ()
    return [seat for way in ways for seat in seating.awaited_back(table, way.invite)]


def join_as(writer: Writer, role: str, player: int, name: str) -> Seat:
    """With no role, as whichever the table needs most."""
    table = writer.table
    if role and role not in table.roles:
        raise IllegalMove(_("Pick one of the open roles."))
    ways = _ways_in(table, player)
    if not ways:
        raise IllegalMove(FULL)
    role = role or ways[0].role.name
    invites = [way.invite for way in ways if way.role.name == role]
    if not invites:
        label = table.roles[role].label
        raise IllegalMove(_("No seat is left as {role}. Pick another role.", role=label))
    own = (i for i in invites if seating.returning_as(seating.awaited_back(table, i), name))
    return seating.join(writer, next(own, invites[0]), player, name)
