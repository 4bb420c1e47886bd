"""Who has the table open. Each tab's mark lapses by itself, so a crash leaves no ghost."""

import time
from collections.abc import Iterable

from django.conf import settings

from games.shared import best_effort, facts


def _key(session: str, seat: int) -> str:
    return f"here:{session}:{seat}"


def mark(session: str, seat: int, tab: str, *, here: bool, seconds: float = 0) -> bool:
    """Note that a tab is open or closed. True if that changes whether its seat is present."""
    now, longest = time.time(), max(2.5 * settings.HEARTBEAT_SECONDS, 10)
    with best_effort("marking presence"):
        before = {
            t: until for t, until in facts().get(_key(session, seat), {}).items() if until > now
        }
        tabs = {t: until for t, until in before.items() if t != tab}
        if here:
            tabs[tab] = now + (seconds or 2.5 * settings.HEARTBEAT_SECONDS)
        facts().set(_key(session, seat), tabs, longest)
        return bool(tabs) != bool(before)
    return False


def who(session: str, seats: Iterable[int]) -> list[int]:
    keys, now = {_key(session, seat): seat for seat in seats}, time.time()
    with best_effort("reading presence"):
        found = facts().get_many(keys)
        return sorted(
            keys[key] for key, tabs in found.items() if max(tabs.values(), default=0) > now
        )
    return []
