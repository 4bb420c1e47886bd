"""A portrait follows its character to their next table, and goes when their name is struck."""

from contextlib import suppress

from games.attachments import contents, limits, shown
from games.attachments.models import PORTRAIT, Attachment
from games.models import GameSession, Seat, Sheet, new_token
from games.quotas import paying
from games.tables import attachments
from games.tables.table import Table
from rules.messages import Message
from rules.refusals import IllegalMove

__all__: list[str] = []


def _last(seat: Seat) -> Attachment | None:
    """From their latest other game, so that one which was removed there stays gone.

    Never one that an earlier or a later holder of that seat gave.
    """
    sheets = Sheet.objects.filter(character_id=seat.character_id or 0)
    last = sheets.exclude(source=seat.session_id).last()
    if last is None:
        return None
    theirs = {"session_id": last.source, "player_id": seat.player_id}
    if held := Seat.objects.filter(**theirs, number=last.seat or 0).first():
        given = attachments.given_from(held)
    else:
        given = Attachment.objects.filter(**theirs, seat=last.seat or 0)
    return given.filter(kind=PORTRAIT, hidden=False).first()


def bring(session: GameSession, seat: Seat) -> None:
    """As a copy, which outlives the other table. Having no room for it never stops the move."""
    if shown.portrait(session, seat.number) or not (portrait := _last(seat)):
        return
    with suppress(IllegalMove):
        limits.must_be_allowed(session, PORTRAIT)
        limits.must_have_room(session.id, portrait.size)
        paying.for_upload(portrait.size)
        content = contents.read(portrait.token)
        portrait.pk, portrait.token, portrait.session = None, new_token(), session
        portrait.seat, portrait.player_id = seat.number, seat.player_id
        portrait.save(force_insert=True)
        contents.write(portrait, content)
        session.attached = shown.column(session.attachments.filter(sequence=None).order_by("pk"))


def named(table: Table) -> set[int]:
    """The seats that have a portrait, and whose character has a name that a player wrote."""
    seats = (seat for seat in table.all_seats if shown.portrait(table.session, seat.number))
    cast = {seat.number: table.game.portrait(table.state, seat.in_rules) for seat in seats}
    return {number for number, one in cast.items() if one and not isinstance(one.name, Message)}
