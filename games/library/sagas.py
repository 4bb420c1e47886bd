"""A saga as one reader may have it. It holds no session that they could not open on its own."""

from collections.abc import Iterator

from games.library.book.volumes import Plan, Source
from games.models import GameSession, Seat
from games.storage import queries
from games.tables import sagas
from games.tables.table import Table
from games.tables.visibility import Reader
from rules.messages import _

__all__: list[str] = []


def _others(reader: Reader) -> Iterator[tuple[GameSession, Seat | None]]:
    """A player reads those that they sat in or hosted, and a link those that were shared with it."""
    session, row = reader.session, reader.member
    others = sagas.sessions(session).exclude(pk=session.pk)
    if row is None:
        if session.shared_with:
            together = others.filter(shared_with=session.shared_with).exclude(share=None)
            yield from ((other, None) for other in together)
        return
    held = Seat.objects.filter(session__in=others, player_id=row.player_id or 0)
    # Of several seats in one session, the last to be written here wins: the one of the same name.
    seats = sorted(held, key=lambda seat: (seat.name == row.name, -seat.number))
    by_session = {seat.session_id: seat for seat in seats}
    yield from ((other, by_session[other.id]) for other in others.filter(pk__in=by_session))


def readers(reader: Reader) -> list[Reader]:
    """In the saga's order, with this one."""
    found = [reader]
    for session, seat in _others(reader) if reader.session.saga else ():
        table = Table(session, queries.seats(session.id))
        found.append(Reader(table, seat))
    return sorted(found, key=lambda one: one.session.episode)


def plan(reader: Reader) -> Plan | None:
    """None if they have only the one book."""
    first, *later = readers(reader)
    if not later:
        return None
    sources = (
        Source(one.session.episode, _("Session {number}", number=one.session.episode), one)
        for one in (first, *later)
    )
    kicker, session = _("A saga of {game}", game=first.table.game.title), first.session
    return Plan(
        session.saga,
        first.table.title,
        kicker,
        session.created,
        tuple(sources),
        opened_at=reader.session.id,
    )


def missed(reader: Reader, plan: Plan | None) -> bool:
    """Whether a player's volume lacks a session that has been played to its end."""
    if not (reader.seat and reader.session.saga):
        return False
    held = [one.reader.session.id for one in plan.sources] if plan else [reader.session.id]
    return sagas.sessions(reader.session).exclude(pk__in=held).exclude(ending="").exists()
