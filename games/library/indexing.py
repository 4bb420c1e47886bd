"""Bringing what search reads up to date, once the entries are told in other words."""

from collections.abc import Iterable

from games.actions.transaction import Writer, follows
from games.attachments import shown
from games.attachments.models import SCENE
from games.models import LogEntry
from games.queue.models import Job
from games.queue.tasks import at_table
from games.storage import erasing
from games.tables.entries import decode_event, for_search
from games.text.language import speaking

__all__: list[str] = []

BATCH = 200  # entries, so that a long game never holds the lock for long
_REST = 0.05  # seconds between batches


def _refold(writer: Writer, below: int) -> None:
    """The latest entries now, and the earlier ones from the queue."""
    session, game = writer.session, writer.table.game
    earlier = LogEntry.objects.filter(session_id=session.id, sequence__lt=below)
    entries = list(earlier.defer("state").order_by("-sequence")[:BATCH])
    changed = []
    with speaking(session.locale):
        for entry in entries:
            event, picture = decode_event(game, entry.data), shown.on(entry, SCENE)
            if (folded := for_search(event, entry.author, game, picture)) != entry.folded:
                entry.folded = folded
                changed.append(entry)
    LogEntry.objects.bulk_update(changed, ["folded"])
    if changed:  # it may have held the name of someone who asked to be forgotten
        erasing.after_commit()
    if len(entries) == BATCH:
        _go_on.schedule(session.id, seconds=_REST, below=entries[-1].sequence)


@follows
def _follow(writer: Writer) -> None:
    if writer.retold:
        _refold(writer, writer.session.sequence + 1)


@at_table("search index")
def _go_on(writer: Writer, job: Job) -> None:
    _refold(writer, job.details.get("below", writer.session.sequence + 1))


def refresh_later(sessions: Iterable[str]) -> None:
    for place, session in enumerate(sessions):
        _go_on.schedule(session, seconds=place * _REST)
