"""What the operator sees, on the command line, on their page and in Prometheus.

It is all counted in the database, so that every process gives the same. None of it is a story's.
"""

from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.db.models import Count, Exists, OuterRef, Subquery, Sum
from django.db.models.functions import TruncDate
from django.utils import timezone

from games.alerts.models import Webhook
from games.attachments.models import Attachment
from games.gatherings.models import Gathering
from games.models import GameSession, LogEntry, Player, Seat, Upload
from games.oversight.models import Report
from games.queue.models import Job
from games.queue.tasks import TASKS
from games.quotas import disk, usage
from games.quotas.models import Bar
from games.storage.queries import rows

__all__: list[str] = []

NOW = timedelta(minutes=15)
DAYS = 14
MOST_LISTED = 10
MOST_REPORTS = 100
_LATE = timedelta(seconds=10)


class Figure(NamedTuple):
    name: str  # in Prometheus, after "wayside_". Its ending gives its unit.
    label: str
    value: float | None


class Day(NamedTuple):
    day: date
    started: int
    tables: int
    players: int


class User(NamedTuple):
    player: int
    stored: int
    barred: bool


class Figures(NamedTuple):
    groups: dict[str, list[Figure]]
    days: list[Day]
    users: list[User]
    reports: list[Report]


def _play() -> list[Figure]:
    tables = GameSession.objects.filter(Exists(Seat.objects.filter(session=OuterRef("pk"))))
    lately = tables.filter(updated__gt=timezone.now() - NOW)
    playing = Seat.objects.filter(session__in=lately).aggregate(n=Count("player", distinct=True))
    return [
        Figure("tables_now", "Tables in play in the last 15 minutes", lately.count()),
        Figure("players_now", "Players at those tables", playing["n"]),
        Figure("tables_running", "Unfinished tables", tables.filter(ending="").count()),
        Figure("tables", "All tables", tables.count()),
        Figure("tables_public", "Tables with a public link", tables.exclude(share=None).count()),
        Figure("gatherings", "Gatherings", Gathering.objects.count()),
        Figure("packs", "Players’ packs", Upload.objects.count()),
        Figure("players", "All players", Player.objects.count()),
    ]


def _database_bytes() -> int:
    if connection.vendor == "postgresql":
        return int(rows("SELECT pg_database_size(current_database())")[0][0])
    return int(rows("PRAGMA page_count")[0][0] * rows("PRAGMA page_size")[0][0])


def _storage() -> list[Figure]:
    folder = Path(settings.DATA_DIR, "backups")
    backups = [file.stat() for file in folder.glob("*.sqlite3")]
    attached = Attachment.objects.aggregate(all=Sum("size", default=0))["all"]
    return [
        Figure("database_bytes", "The database", _database_bytes()),
        Figure("attachments_bytes", "Recordings and pictures in it", attached),
        Figure("backups_bytes", "Backups", sum(backup.st_size for backup in backups)),
        Figure("disk_free_bytes", "Free on the data folder’s disk", disk.free()),
        Figure("disk_reserve_bytes", "Kept there for running games", disk.reserve()),
        Figure(
            "last_backup_timestamp_seconds",
            "The last backup in the data folder",
            max((backup.st_mtime for backup in backups), default=None),
        ),
    ]


def _queue() -> list[Figure]:
    late = Job.objects.filter(run_at__lt=timezone.now() - _LATE)
    retried = Job.objects.filter(attempts__gt=0)
    alerts = [name for name in TASKS if name.endswith("alert")]
    chats = Webhook.objects.exclude(outcome__in=("", "sent"))
    return [
        Figure("jobs", "Jobs in the queue", Job.objects.count()),
        Figure("jobs_late", "Jobs more than ten seconds late", late.count()),
        Figure("jobs_retried", "Jobs that are being tried again", retried.count()),
        Figure(
            "alerts_failing", "Failing alerts among those", retried.filter(task__in=alerts).count()
        ),
        Figure("webhooks_failing", "Chats whose last alert failed", chats.count()),
    ]


def _moderation() -> list[Figure]:
    return [
        Figure("reports", "Open reports", Report.objects.count()),
        Figure("players_barred", "Barred players", Bar.objects.count()),
    ]


def _days() -> list[Day]:
    """In UTC, the latest first. A player is whoever now holds a seat that did something that day."""
    days = [timezone.now().date() - timedelta(days=back) for back in range(DAYS)]
    since = datetime.combine(days[-1], datetime.min.time(), UTC)
    sessions = GameSession.objects.filter(updated__gte=since)
    begun = sessions.filter(created__gte=since).values_list(TruncDate("created"))
    started = dict(begun.annotate(Count("pk")))
    seat = Seat.objects.filter(session=OuterRef("session"), number=OuterRef("seat"))
    entries = LogEntry.objects.filter(session__in=sessions, at__gte=since, stand_in=False)
    tables, players = defaultdict(set), defaultdict(set)
    for day, session, player in entries.values_list(
        TruncDate("at"), "session", Subquery(seat.values("player"))
    ).distinct():
        tables[day].add(session)
        players[day].add(player)
    return [Day(d, started.get(d, 0), len(tables[d]), len(players[d] - {None})) for d in days]


def _users() -> list[User]:
    largest = dict(usage.by_player().order_by("-stored")[:MOST_LISTED])
    barred = set(Bar.objects.filter(player__in=largest).values_list("player", flat=True))
    return [User(pk, int(stored), pk in barred) for pk, stored in largest.items() if stored]


def take() -> Figures:
    groups = {"Play": _play(), "Storage": _storage(), "Queue": _queue(), "Conduct": _moderation()}
    return Figures(groups, _days(), _users(), list(Report.objects.order_by("-at")[:MOST_REPORTS]))
