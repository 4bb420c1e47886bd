"""How often things may be done. An address has room for a hall, and no one browser can fill it."""

import hashlib
import time

from django.conf import settings

from games.support.cache import shared_cache
from games.support.failures import best_effort
from rules.messages import SPACE, _, counted, joined

# What is counted: how many from one browser, in how many seconds.
LIMITS = {
    "requests": (1200, 60),
    "new sessions": (60, 600),
    "joins": (120, 600),
    "codes": (60, 600),  # a gathering's, right or wrong
    "imports": (20, 600),
    "packs": (60, 600),
    "uploads": (60, 60),  # recordings and pictures
    "long reads": (120, 60),  # stories, charts, searches, exports
    "corrections": (30, 60),  # with strikes: each rewrites part of a log
    "connections": (600, 60),
    "chat tests": (10, 600),
    "downloads": (10, 600),  # of everything that is a player's
    "reports": (10, 600),
    "pass phrases": (10, 600),
    "posts": (240, 60),  # at each seat, and away from a table
}
# How many browsers' worth one address gets. More of polls, fewer of what fills the disk.
_CROWD, _OTHER_CROWDS = 10, {"requests": 25, "new sessions": 5, "imports": 3, "packs": 3}
_TOO_MANY = {
    "requests": _("That is too many requests in a short time."),
    "new sessions": _("That is too many new sessions in a short time."),
    "joins": _("That is too many joins in a short time."),
    "codes": _("That is too many codes in a short time."),
    "imports": _("That is too many imports in a short time."),
    "packs": _("That is too many packs in a short time."),
    "uploads": _("That is too many recordings and pictures in a short time."),
    "long reads": _("That is too many long reads in a short time."),
    "corrections": _("That is too many corrections in a short time."),
    "connections": _("That is too many connections in a short time."),
    "chat tests": _("That is too many tests in a short time."),
    "downloads": _("That is too many downloads in a short time."),
    "reports": _("That is too many reports in a short time."),
    "pass phrases": _("That is too many tries in a short time."),
    "posts": _("That is too many posts in a short time."),
}


class TooFast(Exception):
    def __init__(self, what: str, wait: int) -> None:
        again = counted("Try again in {count} second.", "Try again in {count} seconds.", wait)
        super().__init__(joined((_TOO_MANY.get(what, _TOO_MANY["requests"]), again), SPACE))
        self.wait = wait


def count_browser(what: str, address: str, cookie: str) -> None:
    """The browser first, so that what it is refused costs its neighbours nothing."""
    count(what, f"{address} {cookie}")
    count(what, address, browsers=_OTHER_CROWDS.get(what, _CROWD))


def count(what: str, who: str, *, browsers: int = 1) -> None:
    if not settings.RATE_LIMITS:
        return
    most, seconds = LIMITS[what]
    key = "rate:" + hashlib.blake2s(ascii((what, who)).encode(), digest_size=12).hexdigest()
    done, now = 0, int(time.time())
    with best_effort("counting a rate"):
        key += f":{now // seconds}"
        done = 1 if shared_cache().add(key, 1, seconds + 1) else shared_cache().incr(key)
    if done > most * browsers:
        raise TooFast(what, seconds - now % seconds)
