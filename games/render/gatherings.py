"""The regions that only a gathering's table has."""

from datetime import UTC, datetime
from hashlib import blake2s

from games.models import Seat
from games.render.fragments import piece
from games.tables import bulletins
from games.tables.table import Table

__all__: list[str] = []


def regions(table: Table, seat: Seat) -> dict[str, str]:
    session = table.session
    if not session.gathering_id:
        return {}
    bulletin = bulletins.of(session)
    drawn = {
        "bulletin": piece(
            "gatherings/bulletin.html",
            announcement=bulletin.announcement,
            # A new one unfolds, though the last was folded away.
            digest=blake2s(bulletin.announcement.encode(), digest_size=4).hexdigest(),
            clock=datetime.fromtimestamp(bulletin.clock, UTC) if bulletin.clock else None,
            next_seat=bulletin.next_seats.get(seat.player_id or 0),
            calls_until=bulletin.calls_until,
        ),
    }
    if seat is not table.seatless_host:
        drawn["anthology"] = piece("gatherings/anthology_choice.html", off=session.off_anthology)
    return drawn
