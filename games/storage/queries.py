"""The queries that every move makes.

Those that only read are plain SQL, since building a QuerySet takes longer than running these.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection

from games.models import GameSession, LogEntry, Seat

__all__ = [
    "locking", "player_of_device", "rows", "save", "seat_that_sent", "seats", "sequence", "session",
]  # fmt: skip


def rows(sql: str, *params: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())


def locking() -> str:
    # On SQLite the transaction already holds the one write lock.
    return " FOR UPDATE" if connection.features.has_select_for_update else ""


def _number(sql: str, *params: str) -> int | None:
    found = rows(sql, *params)
    return found[0][0] if found else None


def player_of_device(key: str) -> int | None:
    return _number('SELECT player_id FROM games_device WHERE "key" = %s', key)


def sequence(session: str) -> int | None:
    return _number("SELECT sequence FROM games_gamesession WHERE id = %s", session)


def seat_that_sent(session: str, key: str) -> int | None:
    """None if no entry has this key, and 0 if an anonymous one has."""
    return _number(
        'SELECT COALESCE(seat, 0) FROM games_logentry WHERE session_id = %s AND "key" = %s',
        session,
        key,
    )


# A change can go on to earlier or later sessions of a saga. So that two never wait for each other,
# each first takes the lock of the whole saga. It is part of the query, to cost a move no other.
_AFTER_ITS_SAGA = """ AND (
    SELECT CASE WHEN saga = '' THEN true ELSE pg_advisory_xact_lock(hashtext(saga)) IS NOT NULL END
    FROM games_gamesession WHERE id = %(id)s
)"""


def session(session_id: str, *, lock: bool) -> GameSession | None:
    sql = "SELECT * FROM games_gamesession WHERE id = %(id)s"
    if lock and connection.vendor == "postgresql":
        sql += _AFTER_ITS_SAGA + locking()
    return next(iter(GameSession.objects.raw(sql, {"id": session_id})), None)


def shared(share: str) -> GameSession | None:
    sql = "SELECT * FROM games_gamesession WHERE share = %s"
    return next(iter(GameSession.objects.raw(sql, [share])), None)


def seats(session_id: str) -> list[Seat]:
    sql = "SELECT * FROM games_seat WHERE session_id = %s ORDER BY number"
    return list(Seat.objects.raw(sql, [session_id]))


def save(session_id: str, changed: Mapping[str, Any], entries: Sequence[LogEntry]) -> None:
    """Adds the entries to the log, and writes the session's changed columns."""
    LogEntry.objects.bulk_create(entries)
    if changed:
        GameSession.objects.filter(pk=session_id).update(**changed)
