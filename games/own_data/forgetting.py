"""Forgetting a player at their own request.

It goes a table at a time, and the player last. So if it is stopped, they can press again.
"""

import logging
import time
from contextlib import suppress

from django.db.models import F
from django.http import Http404
from msgspec.structs import replace

from games.actions import amending, attaching, deleting, host_tools, striking
from games.actions.retelling import retell
from games.actions.seating import host_from
from games.actions.transaction import Writer, atomic, changing
from games.alerts.models import Preference
from games.gatherings.deleting import delete_unorganised
from games.models import NO_SEAT, Companion, HeldStrike, Invite, Player, Seat
from games.own_data import belongings, titles
from games.quotas import paying
from games.storage import erasing
from games.tables import attachments, sagas
from games.tables.entries import decode_event, store_words
from games.tables.events import Notice
from games.tables.table import Table
from games.text.language import say, speaking
from rules.messages import _

__all__: list[str] = []

log = logging.getLogger("wayside")

_ENTRIES_IN_A_STEP = 10
_ABOUT_A_PERSON = ("doubled", "let_in", "vacated", "removed", "hosting", "nudged", "sits_out")


def forget(player: int, *, strike: bool) -> None:
    with paying.paid_by(None):  # no quota may stand in the way
        awaiting = set(sagas.places_of(player).values_list("session", flat=True))
        for session_id in belongings.session_ids(player):
            with suppress(Http404):  # someone else has just deleted it
                _leave(session_id, player, strike=strike)
        attaching.erase_all_of(player)
        for place in Companion.objects.filter(player=player):  # its earlier session is gone
            _unpromise(place.session_id, {place.name})
        for session_id in awaiting:
            with suppress(Http404):
                if _theirs_alone(Table.load(session_id), player):
                    deleting.delete(session_id)
        with atomic():
            Player.objects.filter(pk=player).delete()
            erasing.after_commit()
        delete_unorganised()
    log.info("a player was forgotten")


def _theirs_alone(table: Table, player: int) -> bool:
    others = {row.player_id for row in table.seat_rows}
    places = table.session.companions.filter(session__ending="")  # nobody can come once it is over
    awaited = places.exclude(player=player).exclude(player=None)
    return not (others - {None, player} or table.session.gathering_id or awaited.exists())


def _leave(session_id: str, player: int, *, strike: bool) -> None:
    table = Table.load(session_id)
    alone = _theirs_alone(table, player)
    if strike and titles.given_by(table, player):
        titles.strike(session_id, table.session.title)
    if strike and (table.session.continued or not alone):  # a saga's later sessions have copies
        _strike_all(table, player)
    if alone:
        deleting.delete(session_id)
        return
    with changing(session_id) as writer, speaking(writer.session.locale):
        writer.played = False
        writer.record(None, [Notice("forgotten")])
        _unname(writer, player)  # first, or open pages would get entries that still have the name
        _erase_attachments(writer, player)
        _leave_imported_attachments(writer, player)
        _unseat(writer, player)


def _erase_attachments(writer: Writer, player: int) -> None:
    """Also what they attached from a browser that they have since lost."""
    table = writer.table
    told = belongings.written(table, player).values("sequence")
    theirs = attaching.of(writer).filter(sequence__in=told)
    for seat in belongings.held(table, player):
        theirs |= attachments.given_from(seat).filter(sequence=None)
    attaching.erase(writer, theirs)


def _leave_imported_attachments(writer: Writer, player: int) -> None:
    """An importer only paid for the others' voices and pictures, which stay with the table."""
    table = writer.table
    theirs = [seat.number for seat in belongings.held(table, player)]
    theirs += belongings.sittings(table, player).values_list("seat", flat=True)
    if table.session.imported:
        attaching.of(writer).filter(player=player).exclude(seat__in=theirs).update(player=None)


def _strike_all(table: Table, player: int) -> None:
    theirs = belongings.written(table, player).order_by("sequence")
    sequences = list(theirs.values_list("sequence", flat=True))
    for start in range(0, len(sequences), _ENTRIES_IN_A_STEP):
        began = time.monotonic()
        with changing(table.session.id) as writer:
            _strike(writer, sequences[start : start + _ENTRIES_IN_A_STEP])
        time.sleep(time.monotonic() - began)  # other tables' turn to write


