"""A passage that is told aloud (D32): its recording, and the words that it gets later."""

from django.db.models import QuerySet

from games.actions import amending, attaching, play, striking
from games.actions.play import Values
from games.actions.transaction import Writer
from games.attachments.models import RECORDING, Attachment
from games.attachments.shown import AWAITED, BY_MACHINE
from games.heavy.in_sealed import Encoded
from games.models import LogEntry, Seat
from games.storage import texts
from games.tables import aloud
from games.tables.entries import decode_event
from games.tables.table import Table
from games.tables.visibility import Reader
from rules.messages import _
from rules.offers import passage_of
from rules.refusals import IllegalMove

__all__: list[str] = []


def own(table: Table, seat: Seat) -> QuerySet[Attachment]:
    """By seat and not by player, since on one device each seat has a voice of its own."""
    recordings = table.session.attachments.filter(kind=RECORDING, seat=seat.number)
    return recordings.filter(sequence__gt=table.held_since(seat))


def move(writer: Writer, seat: Seat, values: Values, recording: Encoded) -> None:
    """Makes the move, and gives the recording to the entry that holds its passage."""
    offers = (o for o in writer.table.offers(seat) if o.name == values.get("move"))
    passage = next(filter(None, map(passage_of, offers)), None)
    words_id = f"{writer.next_id}.{passage.name}" if passage else ""
    play.move(writer, seat, values, recorded=True)
    for entry in writer.added:
        written = decode_event(writer.table.game, entry.data).written()
        if any(words and words.id == words_id for _field, words in written):
            break
    else:
        raise IllegalMove(_("This move has no passage to record."))
    # What they said of the public link holds for what they go on to say.
    public = own(writer.table, seat).filter(public=True).exists()
    attachment = attaching.attach(
        writer, seat, RECORDING, recording, sequence=entry.sequence, public=public
    )
    for listener in attaching.LISTENERS:
        listener(writer, entry, attachment)


def mark(writer: Writer, entry: LogEntry, heard: str) -> None:
    attaching.revise(writer, entry.sequence, heard=heard)


def write(writer: Writer, entry: LogEntry, text: str, heard: str = BY_MACHINE) -> None:
    """Gives words to a passage that has none. One that has any keeps them."""
    event = aloud.with_room(decode_event(writer.table.game, entry.data), entry.sequence)
    if unwritten := [words.id for _field, words in event.written() if words and words.unwritten]:
        writer.touch()
        amending.make_room(entry, event)
        amending.rewrite(writer, {unwritten[0]: text}, "")
        mark(writer, entry, heard)


def remove_recording(writer: Writer, seat: Seat, values: Values, sequence: int) -> None:
    """With those that they took back before it, since one that is sent again is a second copy."""
    table = writer.table
    reader = Reader(table, seat)
    entry, event = amending.find(reader, sequence)
    if not reader.wrote(entry):
        raise IllegalMove(_("Only its teller can remove a recording. You can strike the passage."))
    ids = (words.id for _field, words in event.written() if words)
    taken_back = {texts.home(form) for one in ids for form in striking.earlier_forms(table, one)}
    recordings = attaching.standing(writer).filter(kind=RECORDING)
    attaching.erase(writer, recordings.filter(sequence__in={sequence, *taken_back}))
    if entry.heard == AWAITED:
        mark(writer, entry, "")


def consent(writer: Writer, seat: Seat, values: Values) -> None:
    """Whether the public link plays this seat's recordings, those to come included."""
    public = values.get("public") == "on"
    changing = own(writer.table, seat).exclude(public=public)
    sequences = [number for number in changing.values_list("sequence", flat=True) if number]
    changing.update(public=public)
    writer.played = False
    attaching.restate_many(writer, sequences)
