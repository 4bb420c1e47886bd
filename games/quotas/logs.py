"""Counting a table's log against quotas.

Room is paid for in advance, a block at a time, by whoever needs more of it. So most moves cost no
query, and over a game each player pays about their share.
"""

from collections.abc import Iterable, Sequence

from games.models import GameSession, LogEntry
from games.quotas import paying

__all__: list[str] = []

BLOCK = 32 * 2**10
ROW = 200  # an entry's other columns, and its place in the indexes
_SLIGHT = 2**10


def size_of(entries: Iterable[LogEntry]) -> int:
    """As stored, with the copy for search, which folding can make many times longer."""
    return sum(ROW + len(f"{e.data}{e.folded}{e.state}".encode()) for e in entries)


def growth(added: Sequence[LogEntry], revised: Sequence[LogEntry], *, moved: bool) -> int:
    corrected = (
        e for e in revised if e.edited and not e.struck and "folded" not in e.get_deferred_fields()
    )
    return (
        size_of(added)
        + sum(len(f"{e.data}{e.folded}".encode()) for e in corrected)
        + sum(len(e.data.encode()) for e in added if moved)  # past states keep their texts apart
    )


def charge(session: GameSession, size: int, *, new: bool) -> None:
    session.prepaid -= size
    if size and session.prepaid < 0:
        owed = BLOCK - session.prepaid
        if paying.for_log(session.id, owed, new=new, slight=size < _SLIGHT):
            session.prepaid = BLOCK
