"""Seating everyone, round after round and night after night."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

import msgspec
from django.db.models import Max, QuerySet
from django.utils import timezone

from games.actions import open_roles, seating
from games.actions.transaction import changing
from games.gatherings import bulletins, seating_plan, settings
from games.gatherings.models import Gathering, Guest
from games.gatherings.transaction import locked
from games.models import GameSession, Seat, new_token
from games.text.language import say
from rules.messages import _, counted
from rules.refusals import IllegalMove
from rules.stand_ins import Manner
from rules.words import NAME

__all__: list[str] = []

MOST_ROUNDS = 20  # in a night
_OPENING = timedelta(seconds=10)
QUIET = timedelta(hours=12)  # with no play, after which a night has ended


def present(gathering: Gathering) -> QuerySet[Guest]:
    return gathering.guests.filter(here=True, removed=False)


def seats(gathering: Gathering) -> QuerySet[Seat]:
    """Those that people hold in this round."""
    tonight = Seat.objects.filter(session__gathering=gathering, session__night=gathering.night)
    return tonight.filter(session__round=gathering.round, player__isnull=False)


def unseated(gathering: Gathering) -> QuerySet[Guest]:
    seated = seats(gathering).values("player_id")
    return present(gathering).exclude(player_id__in=seated).order_by("arrived")


def being_seated(gathering: Gathering, guest: Guest) -> bool:
    """Whether a round with a place for them has only just begun, and its tables are still opening."""
    began = gathering.seated_at
    return bool(began and guest.here and guest.arrived < began > timezone.now() - _OPENING)


def _manners(gathering: Gathering) -> dict[str, Manner]:
    """The usual stand-in for each role that can have one."""
    stand_ins = settings.game_of(gathering).stand_ins
    return {manner.role: manner for manner in reversed(stand_ins.manners)} if stand_ins else {}


def planned(gathering: Gathering, guests: Sequence[Guest]) -> list[seating_plan.Planned]:
    held = Seat.objects.filter(session__gathering=gathering, session__night=gathering.night)
    tables, roles = defaultdict(list), defaultdict(list)
    rows = held.order_by("session__round").values_list("player_id", "session_id", "role")
    for player, session, role in rows:
        tables[player].append(session)
        roles[player].append(role)
    known = {role.name: role for role in settings.roles_of(gathering)}
    people = [
        seating_plan.Person(
            guest.pk,
            guest.wish if guest.wish in known else "",  # the game may have changed since
            tuple(tables[guest.player_id]),
            tuple(roles[guest.player_id]),
            guest.table_number,
            guest.role if guest.role in known else "",
        )
        for guest in guests
    ]
    return seating_plan.arrange(
        people, list(known.values()), _manners(gathering), gathering.table_size
    )


def move(gathering: Gathering, guest_id: int, number: int, role: str) -> None:
    """Changes the plan for the next round. Everyone else stays at the table that it showed."""
    with locked(gathering):
        guests = {guest.pk: guest for guest in present(gathering)}
        if guest_id not in guests:
            raise IllegalMove(_("That guest is no longer here."))
        tables, roles = planned(gathering, list(guests.values())), settings.roles_of(gathering)
        if not 0 < number <= len(tables) + 1 or role not in ("", *(r.name for r in roles)):
            raise IllegalMove(_("The plan has changed since. Pick a table and a role again."))
        for shown, table in enumerate(tables, 1):
            for person, _role in table.people:
                guests[person].table_number = shown
        others = [g for g in guests.values() if g.table_number == number and g.pk != guest_id]
        if len(others) >= seating_plan.capacity(roles):
            raise IllegalMove(_("That table is full."))
        for other in others:
            if other.role == role and any(r.name == role and r.fixed == 1 for r in roles):
                other.role = ""
        guests[guest_id].table_number, guests[guest_id].role = number, role
        Guest.objects.bulk_update(guests.values(), ["table_number", "role"])


def reset_plan(gathering: Gathering) -> None:
    gathering.guests.update(table_number=0, role="")


def stage(gathering: Gathering) -> str:
    """A form names the round that its page showed, so that two presses begin only one."""
    return f"{gathering.night}.{gathering.round}"


def begin_round(gathering: Gathering, shown: str) -> None:
    with locked(gathering):
        if shown != stage(gathering):
            return
        guests = list(present(gathering))
        if not guests:
            raise IllegalMove(_("Nobody is here yet. Give your guests the link or the code first."))
        if gathering.round >= MOST_ROUNDS:
            raise IllegalMove(
                counted(
                    "A night has at most {count} round. End this night, and start another.",
                    "A night has at most {count} rounds. End this night, and start another.",
                    MOST_ROUNDS,
                )
            )
        settings.pack_of(gathering)
        tables = planned(gathering, guests)
        reset_plan(gathering)
        gathering.round, gathering.seated_at = gathering.round + 1, timezone.now()
        if gathering.clock and gathering.clock < timezone.now():
            gathering.clock = None
    open_tables(gathering, tables)


def open_tables(gathering: Gathering, tables: Sequence[seating_plan.Planned]) -> None:
    """Each in its own transaction, so that moves elsewhere go on. Whom a crash leaves is unseated."""
    round = stage(gathering)
    for table in tables:
        with locked(gathering):
            waiting = unseated(gathering).in_bulk([guest for guest, _role in table.people])
            if waiting and stage(gathering) == round:
                _open_table(gathering, table, waiting)
    bulletins.post(gathering)


def _open_table(
    gathering: Gathering, table: seating_plan.Planned, guests: dict[int, Guest]
) -> None:
    number = 1 + (gathering.tables.aggregate(last=Max("table_number"))["last"] or 0)
    session = GameSession(
        id=new_token()[:16],
        title=table_title(gathering.title, gathering.round, number),
        options=settings.options_of(gathering),
        language=gathering.language,
        recordings=gathering.recordings,
        pictures=gathering.pictures,
        gathering=gathering,
        night=gathering.night,
        round=gathering.round,
        table_number=number,
        in_class=gathering.is_class,
        bulletin=msgspec.to_builtins(bulletins.for_this_round(gathering)),
    )
    seating.open_table(
        session,
        settings.game_of(gathering),
        None,
        [],
        host=say(_("The organiser")),
        pack=settings.pack_of(gathering),
        stand_ins=[_manners(gathering)[role] for role in table.stand_ins],
    )
    with changing(session.id) as writer:
        for person, role in table.people:
            if guest := guests.get(person):
                open_roles.join_as(writer, role, guest.player_id, guest.name)


def table_title(title: str, round: int, number: int) -> str:
    if round == 1:
        whole = say(_("Table {number} · {title}", number=number, title=title))
    else:
        whole = say(
            _("Table {number}, round {round} · {title}", number=number, round=round, title=title)
        )
    return whole if len(whole) <= NAME else whole[: NAME - 1].rstrip() + "…"


def end_night(gathering: Gathering, night: int) -> None:
    """Its tables stay, and can be played on. Guests say again that they are here."""
    with locked(gathering):
        if gathering.night != night or not gathering.round:
            return
        gathering.guests.update(here=False, table_number=0, role="")
        gathering.night, gathering.round, gathering.seated_at = night + 1, 0, None
        gathering.announcement, gathering.clock = "", None
        gathering.code_lapses = timezone.now()
    bulletins.post(gathering, night)


def end_a_quiet_night(gathering: Gathering) -> None:
    """So that last week's guests are not seated tonight, if nobody pressed the button then."""
    lately = timezone.now() - QUIET
    long_ago = gathering.seated_at and gathering.seated_at < lately
    if long_ago and not gathering.tables.filter(updated__gt=lately).exists():
        end_night(gathering, gathering.night)
