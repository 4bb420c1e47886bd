"""Seats for guests who come after a round has begun."""

from contextlib import suppress

from games.actions import open_roles, seating
from games.actions.transaction import changing
from games.gatherings import rounds
from games.gatherings.models import Gathering, Guest
from games.gatherings.progress import loaded
from games.gatherings.transaction import locked
from games.models import GameSession, Seat
from games.tables.table import Table
from rules.core import Role
from rules.frozen import Frozen
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

TAKEN = _("That seat is no longer open. Pick another.")


class OpenSeats(Frozen):
    table: Table
    roles: tuple[Role, ...]
    awaited: tuple[Role, ...]  # of those, the ones that the table can't go on without


def open_seats(gathering: Gathering, player: int) -> list[OpenSeats]:
    """At the latest round's running tables, even between nights. The neediest come first."""
    latest = gathering.sessions.order_by("-night", "-round").values("night", "round").first()
    running = (
        gathering.sessions.filter(**latest, ending="") if latest else GameSession.objects.none()
    )
    found = [seats for table in loaded(running) if (seats := _open_at(table, player)).roles]
    return sorted(found, key=lambda seats: (not seats.awaited, len(seats.table.names)))


def _open_at(table: Table, player: int) -> OpenSeats:
    """None for a player who sits there, or whom its host has unseated."""
    if table.session.ending or any(player in (s.player_id, s.former_id) for s in table.all_seats):
        return OpenSeats(table, (), ())

    def has_room(role: Role) -> bool:
        seats = [seat for seat in table.seats if seat.role == role.name]
        return any(not s.player_id for s in seats) or (not role.fixed and len(seats) < role.most)

    vacant = {seat.role for seat in table.seats if not (seat.player_id or seat.stand_in)}
    roles = tuple(filter(has_room, table.roles.values()))
    return OpenSeats(table, roles, tuple(role for role in roles if role.name in vacant))


def take(gathering: Gathering, guest: Guest, session_id: str, role: str) -> Seat:
    with locked(gathering):
        if held := rounds.seats(gathering).filter(player_id=guest.player_id).first():
            return held  # a second press, or the organiser was quicker
        admitted = gathering.guests.filter(pk=guest.pk, removed=False).exists()
        if not (admitted and gathering.sessions.filter(pk=session_id).exists()):
            raise IllegalMove(TAKEN)
        with changing(session_id) as writer:
            table, player = writer.table, guest.player_id
            if mine := table.seats_of(player):
                return mine[0]
            if role not in (each.name for each in _open_at(table, player).roles):
                raise IllegalMove(TAKEN)
            # Someone's empty seat comes before a new one, since the table may be waiting for it.
            empty = table.session.invites.filter(
                role=role, revoked=False, seat__isnull=False, seat__player=None
            )
            if invite := empty.first():
                return seating.join(writer, invite, player, guest.name)
            return open_roles.join_as(writer, role, player, guest.name)


def seat_all(gathering: Gathering) -> None:
    """Into the seats that tables wait for, then at new tables, or if they are few, at the smallest."""
    if not gathering.round:  # the night has ended since the page was drawn
        return
    for guest in rounds.unseated(gathering):
        if not _seat_somewhere(gathering, guest, only_awaited=True):
            break
    if rounds.unseated(gathering).count() < gathering.table_size - 1:
        for guest in rounds.unseated(gathering):
            _seat_somewhere(gathering, guest, only_awaited=False)
    left = list(rounds.unseated(gathering))
    for guest in left:
        guest.table_number = 0  # that is the next round's
    rounds.open_tables(gathering, rounds.planned(gathering, left))


def _seat_somewhere(gathering: Gathering, guest: Guest, *, only_awaited: bool) -> bool:
    for seats in open_seats(gathering, guest.player_id):
        # A stand-in gives way only to someone who asked for its role.
        willing = (role for role in seats.roles if role.name == guest.wish or not role.fixed)
        roles = seats.awaited or (() if only_awaited else tuple(willing))
        for role in sorted(roles, key=lambda role: role.name != guest.wish):
            with suppress(IllegalMove):
                return bool(take(gathering, guest, seats.table.session.id, role.name))
    return False
