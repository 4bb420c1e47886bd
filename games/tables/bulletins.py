"""A table's copy of what its gathering's organiser has to say: see gatherings/bulletins.py."""

import msgspec

from games.models import GameSession
from rules.frozen import Frozen

__all__: list[str] = []


class NextSeat(Frozen):
    session: str
    number: int
    table_number: int


class Bulletin(Frozen):
    """Its times are in seconds since 1970."""

    announcement: str = ""
    clock: int = 0
    next_seats: dict[int, NextSeat] = {}  # by player, once a later round has begun
    calls_until: int = 0


def of(session: GameSession) -> Bulletin:
    return msgspec.convert(session.bulletin or {}, Bulletin, str_keys=True)
