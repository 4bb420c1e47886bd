"""What a strike reaches: the words, their earlier forms, their copies and the cards that quote them.

Each is found by an id or by its place in the log, so other text with the same letters is safe.
"""

from collections.abc import Collection, Iterator, Sequence

from django.db.models import QuerySet

from games.actions import old_cards
from games.models import LogEntry
from games.storage import texts as stored_texts
from games.tables import quoting
from games.tables.entries import decode_event
from games.tables.table import Table
from games.text.language import say
from rules.events import Event
from rules.quotes import copies_in, without
from rules.words import Words

__all__: list[str] = []


def reach(table: Table, struck: Sequence[Words]) -> dict[str, str]:
    """By id, every text that this strike changes, as it will then read."""
    gone: dict[str, str] = {}
    new = {words.id: words.text for words in struck}
    while new:
        gone |= new
        found = {other for one in new for other in _the_same_words(table, one)}
        new = texts_of(table, found - gone.keys())
    worded = {one: text for one, text in gone.items() if text}
    return _cards_without(table, worded) | dict.fromkeys(worded, "")


def _log(table: Table) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(session_id=table.session.id).defer("state", "folded")


def texts_of(table: Table, ids: Collection[str]) -> dict[str, str]:
    if not ids:
        return {}
    showing = _log(table).filter(sequence__in=stored_texts.entries_showing(table.session.id, ids))
    written = quoting.texts_in(decode_event(table.game, entry.data) for entry in showing)
    return {one: text for one, text in written.items() if one in ids}


def _the_same_words(table: Table, words_id: str) -> Iterator[str]:
    yield from earlier_forms(table, words_id)
    for entry in _log(table).filter(data__contains=f'"{words_id}"'):
        for copy in copies_in(decode_event(table.game, entry.data)):
            # A private draft goes with what was made of it, and never the other way round.
            if words_id == (copy.id if copy.drafted else copy.original):
                yield copy.original if copy.drafted else copy.id


def _in_field(event: Event, field: str) -> list[str]:
    return [one for one in quoting.texts_in([event]) if one.partition(".")[2] == field]


def earlier_forms(table: Table, words_id: str) -> Iterator[str]:
    """What its author sent in the same field and took back, since their last move that stands."""
    home, field = stored_texts.home(words_id), words_id.partition(".")[2]
    sent = _log(table).filter(sequence=home, stand_in=False).first()
    if not (field and sent and sent.seat):
        return
    since = table.all_seats[sent.seat - 1].since
    theirs = _log(table).filter(seat=sent.seat, stand_in=False, sequence__lt=home)
    theirs = theirs.filter(sequence__gt=since if home > since else 0)
    for entry in theirs.order_by("-sequence").iterator(20):
        event = decode_event(table.game, entry.data)
        if entry.withdrawn:
            yield from _in_field(event, field)
        elif entry.stream == "story" or _in_field(event, field):
            return


def _cards_without(table: Table, gone: dict[str, str]) -> dict[str, str]:
    """Also brings the record of their other quotes up to date."""
    session, mark, changed = table.session, say(Words("", "").shown), {}
    quotes = [*quoting.recorded(session), *old_cards.quotes_of(table, gone)]
    for card, text in texts_of(table, {q.into for q in quotes if q.source in gone}).items():
        rest, left = without(text, (q for q in quotes if q.into == card), gone, mark)
        quoting.restate(session, card, left)
        if rest != text:
            changed[card] = "" if rest == mark else rest
    return changed
