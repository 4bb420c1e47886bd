"""An alert on its way: one outbound job for each address.

Its words are put together when it leaves, so one that was held up never tells of a move that has
since been made.
"""

import logging
from collections.abc import Mapping, Sequence
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import connection
from django.utils import timezone

from games.actions.transaction import atomic
from games.alerts import addresses, chat, posting, preferences, web_push
from games.alerts.models import Address, Subscription, Turn, Webhook
from games.alerts.news import Kind, News
from games.models import Seat
from games.queue import running
from games.queue.models import Job
from games.queue.tasks import Later, outbound
from games.tables import sagas
from games.tables.knocks import knocks_at
from games.tables.sequels import yet_to_come
from games.tables.table import Table
from games.text.language import say, speaking

log = logging.getLogger("wayside")


def to_chat(
    table: Table, kind: Kind, turns: Sequence[Turn] = (), nudger: str = "", seconds: float = 0
) -> None:
    session, ids = table.session.id, [turn.pk for turn in turns]
    if preferences.webhook(session):
        key, line = f"{kind} {ids[:1]}", f"chat {session}"
        _chat.schedule(
            session, seconds=seconds, key=key, line=line, kind=kind, turns=ids, nudger=nudger
        )


def to_players(
    table: Table, seats: Sequence[Seat], kind: Kind, turns: Sequence[Turn] = (), nudger: str = ""
) -> None:
    """A browser's latest alert about a table replaces one that has yet to leave."""
    for to in preferences.subscriptions(preferences.willing(seats)).values_list("pk", flat=True):
        _push.schedule(
            table.session.id,
            key=str(to),
            line=f"push {to}",
            kind=kind,
            turns=[turn.pk for turn in turns],
            nudger=nudger,
        )


def _news(job: Job, player: int | None = None) -> News | None:
    """What is still true of an alert, for one player or for the whole group."""
    table, kind = Table.load(job.session_id), job.details["kind"]
    hearers = preferences.willing(table.seats_of(player)) if player else table.seats
    open_ = set(Turn.objects.filter(pk__in=job.details["turns"]).values_list("seat", flat=True))
    seats = [seat for seat in hearers if seat.number in open_ and table.due(seat)]
    ended = kind == "ended" and hearers and table.session.ending and not table.session.paused
    again = kind == "again" and set(hearers) & set(yet_to_come(table))
    if kind == "saga":  # the chat also speaks to those whose last seat was at an earlier table
        again = (
            set(hearers) & set(sagas.yet_to_come(table))
            if player
            else set(sagas.awaited(table.session))
        )
    knocking = kind == "knock" and knocks_at(table)
    return (
        News(table, kind, seats, job.details["nudger"])
        if seats or ended or again or knocking or kind == "test"
        else None
    )


def _post(to: Address, url: str, body: bytes, headers: Mapping[str, str]) -> posting.Answer:
    if to.not_before and (rest := (to.not_before - timezone.now()).total_seconds()) > 0:
        raise Later(rest)
    if not connection.in_atomic_block:
        connection.close()  # moves need the pool's connections more than a slow service does
    return posting.post(url, body, headers)


def _settle(to: Subscription | Webhook, answer: posting.Answer, **noted: object) -> None:
    if answer.rest:
        noted["not_before"] = timezone.now() + timedelta(seconds=answer.rest)
    if noted:
        with atomic():
            type(to).objects.filter(pk=to.pk, url=to.url).update(**noted)
    if answer.outcome != "sent":
        what, why = to._meta.verbose_name, f"{answer.outcome} {answer.detail}".strip()
        log.info("an alert to a %s was not sent: %s", what, why)
    if answer.worth_retrying:
        raise Later(answer.rest)


@outbound("chat alert")
def _chat(job: Job) -> None:
    to = preferences.webhook(job.session_id)
    if to is None or (news := _news(job)) is None:
        return
    # Asked again, since the operator may have taken a host off the list.
    if service := addresses.chat_service(to.url, settings.ALERT_HOSTS):
        session, origin = news.table.session, settings.PUBLIC_URL or to.origin
        with speaking(session.language):
            handles = preferences.handles(news.seats)
            title = news.table.outside_title
            body = chat.body(service, title, news.to_group(), handles, origin + news.path)
        url = addresses.to_post_to(to.url)
        answer = _post(to, url, msgspec.json.encode(body), chat.headers(service, origin))
    else:
        answer = posting.Answer("refused", detail="by WAYSIDE_ALERT_HOSTS")
    _settle(to, answer, outcome=answer.outcome, posted=timezone.now())


@outbound("push alert")
def _push(job: Job) -> None:
    to = Subscription.objects.select_related("device").filter(pk=job.key).first()
    if to is None or not addresses.is_push_service(to.url, settings.ALERT_HOSTS):
        return
    if (news := _news(job, to.device.player_id)) is None:
        return
    session = news.table.session
    with speaking(session.language):
        title = news.table.outside_title
        message = {"title": title, "body": say(news.to_player()), "url": news.path}
    answer = _post(to, to.url, *web_push.sealed(to, msgspec.json.encode(message), session.id))
    if answer.outcome == "gone":
        with atomic():
            Subscription.objects.filter(pk=to.pk, url=to.url).delete()
    _settle(to, answer)


def test_is_waiting(session: str) -> bool:
    """Whether the page should look again soon. It need not, while a failed test backs off."""
    soon = timezone.now() + running.LEASE
    tests = _chat.jobs(session).filter(key__startswith="test")
    return tests.filter(attempts__lte=1, run_at__lte=soon).exists()
