"""Opening a table, and taking a seat at one."""

import logging
from collections.abc import Sequence
from typing import Any

from django.db import IntegrityError

from games.actions import companions
from games.actions.transaction import Writer, atomic
from games.models import ANY_ROLE, NO_SEAT, Character, GameSession, Invite, Seat, Sitting
from games.packs import decks
from games.storage.encoding import encode
from games.tables.events import Notice
from games.tables.table import Table
from games.text import names
from games.text.folding import fold
from games.text.language import say
from rules.cards import Pack
from rules.core import Game, Options, Role
from rules.messages import _, counted
from rules.refusals import IllegalMove
from rules.stand_ins import Manner

__all__ = [
    "MOST_SEATS_EVER", "awaited_back", "fixed_seats", "invite_everyone", "join", "log",
    "open_table", "why_not",
]  # fmt: skip

MOST_SEATS_EVER = 500  # with those removed
log = logging.getLogger("wayside")


def fixed_seats(session_id: str, roles: Sequence[Role]) -> list[Seat]:
    places = [(role.name, place) for role in roles for place in range(role.fixed)]
    return [
        Seat(session_id=session_id, number=number, role=role, place=place)
        for number, (role, place) in enumerate(places, 1)
    ]


def invite_everyone(table: Table) -> None:
    # A stand-in keeps a needed seat warm. For any other role there is the link that seats many.
    empty = (s for s in table.seats if not s.player_id and (s.place is not None or not s.stand_in))
    invites = [Invite(role=seat.role, seat=seat) for seat in empty]
    invites += [Invite(role=role.name) for role in table.roles.values() if not role.fixed]
    invites.append(Invite(role=ANY_ROLE))
    for invite in invites:
        invite.session = table.session
    Invite.objects.bulk_create(invites)


def open_table(
    session: GameSession,
    game: Game[Any],
    player: int | None,
    sitters: Sequence[tuple[str, str]],
    character: Character | None = None,
    *,
    pack: Pack | None = None,
    stand_ins: Sequence[Manner] = (),
    promised: Sequence[tuple[str, str]] = (),
    host: str = "",
) -> Table:
    """Seat the player once for each (role, name). The first seat hosts.

    With no sitters, the player hosts from no seat, under the name `host`.
    A seat that the game needs is kept for each (role, name) that was `promised` it.
    """
    options: Options = session.options
    session.wording = dict(pack.wording if pack else ()) | session.wording
    roles = game.roles(options)
    seats, taken = fixed_seats(session.id, roles), []

    def free_seat(wanted: str) -> Seat:
        role = next(r.name for r in roles if wanted in (r.name, *r.covers))
        seat = next((s for s in seats if s.role == role and not (s.player_id or s.stand_in)), None)
        if seat is None:
            seats.append(seat := Seat(session_id=session.id, number=len(seats) + 1, role=role))
        return seat

    for wanted, name in sitters:
        taken.append(seat := free_seat(wanted))
        seat.name, seat.player_id = name, player
    for manner in stand_ins:
        seat = free_seat(manner.role)
        seat.name, seat.stand_in = say(manner.called), manner.name
    for wanted, name in promised:
        if kept := next((s for s in seats if s.role == wanted and not s.name), None):
            kept.name = name
    state = game.start(options, [seat.in_rules for seat in seats])
    if taken:
        opener = taken[0]
        opener.character = character
    else:
        opener = Seat(session_id=session.id, number=NO_SEAT, name=host, player_id=player)
        seats.append(opener)
    if session.over_days and game.pace:
        state = game.pace.over_days(state)
    session.game, session.host, session.state = game.slug, opener.number, encode(state)
    try:
        with atomic():
            session.deck_id = session.deck_id or decks.keep(game, pack, session.language)
            session.prepaid -= decks.unpaid(session.deck_id) + len(encode(session.wording).encode())
            session.save(force_insert=True)
            table = Table(session, Seat.objects.bulk_create(seats))
            invite_everyone(table)
            writer = Writer(table)
            writer.record(opener, [Notice("opened", opener.role)], state)
            writer.save()
    except IntegrityError:
        return Table.load(session.id)  # the same form, sent twice
    log.info("session %s opened for %s", session.id, game.slug)
    return table


