"""How each table is getting on, from what a public link would show."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.utils import timezone

from games.gatherings.models import Gathering
from games.models import GameSession, HeldStrike, Knock, LogEntry, Seat
from games.render.people import Person, in_seat
from games.tables.knocks import knocks_at
from games.tables.table import Table
from rules.frozen import Frozen

__all__: list[str] = []


class Progress(Frozen):
    session: GameSession
    title: str
    chapter: str
    glance: str
    people: tuple[Person, ...]
    awaited: tuple[Person, ...]
    minutes: int  # since its last move
    knocked: bool


def loaded(sessions: QuerySet[GameSession]) -> list[Table]:
    """In two queries, however many they are."""
    seats = Prefetch("seats", Seat.objects.order_by("number"))
    found = sessions.prefetch_related(seats).order_by("night", "round", "table_number")
    return [Table(session, rows) for session in found if (rows := list(session.seats.all()))]


def seconds_between_polls(tables: int) -> int:
    """A large room is redrawn less often, so that watching it costs no more than a small one."""
    return max(2, tables // 8)


def minutes_since(moment: datetime) -> int:
    return max(int((timezone.now() - moment).total_seconds() // 60), 0)


def of(gathering: Gathering) -> list[Progress]:
    # Talk is no progress, and a pause is no wait.
    moves = LogEntry.objects.filter(
        Q(state__gt="") | Q(kind="notice", data__contains='"what":"resumed"'),
        session=OuterRef("pk"),
    )
    sessions = gathering.tables.annotate(
        moved=Subquery(moves.order_by("-sequence").values("at")[:1]),
        knocked=Exists(Knock.objects.filter(seat__session=OuterRef("pk"))),
    )
    return [_of_table(table) for table in loaded(sessions)]


def _of_table(table: Table) -> Progress:
    session, game, found = table.session, table.game, vars(table.session)
    seated = tuple(in_seat(table, seat) for seat in table.seats)
    return Progress(
        session,
        table.title,
        table.ending_label if session.ending else game.chapter(table.state),
        "" if session.ending else game.glance(table.state),
        seated,
        () if session.ending else tuple(person for person in seated if person.due),
        minutes_since(found["moved"] or session.created),
        found["knocked"] and bool(knocks_at(table)),
    )


def longest_wait(tables: list[Progress]) -> Progress | None:
    waiting = (table for table in tables if table.awaited and table.minutes)
    return max(waiting, key=lambda table: table.minutes, default=None)


def with_held_strikes(gathering: Gathering) -> QuerySet[GameSession]:
    """Of any night, since the words stay hidden until the organiser answers."""
    held = HeldStrike.objects.filter(session__gathering=gathering).values("session_id")
    return GameSession.objects.filter(pk__in=held).only("title").order_by("created")
