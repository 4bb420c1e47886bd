"""Short-lived facts that every server process shares: in Redis, or in memory if there is one process."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.core.cache import BaseCache, caches

log = logging.getLogger("wayside")


@cache
def facts() -> BaseCache:
    # Django's own `cache` would open a new Redis connection for every request.
    return caches.create_connection("default")


@contextmanager
def best_effort(what: str) -> Iterator[None]:
    """Play goes on while Redis is down: browsers catch up from the database."""
    try:
        yield
    except Exception as error:
        log.warning("%s failed: %s", what, type(error).__name__)
