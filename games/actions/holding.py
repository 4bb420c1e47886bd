"""Keeping what a strike in a class takes away. See tables/held_strikes.py."""

from collections.abc import Mapping, Sequence

from django.db.models import QuerySet
from msgspec.structs import replace

from games.actions import attaching, striking
from games.actions.transaction import Writer
from games.attachments.models import Attachment
from games.attachments.shown import BY_MACHINE
from games.models import HeldStrike
from games.storage.encoding import encode
from games.tables.held_strikes import Taken
from rules.cards import Dealt

__all__: list[str] = []

NO_WORDS = Taken()


def words(writer: Writer, after: Mapping[str, str], dealt: Sequence[Dealt]) -> Taken:
    """Ask before they are rewritten, with the cards as they were before the strike."""
    if not writer.session.in_class:
        return NO_WORDS
    quotes = {one.card: tuple(q for q in one.quotes if q.into in after) for one in dealt}
    before = striking.texts_of(writer.table, after)
    return Taken(before, dict(after), {card: held for card, held in quotes.items() if held})


def erase_or_hold(
    writer: Writer, attachments: QuerySet[Attachment], sequence: int = 0, taken: Taken = NO_WORDS
) -> None:
    """The last step of any strike. `sequence` is the entry that was struck, if it was one."""
    if not writer.session.in_class:
        attaching.erase(writer, attachments)
        return
    tokens = tuple(attachments.filter(hidden=False).values_list("token", flat=True))
    heard = {entry.sequence: entry.heard for entry in writer.revised if entry.heard == BY_MACHINE}
    _hide(writer, tokens, hidden=True)
    if tokens or taken.before:
        kept = encode(replace(taken, heard=heard, attachments=tokens))
        HeldStrike.objects.create(session=writer.session, sequence=sequence, taken=kept)
        writer.reseated = True


def restore(writer: Writer, tokens: Sequence[str]) -> None:
    """A picture that has been replaced meanwhile stays replaced."""
    for held in attaching.of(writer).filter(token__in=tokens):
        if attaching.in_place(writer, held.kind, held.seat, held.sequence).exists():
            attaching.erase(writer, attaching.of(writer).filter(pk=held.pk))
    _hide(writer, tokens, hidden=False)


def _hide(writer: Writer, tokens: Sequence[str], *, hidden: bool) -> None:
    attachments = attaching.of(writer).filter(token__in=tokens)
    attachments.update(hidden=hidden)
    for sequence in set(attachments.values_list("sequence", flat=True)):
        attaching.restate(writer, sequence)
