"""The end of a game: the moment itself, then on the card the book's cover and the ways out."""

from collections.abc import Sequence

from games.models import ABANDONED, Seat
from games.render import move_card
from games.render.fragments import piece
from games.tables import naming, sagas
from games.tables.sequels import Sequel as Sequel
from games.tables.sequels import offered_to
from games.tables.table import Table
from rules.book import WORDS
from rules.messages import AND, _, joined

__all__ = ["Sequel", "draw"]


def finales(table: Table, seat: Seat | None) -> str:
    """A ring has one for each journey, and the one that ended the game comes last."""
    if table.session.ending == ABANDONED:
        return ""
    found = table.game.finales(table.state, seat.in_rules if seat else None)
    return " ".join(
        piece("table/finale.html", finale=finale, cover=bool(table.game.binding))
        for finale in sorted(found, key=lambda finale: finale.last)
    )


def still_writing(table: Table) -> list[Seat]:
    """The people whose last words the book is waiting for."""
    return [seat for seat in table.seats if seat.player_id and move_card.lead(table.offers(seat))]


def _awaited(table: Table, seat: Seat, writing: Sequence[Seat]) -> str:
    """They may have skipped it. Not those with only a line to say, who can be dozens."""
    roles = table.roles
    names = dict.fromkeys(
        other.name
        for other in writing
        if other.player_id != seat.player_id
        if roles[other.role].fixed or roles[other.role].has_character
    )
    return _("No epilogue yet from {names}", names=joined(names, last=AND)) if names else ""


def _next_in_the_room(table: Table, seat: Seat, writing: Sequence[Seat]) -> str:
    """Round one device, an epilogue that is skipped leads to the next player's."""
    mine = (s for s in writing if s.player_id == seat.player_id and s.number > seat.number)
    return next((other.url for other in mine), "") if table.session.one_device else ""


def _byline(table: Table) -> str:
    names = joined(table.names, last=AND)
    return WORDS["byline"].filled(names=names)


def _going_on(table: Table, member: Seat | None) -> str:
    """The button. The host has it first, and then everyone, to take their seat."""
    if member is None:
        return ""
    if table.session.continued:
        return _("Take my seat") if member.player_id else ""
    first = sagas.goes_first(table, member) and not sagas.why_not_open(table, member)
    return table.game.saga.button if first else ""


def draw(
    table: Table,
    seat: Seat | None,
    *,
    busy: bool,
    writing: Sequence[Seat] = (),
    host: Seat | None = None,
) -> str:
    """`busy` says that the card has an epilogue to write, which comes first. `host` has no seat."""
    session = table.session
    asked = seat and session.ending != ABANDONED and naming.still_to_ask(table, seat)
    names = naming.fields(table, seat) if seat and asked else ()
    return piece(
        "table/ended.html",
        ending=table.ending_for(seat) or session.ending,
        abandoned=session.ending == ABANDONED,
        game=table.game.slug,
        session=session.id,
        seated=bool(seat),
        busy=busy,
        skip_to=seat and busy and _next_in_the_room(table, seat, writing),
        names=names,
        byline=_byline(table) if [field.name for field in names] == ["title"] else "",
        awaited=seat and _awaited(table, seat, writing),
        solo=bool(seat) and table.solo and not session.in_class,
        in_class=session.in_class,
        going_on=_going_on(table, seat or host),
        continued=session.continued,
        sequel=seat and offered_to(table, seat),
    )
