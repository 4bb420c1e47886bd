"""Giving a passage a picture, a character a portrait and the book a cover, and taking them away."""

from django.db.models import Q

from games.actions import amending, attaching, holding
from games.actions.play import Values
from games.actions.transaction import Writer
from games.attachments.models import COVER, PORTRAIT, SCENE
from games.attachments.pictures import DESCRIPTION
from games.heavy.in_sealed import Encoded
from games.models import LogEntry, Seat
from games.support.numbers import whole
from games.tables import attachments, pictures
from games.tables.entries import decode_event
from games.tables.events import Notice
from games.tables.table import Table
from games.tables.telling import tell
from games.tables.visibility import Reader
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []


NO_FILE = _("Choose a picture first.")
_LOOKS_BACK = 100  # of a player's own entries


def _chosen(encoded: Encoded | None) -> Encoded:
    if encoded is None:
        raise IllegalMove(NO_FILE)
    return encoded


def _latest_passage(table: Table, seat: Seat) -> LogEntry:
    """What they last told. A Trait or a road counts only if they have told nothing else."""
    theirs = Q()
    for own in pictures.own_seats(table, seat):
        theirs |= Q(seat=own.number, sequence__gt=own.since)
    entries = Reader(table, seat).entries().filter(theirs, stream="story", withdrawn=False)
    found = []
    for entry in entries.order_by("-sequence")[:_LOOKS_BACK]:
        if pictures.can_have_one(told := tell(table.game, entry)):
            if told.passage.body or told.passage.aloud:
                return entry
            found.append(entry)
    if not found:
        raise IllegalMove(_("A picture goes with a passage of yours. Tell one first."))
    return found[0]


def _passage(table: Table, seat: Seat, named: str) -> LogEntry:
    if not named:
        return _latest_passage(table, seat)
    entry = amending.find(Reader(table, seat), whole(named))[0]
    if not pictures.teller(table, seat, entry):
        raise IllegalMove(_("Only its author can give a passage a picture."))
    if not pictures.can_have_one(tell(table.game, entry)):
        raise IllegalMove(_("That passage is no longer part of the story."))
    return entry


def illustrate(writer: Writer, seat: Seat, values: Values, encoded: Encoded | None) -> None:
    """With no file, it changes the description of the picture that the named passage has."""
    table, named = writer.table, values.get("entry", "")
    entry, description = (
        _passage(table, seat, named),
        DESCRIPTION.read(values.get("description", "")),
    )
    teller = pictures.teller(table, seat, entry) or seat
    event = decode_event(table.game, entry.data)
    if reason := table.game.why_no_correction(table.state, teller.in_rules, event):
        raise IllegalMove(reason)  # whoever must be quiet can't speak in a caption either
    there = attaching.in_place(writer, SCENE, teller.number, entry.sequence)
    if encoded is None and named and there.update(description=description):
        attaching.restate(writer, entry.sequence)
    else:
        attaching.attach(
            writer,
            teller,
            SCENE,
            _chosen(encoded),
            sequence=entry.sequence,
            description=description,
        )


def portray(writer: Writer, seat: Seat, values: Values, encoded: Encoded | None) -> None:
    if not writer.table.roles[seat.role].has_character:
        raise IllegalMove(_("This seat has no character to give a portrait to."))
    attaching.attach(writer, seat, PORTRAIT, _chosen(encoded))


def cover(writer: Writer, seat: Seat, values: Values, encoded: Encoded | None) -> None:
    attaching.attach(writer, seat, COVER, _chosen(encoded))


def remove(writer: Writer, seat: Seat, values: Values) -> None:
    """Anyone can remove any picture. Unless it is their own or the cover, that is a strike."""
    table = writer.table
    seen = attachments.visible(Reader(table, seat)).filter(kind__in=(SCENE, PORTRAIT, COVER))
    named = seen.filter(token=values.get("picture", ""))
    if (picture := named.first()) is None:  # the same press, twice
        return
    own = {own.number for own in pictures.own_seats(table, seat)}
    if picture.kind != COVER and picture.seat not in own:
        entry = table.session.log.filter(sequence=picture.sequence or 0).first()
        to = decode_event(table.game, entry.data).audience if entry else ""
        writer.record(None, [Notice("struck", "picture", to)])
        holding.erase_or_hold(writer, named, picture.sequence or 0)
    else:
        attaching.erase(writer, named)
