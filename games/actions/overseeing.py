"""At a gathering's table: what its board shows, and an organiser's answer to a strike in a class."""

from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from msgspec.structs import replace

from games.actions import amending, attaching, holding, striking
from games.actions.transaction import Writer
from games.models import NO_SEAT, LogEntry, Seat
from games.storage import erasing
from games.storage.encoding import encode
from games.tables import dealing, quoting
from games.tables.entries import decode_event
from games.tables.events import Notice
from games.tables.held_strikes import Taken, taken_by
from games.text.language import say
from rules.messages import _
from rules.quotes import without
from rules.refusals import IllegalMove
from rules.words import Words

__all__: list[str] = []


def choose_board(writer: Writer, seat: Seat, values: Mapping[str, str]) -> None:
    """Any seat can keep its table's words off the board, and nobody is told who did."""
    session, off = writer.session, values.get("board") == "off"
    if session.gathering_id and off != session.off_board:
        session.off_board = off
        writer.record(None, [Notice("off_board" if off else "on_board")])


def answer_strike(writer: Writer, organiser: Seat, values: Mapping[str, str], held: int) -> None:
    if organiser.number != NO_SEAT:
        raise PermissionDenied(_("Only the organiser can do that."))
    strike = writer.session.held_strikes.filter(pk=held).first()
    if strike is None:
        raise IllegalMove(_("That strike has already been answered."))
    if values.get("answer") not in ("confirm", "restore"):
        raise IllegalMove(_("Confirm the strike, or restore the words."))
    taken, restore = taken_by(strike), values["answer"] == "restore"
    entry = LogEntry.objects.filter(session_id=writer.session.id, sequence=strike.sequence)
    audience = entry.values_list("audience", flat=True).first() or ""
    strike.delete()
    writer.record(None, [Notice("restored" if restore else "confirmed", to=audience)])
    writer.reseated = True
    if restore:
        _restore_words(writer, taken)
        holding.restore(writer, taken.attachments)
    else:
        attaching.erase(writer, attaching.of(writer).filter(token__in=taken.attachments))
        erasing.after_commit()


def _restore_words(writer: Writer, taken: Taken) -> None:
    """A card that has changed again since stays as it is."""
    now = striking.texts_of(writer.table, taken.before)
    texts = {one: text for one, text in taken.before.items() if now.get(one) == taken.after[one]}
    if not texts:
        return
    mark = say(Words("", "").shown)
    _restore_quotes(writer, taken, texts, mark)
    amending.rewrite(writer, texts, "")
    for entry in list(writer.revised):
        left = quoting.texts_in([decode_event(writer.table.game, entry.data)]).values()
        struck = entry.struck and any(not text or mark in text for text in left)
        heard = taken.heard.get(entry.sequence, entry.heard)
        attaching.revise(writer, entry.sequence, struck=struck, heard=heard)


def _restore_quotes(writer: Writer, taken: Taken, texts: dict[str, str], mark: str) -> None:
    """Takes out of `texts` whatever they quote that another strike has reached meanwhile."""
    session = writer.session
    quotes = {card: [q for q in held if q.into in texts] for card, held in taken.quotes.items()}
    session.dealt = encode(
        [
            replace(
                one,
                quotes=(*(q for q in one.quotes if q.into not in texts), *quotes.get(one.card, ())),
            )
            for one in dealing.dealt(session)
        ]
    )
    restored = [quote for held in quotes.values() for quote in held]
    sources = striking.texts_of(writer.table, {quote.source for quote in restored}) | texts
    gone = {source for source, text in sources.items() if not text}
    for card in {quote.into for quote in restored if quote.source in gone}:
        texts[card], left = without(
            texts[card], (q for q in restored if q.into == card), gone, mark
        )
        quoting.restate(session, card, left)
