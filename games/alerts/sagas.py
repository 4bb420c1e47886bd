"""Telling a saga's absent players that its next session has opened, each from their last table."""

from django.conf import settings

from games.actions.transaction import Writer, follows
from games.alerts import sending, turns
from games.queue.models import Job
from games.queue.tasks import at_table
from games.tables import sagas

__all__: list[str] = []


@follows
def _follow(writer: Writer) -> None:
    session = writer.session
    if writer.changed("continued") and session.continued:
        for last in {session.id, *sagas.awaited(session).values_list("seat__session", flat=True)}:
            _tell.schedule(last, seconds=settings.ALERT_DELAY_SECONDS, chat=last == session.id)


@at_table("saga alert")
def _tell(writer: Writer, job: Job) -> None:
    table = writer.table
    away = turns.away_from(table)
    if seats := [seat for seat in sagas.yet_to_come(table) if seat.number in away]:
        sending.to_players(table, seats, "saga")
    sitting_out = sagas.awaited(table.session).exclude(seat__session=table.session)
    if job.details.get("chat") and (seats or sitting_out.exists()):
        sending.to_chat(table, "saga")
