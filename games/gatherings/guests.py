"""Guests, as they arrive, leave, lose their phones or are removed."""

from functools import partial

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.actions import host_tools, returning
from games.actions.transaction import Writer, follows
from games.gatherings import codes
from games.gatherings.models import Gathering, Guest
from games.gatherings.transaction import change_table, locked, organiser_at
from games.models import GameSession
from games.quotas import paying
from games.text import names
from rules.messages import _, counted
from rules.refusals import IllegalMove

__all__: list[str] = []

MOST_GUESTS = 200  # in one night
MOST_GUESTS_EVER = 2000
_STORED = 2**10  # bytes for a guest, with a new player and their browser
REMOVED = _("The organiser has removed you from this gathering.")


def arrive(gathering: Gathering, player: int, name: str, wish: str) -> None:
    """For the first time, for another night, or only to change their name or wish."""
    with locked(gathering):
        guests = list(gathering.guests.all())
        guest = next((g for g in guests if g.player_id == player), None)
        others = [other for other in guests if other is not guest]
        if guest and guest.removed:
            raise IllegalMove(REMOVED)
        if not (guest and guest.here):
            _must_have_room(others)
            paying.for_visit(_STORED)
            guest = guest or Guest(gathering=gathering, player_id=player)
            guest.here, guest.arrived = True, timezone.now()
        if name != guest.name:
            guest.name = names.told_apart(name, (other.name for other in others))
            alike = (o for o in others if not o.removed and names.alike(o.name, name))
            guest.namesake = next(alike, None) if guest.name != name else None
        guest.wish = wish
        guest.save()


def _must_have_room(others: list[Guest]) -> None:
    if sum(other.here for other in others) >= MOST_GUESTS:
        raise IllegalMove(
            counted(
                "This gathering is full: it takes {count} guest a night.",
                "This gathering is full: it takes {count} guests a night.",
                MOST_GUESTS,
            )
        )
    if len(others) >= MOST_GUESTS_EVER:
        raise IllegalMove(
            counted(
                "This gathering has had {count} guest, and can take no more.",
                "This gathering has had {count} guests, and can take no more.",
                MOST_GUESTS_EVER,
            )
        )


def sit_out(gathering: Gathering, guest: Guest) -> None:
    """The next round doesn't seat them. A seat that they have stays theirs."""
    with locked(gathering):
        gathering.guests.filter(pk=guest.pk).update(here=False, table_number=0, role="")


def count_in(gathering: Gathering, guest: Guest) -> None:
    """On the organiser's word, which also undoes a removal."""
    with locked(gathering):
        _must_have_room(list(gathering.guests.exclude(pk=guest.pk)))
        absent = gathering.guests.filter(pk=guest.pk, here=False)
        absent.update(here=True, removed=False, arrived=timezone.now())


def _tables_of(gathering: Gathering, player: int) -> QuerySet[GameSession]:
    return gathering.sessions.filter(seats__player_id=player).distinct()


def remove(gathering: Gathering, guest: Guest) -> None:
    """They lose tonight's tables and any that still runs, and keep their earlier stories."""
    with locked(gathering):
        gathering.guests.filter(pk=guest.pk).update(removed=True, here=False, namesake=None)
    tables = _tables_of(gathering, guest.player_id).filter(Q(night=gathering.night) | Q(ending=""))
    for session_id in list(tables.values_list("pk", flat=True)):
        change_table(session_id, partial(_unseat, guest.player_id))


def _unseat(player: int, writer: Writer) -> None:
    for seat in writer.table.seats_of(player):
        host_tools.remove(writer, organiser_at(writer.table), str(seat.number))


def give_back(gathering: Gathering, newcomer: Guest) -> None:
    """Their namesake's place and seats at this gathering become theirs, and nothing else does."""
    with locked(gathering):
        newcomer = gathering.guests.filter(pk=newcomer.pk).first() or newcomer
        if (guest := newcomer.namesake) is None or guest.removed:
            raise IllegalMove(_("That guest is no longer here."))
        lost = guest.player_id
        gathering.guests.filter(pk=newcomer.pk).delete()
        gathering.guests.filter(pk=guest.pk).update(player_id=newcomer.player_id, here=True)
    for session_id in list(_tables_of(gathering, lost).values_list("pk", flat=True)):
        change_table(session_id, partial(_let_in, lost, newcomer.player_id))


def _let_in(lost: int, player: int, writer: Writer) -> None:
    for seat in writer.table.seats_of(lost):
        returning.let_in(writer, organiser_at(writer.table), seat, player)


def replace_link(gathering: Gathering, shown: str) -> None:
    """Guests stay."""
    with locked(gathering):
        if shown == gathering.token:
            codes.replace_with_links(gathering)


@follows
def _keep_up_with_seats(writer: Writer) -> None:
    """The host's tools at a table seat and unseat people too."""
    session = writer.session
    if not (session.gathering_id and writer.reseated):
        return
    before = set(writer.holders_before.values()) - {None}
    names_now = {seat.player_id: seat.name for seat in writer.table.seats if seat.player_id}
    if before == set(names_now):
        return
    guests = Guest.objects.filter(gathering_id=session.gathering_id)
    this_round = Gathering.objects.filter(
        pk=session.gathering_id, night=session.night, round=session.round
    ).exists()
    came = {player: name for player, name in names_now.items() if player not in before}
    Guest.objects.bulk_create(
        (
            Guest(gathering_id=session.gathering_id, player_id=player, name=name, here=False)
            for player, name in came.items()
        ),
        ignore_conflicts=True,
    )
    if this_round:
        guests.filter(player_id__in=came, removed=False).update(here=True)
        guests.filter(player_id__in=before - set(names_now)).update(here=False)
