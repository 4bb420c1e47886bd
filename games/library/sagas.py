"""A saga as one reader may have it."""

from collections.abc import Iterator

from django.http import Http404

from games.library.book.volumes import Plan, Source
from games.models import GameSession, Seat
from games.storage import queries
from games.tables import sagas
from games.tables.table import GONE, Table
from games.tables.visibility import Reader
from rules.messages import _

__all__: list[str] = []


def _table(session: GameSession) -> Table:
    return Table(session, queries.seats(session.id))


def _missed(reader: Reader, **only: int) -> Iterator[Reader]:
    if (row := reader.member) and reader.session.saga:
        for session in sagas.missed_by(row.player_id).filter(saga=reader.session.saga, **only):
            yield Reader(_table(session), None, missed_at=sagas.missed_url(row, session))


def missed(reader: Reader, episode: int) -> Reader:
    """The same player, at a session of their saga in which they have no seat."""
    if found := next(_missed(reader, episode=episode), None):
        return found
    raise Http404(GONE)


def _others(reader: Reader) -> Iterator[tuple[GameSession, Seat | None]]:
    """Those that a player sat in or hosted, or that were shared with a link."""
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
    found = [reader, *_missed(reader)]
    for session, seat in _others(reader) if reader.session.saga else ():
        found.append(Reader(_table(session), seat))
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
