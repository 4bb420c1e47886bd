"""Removing unused games, if the operator asks for that, and only after their players were warned."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import F, QuerySet
from django.http import Http404
from django.utils import timezone

from games.actions import deleting
from games.actions.transaction import atomic
from games.models import ABANDONED, GameSession, LogEntry
from games.oversight.models import Expiry
from games.tables.table import Table
from games.tables.telling import tell
from rules.registry import GAMES

__all__: list[str] = []

WARNING = timedelta(days=7)
_A_STORY = 40  # passages. So many are worth keeping, even in one scene.


class Unused(NamedTuple):
    session: str
    updated: datetime
    why: str
    goes: datetime


def is_on() -> bool:
    return bool(settings.UNSTARTED_DAYS or settings.UNTOUCHED_DAYS)


def _unstarted(session: GameSession) -> bool:
    if session.ending not in ("", ABANDONED) or session.game not in GAMES:
        return False
    log = LogEntry.objects.filter(session=session, stream="story").defer("state", "folded")
    entries = list(log.order_by("sequence")[:_A_STORY])
    told = (tell(GAMES[session.game], entry).passage for entry in entries if not entry.withdrawn)
    return len(entries) < _A_STORY and sum(passage.style == "chapter" for passage in told) < 2


def unused() -> Iterator[Unused]:
    """Those whose players are to be warned, or already were."""
    now = timezone.now()
    rules = [
        (timedelta(days=days), why, fits)
        for days, why, fits in (
            (settings.UNSTARTED_DAYS, "never got past its first scene", _unstarted),
            (settings.UNTOUCHED_DAYS, "is untouched", lambda session: True),
        )
        if days
    ]
    warned = dict(standing().values_list("session", "at"))
    found: set[str] = set()
    for age, why, fits in sorted(rules, key=lambda rule: rule[0]):
        # A short time is not all warning, or a table would be warned on the day that it opened.
        warning = min(WARNING, age / 2)
        since, sessions = now - age + warning, GameSession.objects.exclude(seats=None)
        in_play = sessions.filter(updated__gte=since).exclude(saga="").values("saga")
        old = sessions.filter(updated__lt=since).exclude(saga__in=in_play)
        for session in list(old.only("game", "ending", "updated").order_by("updated")):
            if session.id not in found and fits(session):
                found.add(session.id)
                goes = max(session.updated + age, warned.get(session.id, now + warning))
                yield Unused(session.id, session.updated, why, goes)


def standing() -> QuerySet[Expiry]:
    return Expiry.objects.filter(updated=F("session__updated"))


def of(player: int) -> list[Expiry]:
    """The warnings for a player's home page, the most urgent first."""
    if not is_on():
        return []
    theirs = standing().filter(session__in=GameSession.objects.filter(seats__player=player))
    return list(theirs.select_related("session").order_by("at"))


def keep(player: int) -> None:
    """Counts as touching every session that this player has been warned of."""
    with atomic():
        warned = [expiry.session_id for expiry in of(player)]
        GameSession.objects.filter(pk__in=warned).update(updated=timezone.now())


def _remove(one: Unused) -> bool:
    with suppress(Http404), atomic():
        table = Table.load(one.session, lock=True)
        if table.session.updated != one.updated:  # someone has just come back
            return False
        deleting.close(table)
    deleting.erase(one.session)
    return True


def run() -> list[Unused]:
    """Warns, and removes those whose time has come. Returns the second."""
    found = {one.session: one for one in unused()}
    warned = dict(standing().values_list("session", "at"))
    for session in set(Expiry.objects.values_list("session", flat=True)) - found.keys():
        with deleting.short_step():
            Expiry.objects.filter(session=session).delete()
    for one in found.values():
        if warned.get(one.session) != one.goes:
            with deleting.short_step():
                if GameSession.objects.filter(pk=one.session).exists():
                    values = {"updated": one.updated, "at": one.goes}
                    Expiry.objects.update_or_create(session_id=one.session, defaults=values)
    return [one for one in found.values() if one.goes <= timezone.now() and _remove(one)]
