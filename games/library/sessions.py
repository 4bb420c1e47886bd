"""A player's sessions, in the order of the home page."""

from collections import defaultdict
from operator import itemgetter
from typing import Any, NamedTuple

from games.storage import queries


class Listed(NamedTuple):
    id: str
    game: str
    running: bool
    my_move: bool
    first: str = ""  # of its saga, if that is another session
    saga: str = ""


def of(player: int) -> list[Listed]:
    """Those that wait for them, then those that run, each with the latest first.

    A saga is listed once, as the latest of its sessions that they have.

    One pass over their seats: asking the database per session made this cost the square.
    """
    rows = queries.rows(
        "SELECT s.id, s.game, s.ending, s.waiting, seat.number, s.saga, s.episode, "
        "CASE WHEN s.saga <> '' THEN (SELECT f.id FROM games_gamesession f WHERE f.saga = s.saga "
        "AND EXISTS (SELECT 1 FROM games_seat WHERE session_id = f.id) "
        "ORDER BY f.episode LIMIT 1) END "
        "FROM games_seat seat "
        "JOIN games_gamesession s ON s.id = seat.session_id WHERE seat.player_id = %s "
        "ORDER BY s.updated DESC, s.id",
        player,
    )
    waiting = {row[0] for row in rows if f",{row[4]}," in row[3]}
    sagas: dict[str, list[Any]] = defaultdict(list)
    for row in rows:
        sagas[row[5] or row[0]].append(row)
    found = []
    for same in sagas.values():
        last = max(same, key=itemgetter(6))
        began = "" if last[7] in (None, last[0]) else last[7]
        found.append(Listed(last[0], last[1], not last[2], last[0] in waiting, began, last[5]))
    return sorted(found, key=lambda session: (not session.my_move, not session.running))
