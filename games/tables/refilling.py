"""A move that is taken back refills its form, with its words as they now stand."""

from django.db.models import Q

from games.models import LogEntry, Seat
from games.tables.entries import decode_event
from games.tables.quoting import texts_in
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import say
from rules.words import after_opening

__all__ = ["amended"]


def amended(table: Table, seat: Seat, first: int) -> dict[str, str]:
    """By field, the corrected and struck words of this player's move that began at `first`."""
    mine = [each.number for each in table.seats_of(seat.player_id)]
    taken = LogEntry.objects.filter(
        session_id=table.session.id, sequence__gte=first, withdrawn=True, seat__in=mine
    ).exclude(edited=False, struck=False)
    return {
        words.id.partition(".")[2]: after_opening(say(field.opening), words.text)
        if field.opening
        else words.text
        for data in taken.values_list("data", flat=True)
        for field, words in decode_event(table.game, data).written()
        if words and words.id.startswith(f"{first}.") and not words.unwritten
    }


def struck(reader: Reader, sequence: int) -> list[str]:
    """The ids of the struck words in this entry, and in the rest of a move that began with it."""
    marked = reader.entries().filter(sequence__gte=sequence, struck=True)
    theirs = marked.filter(Q(sequence=sequence) | Q(withdrawn=True, data__contains=f'"{sequence}.'))
    events = (decode_event(reader.table.game, entry.data) for entry in theirs)
    return [words_id for words_id, text in texts_in(events).items() if not text]
