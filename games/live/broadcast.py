"""Telling open pages about a change. A failed push never fails the move.

What is registered inside a transaction leaves when that commits, and never if it rolls back.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db.transaction import on_commit

from games.live import presence
from games.models import LogEntry
from games.render import log_entries, regions
from games.storage import queries
from games.support.cache import shared_cache
from games.support.failures import best_effort, redis_down
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text import language

_PATIENCE = 2  # seconds
_outgoing: ContextVar[list[tuple[str, dict[str, Any]]]] = ContextVar("outgoing")


def group(session: str) -> str:
    return f"table.{session}"


async def send(session: str, message: dict[str, Any]) -> None:
    if redis_down.is_set():
        return  # heartbeats will find what was missed
    with best_effort("a push"):
        async with asyncio.timeout(_PATIENCE):
            await get_channel_layer().group_send(group(session), message)


def send_soon(session: str, message: dict[str, Any]) -> None:
    on_commit(lambda: _hand_over(session, message))


def _hand_over(session: str, message: dict[str, Any]) -> None:
    waiting = _outgoing.get(None)
    if waiting is None:
        async_to_sync(send)(session, message)
    else:
        waiting.append((session, message))


@asynccontextmanager
async def afterwards() -> AsyncIterator[None]:
    """Holds a view's pushes until it has returned, which saves a trip to the event loop and back."""
    waiting: list[tuple[str, dict[str, Any]]] = []
    _outgoing.set(waiting)
    yield
    for session, message in waiting:
        await send(session, message)


def publish(table: Table, after: int, entries: Sequence[LogEntry], *, reseated: bool) -> None:
    """`after` is the sequence number before the change. `reseated` redraws the host's invites too."""
    on_commit(lambda: _publish(table, after, entries, reseated=reseated))


def _with_a_page_open(table: Table) -> list[Reader]:
    """Anyone who is missed here finds no view in the push, and catches up from the database."""
    session, seats = table.session, [seat for seat in table.seats if seat.player_id]
    here = presence.present(session.id, (seat.number for seat in seats))
    readers = [Reader(table, seat) for seat in seats if seat.number in here]
    seatless = [Reader(table, None)] if session.share else []
    if table.seatless_host:
        seatless.append(Reader(table, table.seatless_host))
    if seatless and presence.watched(session.id):
        readers += seatless
    return readers


def _views(
    table: Table, entries: Sequence[LogEntry], *, reseated: bool
) -> Iterator[tuple[Reader, dict[str, str]]]:
    """For each reader: the entries that they may see, and each region of their page."""
    readers = _with_a_page_open(table)
    if not readers:
        return
    shown = regions.Regions(table)
    drawn: dict[
        tuple[int, log_entries.Looker], str
    ] = {}  # most entries are the same for every seat
    for reader in readers:
        seen = []
        for entry in filter(reader.sees, entries):
            looker = log_entries.Looker.of(reader, entry)
            if (entry.sequence, looker) not in drawn:
                drawn[entry.sequence, looker] = log_entries.entry(table, entry, **looker._asdict())
            seen.append(drawn[entry.sequence, looker])
        yield reader, {"entries": "".join(seen), **shown.for_reader(reader, invites=reseated)}


def _publish(table: Table, after: int, entries: Sequence[LogEntry], *, reseated: bool) -> None:
    """One message goes to all the table's sockets: see `TableConsumer.table_changed`."""
    session = table.session
    _remember(session.id, session.sequence)
    with best_effort("rendering a push"), language.speaking(session.locale):
        # Readers share most of their HTML, so it travels once, and a view holds indexes into it.
        distinct_html: dict[str, int] = {}
        views = {
            reader.view_key: {
                name: distinct_html.setdefault(html, len(distinct_html))
                for name, html in view.items()
            }
            for reader, view in _views(table, entries, reseated=reseated)
        }
        message = {
            "type": "table.changed",
            "after": after,
            "upto": session.sequence,
            "seats": [seat.number for seat in table.seats],
            "pieces": list(distinct_html),
            "views": views,
        }
        send_soon(session.id, message)


def recheck(session: str) -> None:
    """Have each socket prove again that it may be there."""
    on_commit(lambda: _forget(session))
    send_soon(session, {"type": "table.recheck"})


def _forget(session: str) -> None:
    with best_effort("forgetting a sequence"):
        shared_cache().delete(f"sequence:{session}")


def _remember(session: str, sequence: int) -> None:
    with best_effort("noting a sequence"):
        shared_cache().set(f"sequence:{session}", sequence, 2 * settings.HEARTBEAT_SECONDS)


def remembered_sequence(session: str) -> int | None:
    """Lets heartbeats notice a lost push without a query each. It lapses, in case it is wrong."""
    with best_effort("reading a sequence"):
        sequence: int | None = shared_cache().get(f"sequence:{session}")
        return sequence
    return None


def stored_sequence(session: str) -> int | None:
    sequence = queries.sequence(session)
    if sequence is not None:
        _remember(session, sequence)
    return sequence
