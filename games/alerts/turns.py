"""When to tell whom: once for a turn, once more after a day, on a nudge, and at the end."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.actions.transaction import Writer, follows
from games.alerts import preferences, sending
from games.alerts.models import Turn
from games.live import presence
from games.models import GameSession, Seat
from games.queue.models import Job
from games.queue.tasks import at_table
from games.tables.table import Table

__all__ = ["REMINDER", "away_from", "listen", "next_alert", "tell_of_knock"]

REMINDER = timedelta(days=1)
_LOOK_AGAIN = 2  # seconds, at the least, before asking again whether someone has looked away


def next_alert(told: bool) -> datetime:
    return timezone.now() + (REMINDER if told else timedelta(seconds=settings.ALERT_DELAY_SECONDS))


def listen(table: Table) -> None:
    """Start keeping a locked table's turns, if anyone there can be told. Others pay nothing."""
    session = table.session
    if preferences.webhook(session.id) or preferences.subscriptions(table.seat_rows).exists():
        session.alerting = True
        GameSession.objects.filter(pk=session.id).update(alerting=True)
        _keep(table)


@follows
def _follow(writer: Writer) -> None:
    session = writer.session
    if not session.alerting:
        if (writer.reseated or not writer.sequence_before) and not session.ending:
            listen(writer.table)
        return
    if writer.moved or writer.reseated or writer.changed("paused"):
        _keep(writer.table, {entry.seat for entry in writer.added if writer.moved})
    if session.ending and writer.changed("ending"):
        _tell_the_end.schedule(session.id, seconds=settings.ALERT_DELAY_SECONDS)


def _keep(table: Table, movers: set[int | None] | None = None) -> None:
    """Match the stored turns to the table. A step within a turn only starts its wait afresh."""
    asked = {
        seat.number: [o.prompt for o in table.offers(seat) if o.due and not o.closed]
        for seat in table.seats
        if seat.player_id
    }
    kept = []
    for turn in Turn.objects.filter(session=table.session):
        if turn.prompt not in asked.get(turn.seat, ()):
            turn.delete()
            continue
        if turn.alert_at and turn.seat in (movers or ()):
            turn.alert_at = next_alert(turn.told)
            turn.save()
        kept.append(turn)
        del asked[turn.seat]
    fresh = Turn.objects.bulk_create(
        Turn(session=table.session, seat=seat, prompt=prompts[0], alert_at=next_alert(told=False))
        for seat, prompts in asked.items()
        if prompts
    )
    _set_alarm(table, kept + fresh)


def _set_alarm(table: Table, turns: Sequence[Turn]) -> None:
    if times := [turn.alert_at for turn in turns if turn.alert_at]:
        _ring.schedule(table.session.id, seconds=(min(times) - timezone.now()).total_seconds())
    else:
        _ring.cancel(table.session.id)


def away_from(table: Table) -> dict[int, Seat]:
    """The seats whose players are not looking at the table, from any seat of theirs."""
    looking = presence.looking(table.session.id, [seat.number for seat in table.seats])
    players = {seat.player_id for seat in table.seats if seat.number in looking}
    return {seat.number: seat for seat in table.seats if seat.player_id not in players}


@at_table("turn alert")
def _ring(writer: Writer, job: Job) -> None:
    table, now = writer.table, timezone.now()
    turns, away = list(Turn.objects.filter(session=table.session)), away_from(table)
    ripe = [turn for turn in turns if turn.alert_at and turn.alert_at <= now]
    first = [turn for turn in ripe if turn.seat in away and not turn.told]
    willing = {seat.number for seat in preferences.willing(away.values())}
    again = [turn for turn in ripe if turn.seat in willing and turn.told]
    if first:
        # The chat is the whole table's, so it hears also of a player who wants no alert.
        sending.to_chat(table, "turn", first)
        sending.to_players(table, [away[turn.seat] for turn in first], "turn", first)
    if again:
        sending.to_chat(table, "reminder", again)
        sending.to_players(table, [away[turn.seat] for turn in again], "reminder", again)
    for turn in ripe:
        if turn.seat in away:
            turn.told, turn.alert_at = True, None if turn.told else next_alert(told=True)
        else:  # they are told if they leave without moving
            turn.alert_at = max(next_alert(told=False), now + timedelta(seconds=_LOOK_AGAIN))
        turn.save()
    _set_alarm(table, turns)


def tell_of_knock(table: Table) -> None:
    """During a pause too: whoever asks may be the one who would end it."""
    host = away_from(table).get(table.session.host, table.seatless_host)
    if host and table.session.alerting:
        sending.to_chat(table, "knock")
        sending.to_players(table, [host], "knock")


def tell_new_chat(table: Table) -> None:
    """Of the turns that were told before it was there, after the same delay as any other."""
    if told := list(Turn.objects.filter(session=table.session, told=True)):
        sending.to_chat(table, "turn", told, seconds=settings.ALERT_DELAY_SECONDS)


@at_table("ending alert")
def _tell_the_end(writer: Writer, job: Job) -> None:
    sending.to_chat(writer.table, "ended")
    sending.to_players(writer.table, list(away_from(writer.table).values()), "ended")
