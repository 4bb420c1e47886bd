"""What the organiser tells every table.

Each table keeps its own copy, in the session's `bulletin`, so that a move makes no query for it.
"""

from datetime import timedelta

import msgspec
from django.utils import timezone

from games.actions import play
from games.actions.transaction import Writer
from games.gatherings.models import Gathering
from games.gatherings.transaction import change_table, locked, organiser_at
from games.models import Seat
from games.tables.bulletins import Bulletin, NextSeat
from games.tables.events import Notice

__all__: list[str] = []

CALL_LASTS = timedelta(hours=1)  # so long after a round begins, a page goes to its table by itself


def for_this_round(gathering: Gathering) -> Bulletin:
    clock = int(gathering.clock.timestamp()) if gathering.clock else 0
    return Bulletin(gathering.announcement, clock)


def post(gathering: Gathering, night: int = 0) -> None:
    """Brings tonight's tables up to date, or clears those of a `night` that has just ended."""
    sessions = gathering.sessions.filter(night=night or gathering.night)
    for session_id, round, ending, shown in list(
        sessions.values_list("pk", "round", "ending", "bulletin")
    ):
        wanted = _for_table(gathering, session_id, round, ending) if not night else None
        if (wanted and msgspec.to_builtins(wanted, str_keys=True)) != shown:
            change_table(session_id, _pin_up)


def _pin_up(writer: Writer) -> None:
    """Reads the gathering afresh, so that of two announcements the later one stays."""
    session = writer.session
    gathering, session.bulletin = session.gathering, None
    if gathering and session.night == gathering.night:
        bulletin = _for_table(gathering, session.id, session.round, session.ending)
        session.bulletin = msgspec.to_builtins(bulletin, str_keys=True)
    writer.touch()


def _for_table(gathering: Gathering, session_id: str, round: int, ending: str) -> Bulletin:
    if round == gathering.round or gathering.seated_at is None:
        return for_this_round(gathering)
    players = Seat.objects.filter(session_id=session_id).values("player_id")
    seats = Seat.objects.filter(session__in=gathering.tables, player_id__in=players)
    rows = seats.values_list("player_id", "session_id", "number", "session__table_number")
    return msgspec.structs.replace(
        Bulletin() if ending else for_this_round(gathering),
        next_seats={row[0]: NextSeat(*row[1:]) for row in rows},
        calls_until=int((gathering.seated_at + CALL_LASTS).timestamp()),
    )


def announce(gathering: Gathering, text: str) -> None:
    with locked(gathering):
        gathering.announcement = text
    post(gathering)


def set_clock(gathering: Gathering, minutes: int) -> None:
    """For no minutes, it is taken away."""
    with locked(gathering):
        gathering.clock = timezone.now() + timedelta(minutes=minutes) if minutes else None
    post(gathering)


def pause_all(gathering: Gathering) -> None:
    pauses: dict[str, int] = {}

    def pause(writer: Writer) -> None:
        if not writer.session.paused and not writer.session.ending:
            # Unlike a player's, this pause says whose it is, or each table would wonder who is upset.
            writer.session.paused = True
            writer.record(None, [Notice("paused", "all")])
            pauses[writer.session.id] = writer.session.sequence

    running = gathering.sessions.filter(night=gathering.night, ending="", paused=False)
    for session_id in list(running.values_list("pk", flat=True)):
        change_table(session_id, pause)
    with locked(gathering):
        gathering.pauses |= pauses


def resume_all(gathering: Gathering) -> None:
    """A table that paused itself had its own reason, and stays paused."""
    with locked(gathering):
        pauses, gathering.pauses = gathering.pauses, {}

    def resume(writer: Writer) -> None:
        if writer.table.pause == pauses[writer.session.id]:
            play.pause(writer, organiser_at(writer.table), {})

    for session_id in pauses:
        change_table(session_id, resume)