def _strike(writer: Writer, sequences: list[int]) -> None:
    """For good, in a class too."""
    writer.played = False
    table, entries = writer.table, writer.session.log.filter(sequence__in=sequences)
    events = (decode_event(table.game, data) for data in entries.values_list("data", flat=True))
    words = [words for event in events for _field, words in amending.amendable(event)]
    HeldStrike.objects.filter(session=writer.session, sequence__in=sequences).delete()
    if words:
        writer.touch()
        entries.update(heard="")
        with speaking(writer.session.locale):
            amending.rewrite(writer, striking.reach(table, words), "struck")


def _unname(writer: Writer, player: int) -> None:
    """They become "Player", which the book knows for a made-up name and doesn't credit."""
    table, session, nobody = writer.table, writer.session, say(_("Player"))
    theirs = belongings.written(table, player)
    names = {
        *theirs.values_list("author", flat=True),
        *(s.name for s in belongings.held(table, player)),
    }
    others = (seat for seat in table.seats if seat.player_id not in (None, player))
    names -= {"", *(seat.name for seat in others)}
    theirs.update(author=nobody)
    _unname_in_notices(writer, names, _ABOUT_A_PERSON)
    for seat in table.all_seats:
        if seat.name in names and not (seat.player_id or seat.stand_in):
            seat.name = ""
            seat.save(update_fields=["name"])
    session.circle = [name for name in session.circle if name not in names]
    places = Companion.objects.filter(seat__session=session, name__in=names)
    later = {session.sequel["session"]} if session.sequel else set()
    for session_id in sorted(
        (later | set(places.values_list("session", flat=True))) - {session.id}
    ):
        _unpromise(session_id, names)
    places.delete()
    retell(writer, session.log.all())


def _unname_in_notices(writer: Writer, names: set[str], kinds: tuple[str, ...]) -> list[int]:
    """Returns the entries that it changed."""
    game, changed = writer.table.game, []
    with speaking(writer.session.locale):
        for entry in writer.session.log.filter(kind="notice").defer("state"):
            event = decode_event(game, entry.data)
            if isinstance(event, Notice) and event.what in kinds and event.about in names:
                store_words(entry, replace(event, about=say(_("Player"))), game)
                entry.save(update_fields=["data", "folded"])
                changed.append(entry.pk)
    return changed


def _unpromise(session_id: str, names: set[str]) -> None:
    """Their name, at a later table that keeps a place for them."""
    with suppress(Http404), changing(session_id) as writer:
        session, writer.played = writer.session, False
        for seat in writer.table.seats:
            if seat.name in names and writer.table.promised(seat):
                seat.name = ""
                seat.save(update_fields=["name"])
        session.circle = [name for name in session.circle if name not in names]
        retell(writer, session.log.filter(pk__in=_unname_in_notices(writer, names, ("sits_out",))))


def _unseat(writer: Writer, player: int) -> None:
    table, session = writer.table, writer.session
    held = belongings.held(table, player)
    Companion.objects.filter(seat__in=held).delete()
    Preference.objects.filter(seat__in=held).delete()
    # Those of earlier holders serve nobody, and one may have this player's chat handle.
    Preference.objects.filter(seat__session=session).exclude(since=F("seat__since")).delete()
    heir = next((row for row in table.seat_rows if row.player_id not in (None, player)), None)
    if table.host in held and heir and not session.gathering_id:
        host_from(writer, heir)
        writer.record(None, [Notice("hosting", heir.name)])
    elif table.host in held and not table.seatless_host:  # whoever comes can then take hosting
        Seat.objects.create(session=session, number=NO_SEAT)
    for seat in held:
        if seat.number == NO_SEAT:
            Seat.objects.filter(pk=seat.pk).update(player=None, name="")
            continue
        seat.name = ""
        host_tools.empty(writer, seat)
        if not session.ending:
            Invite.objects.create(session=session, role=seat.role, seat=seat)
