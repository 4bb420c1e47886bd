"""Correcting and striking. Words are changed wherever they stand: log, sheets and past states."""

from collections.abc import Collection, Iterator, Mapping

from django.db.models import Q, QuerySet
from django.http import Http404
from msgspec.structs import replace

from games.actions import (
    attaching,
    carried_words,
    characters,
    holding,
    outliving_sheets,
    portraits,
    striking,
)
from games.actions.transaction import Writer
from games.attachments.models import PORTRAIT, Attachment
from games.models import LogEntry, Seat
from games.storage import erasing
from games.storage import texts as stored_texts
from games.storage.encoding import decode_state, encode
from games.tables import aloud, dealing, open_cards, openings, quoting
from games.tables.entries import decode_event, store_words
from games.tables.events import Boundary, Notice, Said
from games.tables.visibility import Reader
from games.text.language import catalogue, speaking
from rules.events import Event
from rules.messages import _
from rules.offers import Field
from rules.refusals import IllegalMove
from rules.words import Words

__all__ = ["amendable", "correct", "find", "rewrite", "strike"]


def find(reader: Reader, sequence: int) -> tuple[LogEntry, Event]:
    entry = reader.entries().filter(sequence=sequence).first()
    if entry is None:
        raise Http404(_("There is no such passage."))
    return entry, decode_event(reader.table.game, entry.data)


def find_to_correct(reader: Reader, sequence: int) -> tuple[LogEntry, Event]:
    """The teller of a passage that was told aloud can give it words."""
    entry, event = find(reader, sequence)
    return entry, aloud.with_room(event, sequence) if reader.wrote(entry) else event


def make_room(entry: LogEntry, event: Event) -> None:
    """Stores what `aloud.with_room` gave, so that `rewrite` finds the place for the words."""
    LogEntry.objects.filter(pk=entry.pk).update(data=encode(event))


def _fitting(field: Field, words: Words) -> Field:
    """What was heard in a recording can be longer than the line that it stands for."""
    return replace(field, kind="prose") if len(words.text) > field.limit else field


def amendable(event: Event) -> list[tuple[Field, Words]]:
    return [
        (_fitting(field, words), words) for field, words in event.written() if words and words.text
    ]


def _why_no_correction(writer: Writer, seat: Seat, event: Event) -> str:
    """Whoever may not speak now may not do it by rewriting an old line either (D31)."""
    table = writer.table
    if isinstance(event, Said) and not event.to:
        return next((c.closed for c in table.channels(seat) if c.name == "table"), "")
    return table.game.why_no_correction(table.state, seat.in_rules, event)


def correct(writer: Writer, seat: Seat, values: Mapping[str, str], sequence: int) -> None:
    reader = Reader(writer.table, seat)
    entry, event = find_to_correct(reader, sequence)
    card = open_cards.is_open(writer.table, entry, event)
    if entry.stand_in and not card and not reader.wrote(entry):
        raise IllegalMove(open_cards.FIXED)
    if not (card or reader.wrote(entry)):
        raise IllegalMove(_("Only its author can correct a passage."))
    if not amendable(event):
        raise IllegalMove(_("This passage has no words left to correct."))
    if reason := _why_no_correction(writer, seat, event):
        raise IllegalMove(reason)
    texts, first_words = {}, {}
    for field, words in amendable(event):
        if words.unwritten:
            if text := replace(field, required=False).read(values.get(words.id, ""), catalogue()):
                first_words[words.id] = text
            continue
        typed = values.get(words.id, words.text)
        asked = openings.as_corrected(field, words.text, typed)
        text = typed if typed == words.text else asked.read(typed, catalogue())
        if not text:
            raise IllegalMove(
                _("“{label}” needs a few words. To remove them, strike them.", label=field.label)
            )
        if text != words.text:
            texts[words.id] = text
            quoting.follow_edit(writer.session, words.id, words.text, text)
    if texts or first_words:
        if card:
            open_cards.make_their_own(writer.table, entry, event)
        if first_words:
            make_room(entry, event)
        writer.record(seat, [Notice("corrected", to=event.audience)])
        rewrite(writer, texts | first_words, "edited" if texts else "")
    if entry.heard and (first_words or not aloud.wordless(event)):  # corrected, or confirmed
        attaching.revise(writer, sequence, heard="")


