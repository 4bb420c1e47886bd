"""Playing again: a new table for the same people, which each of them accepts."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.actions import seating
from games.actions.transaction import Writer
from games.models import GameSession, Invite, Seat
from games.storage.encoding import encode
from games.tables import dealing
from games.tables.sequels import promised_role
from games.tables.settings import Settings
from games.tables.table import Table
from rules.core import Game, Options, Role
from rules.messages import _
from rules.refusals import IllegalMove
from rules.stand_ins import Manner

__all__ = ["accept", "cast", "open_next", "planned"]

NO_SEAT = _("The new table has no seat for you. Ask its host for an invite link.")


class SeatTaken(IllegalMove):
    """The promised seat has gone to someone else, and only another role is left."""

    def __init__(self, role: Role) -> None:
        super().__init__(_("Someone else has taken the seat that you were offered."))
        self.role = role


def _standing(role: Role) -> int:
    """What roles of different games have in common: one leads, some have characters."""
    return 1 if role.has_character else 0 if role.fixed else 2


def cast(table: Table, roles: Sequence[Role], *, passed_round: bool) -> dict[int, str]:
    """The new role of each seat that has a player, in the order in which roles pass."""
    circle = table.session.circle

    def place(seat: Seat) -> tuple[int, int]:
        turn = circle.index(seat.name) if seat.name in circle else len(circle)
        return _standing(table.roles[seat.role]), turn

    people = sorted((seat for seat in table.seats if seat.player_id), key=place)
    places = [role for role in sorted(roles, key=_standing) for _place in range(role.fixed)]
    places += [role for role in roles if not role.fixed for _place in range(role.most)]
    if passed_round:
        people = people[1:] + people[:1]
    return {seat.number: role.name for seat, role in zip(people, places, strict=False)}


def planned(session: GameSession) -> str:
    """The id of the next table, if one was opened and is still there."""
    wanted = session.sequel["session"] if session.sequel else ""
    return wanted if wanted and GameSession.objects.filter(id=wanted).exists() else ""


def _stand_ins(table: Table, game: Game[Any]) -> list[Manner]:
    same = game is table.game
    held = (game.stand_ins.manner(s.stand_in) for s in table.seats if same and game.stand_ins)
    return [manner for manner in held if manner]


def recast(
    table: Table, game: Game[Any], options: Options, *, passed_round: bool
) -> dict[int, str]:
    """Stand-ins stay, so nobody need take their part."""
    taken = {manner.role for manner in _stand_ins(table, game)}
    left = [role for role in game.roles(options) if not (role.fixed and role.name in taken)]
    return cast(table, left, passed_round=passed_round)


def open_for(
    table: Table,
    seat: Seat,
    new: GameSession,
    game: Game[Any],
    settings: Settings,
    roles: Mapping[int, str],
    *,
    only_hosts: bool = False,
) -> None:
    """Opens `new` for the people of `table`, with the player of `seat` as its host."""
    old = table.session
    if seat.player_id is None or not (only_hosts or seat.number in roles):
        raise IllegalMove(_("That game has no seat for you."))
    for column, value in settings.columns.items():
        setattr(new, column, value)
    if game is table.game:
        new.dealt = encode(dealing.seen(old))
    circle = [table.all_seats[number - 1] for number in roles]
    new.circle, new.one_device = [s.name for s in circle], old.one_device
    # From the opener on, so that everyone in a ring keeps their neighbours.
    at = 0 if only_hosts else list(roles).index(seat.number)
    circle = circle[at:] + circle[:at]
    mine = [s for s in circle if s.player_id == seat.player_id] if old.one_device else circle[:1]
    mine = [] if only_hosts else mine
    seating.open_table(
        new,
        game,
        seat.player_id,
        [(roles[s.number], s.name) for s in mine],
        pack=settings.pack,
        stand_ins=_stand_ins(table, game),
        promised=[(roles[s.number], s.name) for s in circle if s not in mine],
        host=seat.name,
    )


def open_next(
    writer: Writer, seat: Seat, new: GameSession, game: Game[Any], *, passed_round: bool
) -> None:
    table, old = writer.table, writer.session
    if not old.ending:
        raise IllegalMove(_("This game is still going. Play again once it has ended."))
    if old.in_class:  # the same pupils would sit where their teacher can't read
        raise IllegalMove(_("This table goes on with its gathering’s next round."))
    settings = Settings.of(old) if game is table.game else Settings.of(old).for_another(game)
    roles = recast(table, game, settings.options, passed_round=passed_round)
    open_for(table, seat, new, game, settings, roles)
    old.sequel = {
        "session": new.id,
        "game": game.slug,
        "by": seat.number,
        "roles": {str(number): role for number, role in roles.items()},
    }
    writer.touch()


def invite_for(table: Table, name: str, role: str, instead: str) -> Invite:
    """To the seat that is kept for this name, or else the nearest that is kept for nobody."""
    kept: dict[int | None, str] = {
        seat.pk: seat.name for seat in table.seats if table.promised(seat)
    }
    live = table.session.invites.filter(revoked=False)
    invites = [
        i for i in live if kept.get(i.seat_id, name) == name and not seating.why_not(table, i)
    ]
    if not invites:
        raise IllegalMove(NO_SEAT)
    invite = min(invites, key=lambda i: (i.role != role, i.seat_id not in kept, i.pk))
    if invite.role not in (role, instead):
        raise SeatTaken(table.roles[invite.role])
    return invite


def accept(writer: Writer, old: Table, seat: Seat, instead: str = "") -> Seat:
    """Gives the player each seat that they were promised at the `writer`'s table.

    `instead` is a role that they have agreed to, since someone took theirs by its invite.
    """
    table, player = writer.table, seat.player_id
    had = table.seats_of(player)
    owed = [s for s in old.seats_of(player) if promised_role(old.session, s)]
    if any(s.former_id == player for s in table.all_seats):  # the host's decision stands
        owed = []
    if player is None or not (had or owed):
        raise IllegalMove(table.why_unseated(player) or NO_SEAT)
    missing = [s for s in owed if s.name not in {mine.name for mine in had}]
    for before in missing[: max(len(owed) - len(had), 0)]:
        invite = invite_for(table, before.name, promised_role(old.session, before), instead)
        seating.join(writer, invite, player, before.name)
    mine = table.seats_of(player)
    same = next((s for s in mine if s.name == seat.name), mine[0])
    return table.next_to_move(same) if table.session.one_device else same