def why_not(table: Table, invite: Invite) -> str:
    """Why this invite seats nobody now, and what to do about it."""
    if invite.revoked:
        return _("This invite link has been revoked. Ask the host for the new one.")
    if table.session.ending:
        return _("This game is over. Ask the host for a link to read the story, or start your own.")
    if invite.role == ANY_ROLE:  # it only leads to the others: see open_roles.py
        return _("Pick one of the open roles.")
    role = table.roles[invite.role]
    if invite.seat_id:
        if any(seat.pk == invite.seat_id and seat.player_id for seat in table.seats):
            return _(
                "The {role}’s seat is already taken. If it isn’t yours, ask the host for another link.",
                role=role.label,
            )
    elif not awaited_back(table, invite):
        return _why_full(table, role)
    return ""


def _why_full(table: Table, role: Role) -> str:
    if sum(seat.role == role.name for seat in table.seats) >= role.most:
        return counted(
            "This table is full: it seats {count} {role}. Ask the host to make room.",
            "This table is full: it seats {count} {roles}. Ask the host to make room.",
            role.most,
            role=role.label,
            roles=role.plural,
        )
    if len(table.all_seats) >= MOST_SEATS_EVER:
        return counted(
            "This table has had {count} seat, with those removed, and can take no more.",
            "This table has had {count} seats, with those removed, and can take no more.",
            MOST_SEATS_EVER,
        )
    return ""


def awaited_back(table: Table, invite: Invite) -> list[Seat]:
    """The seats of an imported game that this invite gives back to whoever names their player."""
    return [
        seat
        for seat in table.seats
        if seat.name and not (seat.player_id or seat.stand_in or seat.since)
        if table.session.imported and seat.role == invite.role and invite.seat_id in (None, seat.pk)
    ]


def returning_as(awaited: Sequence[Seat], name: str) -> Seat | None:
    """By the name as it looks, or failing that without its accents."""
    alike = (seat for seat in awaited if names.alike(seat.name, name))
    near = [seat for seat in awaited if fold(seat.name) == fold(name)]
    return next(alike, near[0] if len(near) == 1 else None)


def join(writer: Writer, invite: Invite, player: int, name: str) -> Seat:
    table = writer.table
    invite.refresh_from_db(fields=["revoked"])  # now that the session is locked
    if reason := why_not(table, invite):
        raise IllegalMove(reason)
    state, held = table.state, table.seats_of(player)
    back = returning_as(awaited_back(table, invite), name)
    seat = back or next((seat for seat in table.seats if seat.pk == invite.seat_id), None)
    if seat is None:
        if reason := _why_full(table, table.roles[invite.role]):
            raise IllegalMove(reason)
        seat = Seat(session=table.session, number=len(table.all_seats) + 1, role=invite.role)
        table.all_seats.append(seat)
        state = table.game.join(state, seat.in_rules)
    elif not back:
        state = table.game.take_over(state, seat.in_rules)
    if back:
        seat.since = table.sat_down_after(back, back.name)  # an export has no `since`
    else:
        seat.name = names.told_apart(name, (s.name for s in table.seats if s is not seat))
        seat.since = table.session.sequence
    seat.player_id, seat.stand_in = player, ""
    seat.save()
    doubled = [Notice("doubled", first.name) for first in held[:1]]
    writer.record(seat, [Notice("joined", seat.role), *doubled], state)
    if table.session.saga:
        companions.welcome(writer, seat)
    if table.seatless_host and table.seatless_host.player_id == player:  # they play after all
        host_from(writer, seat)
    writer.reseated = True
    return seat


def note_leaving(writer: Writer, seat: Seat) -> None:
    """Call it while the seat still has its player."""
    if seat.player_id:
        Sitting.objects.create(
            player_id=seat.player_id,
            session_id=seat.session_id,
            seat=seat.number,
            since=writer.table.held_since(seat),
            until=writer.session.sequence,
        )


def host_from(writer: Writer, seat: Seat) -> None:
    """A host who had no seat has then left the table, unless they organise its gathering."""
    table = writer.table
    writer.session.host, writer.reseated = seat.number, True
    if table.seatless_host and not writer.session.gathering_id:
        note_leaving(writer, table.seatless_host)
        Seat.objects.filter(pk=table.seatless_host.pk).delete()
        table.seatless_host = None
