"""A gathering's stories as one volume, each as a public link would show it."""

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from games.gatherings.models import Gathering
from games.gatherings.rounds import table_title
from games.library.book.volumes import Plan, Source
from games.models import GameSession, LogEntry, Seat
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import speaking
from rules.messages import DOT, _, joined

__all__: list[str] = []

MOST_STORIES = 200


def stories(gathering: Gathering) -> QuerySet[GameSession]:
    """Those that have begun, and whose tables have not chosen to stay out."""
    told = LogEntry.objects.filter(session=OuterRef("pk"), stream="story", withdrawn=False)
    begun = gathering.sessions.filter(Exists(told.exclude(kind="abandoned")), off_anthology=False)
    return begun.exclude(seats=None).order_by("night", "round", "table_number")


def _named_for_its_table(session: GameSession) -> bool:
    """As it is until its players give the story a title."""
    with speaking(session.locale):
        return session.title.startswith(table_title("", session.round, session.table_number))


def plan(gathering: Gathering, night: int = 0) -> Plan:
    """Of one night, or of all. Where there are too many, it has the latest."""
    wanted = stories(gathering).filter(night=night) if night else stories(gathering)
    seats = Prefetch("seats", Seat.objects.order_by("number"))
    sessions = list(wanted.prefetch_related(seats).reverse()[:MOST_STORIES])[::-1]
    nights = len({session.night for session in sessions}) > 1 or night
    rounds = any(session.round > 1 for session in sessions)

    def source(number: int, session: GameSession) -> Source:
        table = Table(session, list(session.seats.all()))
        where = (
            _("Round {number}", number=session.round) if rounds else "",
            _("Table {number}", number=session.table_number),
        )
        label = (
            _("Night {number}", number=session.night) if nights else "",
            *((table.game.title,) if _named_for_its_table(session) else where),
        )
        return Source(number, joined(label, DOT), Reader(table, None))

    sources = tuple(source(*numbered) for numbered in enumerate(sessions, 1))
    key = f"gathering {gathering.id} {night}"
    return Plan(key, gathering.title, _("An anthology"), gathering.created, sources, in_a_row=False)