def strike(writer: Writer, seat: Seat, values: Mapping[str, str], sequence: int) -> None:
    entry, event = find(Reader(writer.table, seat), sequence)
    struck = [
        words for _field, words in amendable(event) if "some" not in values or words.id in values
    ]
    if "some" in values and not struck:
        raise IllegalMove(_("Tick the words to strike, or strike all of them."))
    if struck or entry.attached:
        about = event.type if isinstance(event, Boundary) else "passage"
        writer.record(None, [Notice("struck", about, event.audience)])
        dealt = dealing.dealt(writer.session)
        texts, named = striking.reach(writer.table, struck), portraits.named(writer.table)
        taken = holding.words(writer, texts, dealt)
        if texts:
            rewrite(writer, texts, "struck")
        carried_words.back(writer, seat, struck, _rewrite_copies)
        whole = () if "some" in values else (sequence,)
        gone = {*whole, *_passages_gone(writer, texts)}
        holding.erase_or_hold(writer, _attachments_of(writer, gone, named), sequence, taken)
        for revised in writer.revised:
            if revised.heard and revised.sequence in gone:
                attaching.revise(writer, revised.sequence, heard="")


def _passages_gone(writer: Writer, texts: Mapping[str, str]) -> Iterator[int]:
    """The entries that this strike has left without their passage, and not only a name beside it."""
    for entry in writer.revised:
        written = decode_event(writer.table.game, entry.data).written()
        told = [words for field, words in written if field.kind == "prose" or not written[1:]]
        if any(words and texts.get(words.id) == "" for words in told):
            yield entry.sequence


def _attachments_of(
    writer: Writer, sequences: Collection[int], named: set[int]
) -> QuerySet[Attachment]:
    """A portrait goes with its character's name. `named` is the seats that had both before."""
    nameless = Q(kind=PORTRAIT, seat__in=named - portraits.named(writer.table))
    return attaching.of(writer).filter(Q(sequence__in=sequences) | nameless)


def rewrite(writer: Writer, texts: Mapping[str, str], mark: str) -> None:
    """`mark` is "edited" or "struck", or empty for a passage's first words."""
    _rewrite_here(writer, texts, mark)
    carried_words.onward(writer, texts, mark, _rewrite_copies)


def _rewrite_copies(writer: Writer, texts: Mapping[str, str], mark: str) -> None:
    """In another session of the saga."""
    named = portraits.named(writer.table)
    _rewrite_here(writer, texts, mark)
    if mark == "struck":
        attaching.erase(writer, _attachments_of(writer, set(_passages_gone(writer, texts)), named))


def _rewrite_here(writer: Writer, texts: Mapping[str, str], mark: str) -> None:
    table, session = writer.table, writer.session
    left_behind = characters.left_behind(table)
    stored_texts.replace_stored(session.id, texts)
    characters.redraw(table, left_behind)
    if mark == "struck":
        outliving_sheets.strike(session, texts)
    erasing.after_commit()
    session.state = stored_texts.replaced(session.state, texts)
    session.undo = stored_texts.replaced(session.undo, texts)
    table.state = decode_state(table.game, session.state)
    showing = stored_texts.entries_showing(session.id, texts)
    entries = LogEntry.objects.filter(session_id=session.id, sequence__in=showing)
    for entry in entries.defer("state").order_by("sequence"):
        if (data := stored_texts.replaced(entry.data, texts)) != entry.data:
            event = decode_event(table.game, data)
            with speaking(session.locale):
                store_words(entry, event, table.game).revised = session.sequence
            if mark and any(words and words.id in texts for _field, words in event.written()):
                setattr(entry, mark, True)
            writer.revised.append(entry)
            entry.save(update_fields=["data", "folded", "revised", "edited", "struck"])
