"""Keeping garbage collection short, and giving memory back.

A collection stops every table for as long as it takes to walk all that is alive. So whatever has
survived one is frozen, and later ones walk only what is new. A frozen object is still freed when
its last reference goes, unless it is in a cycle, which is why server.py breaks those of a socket.
"""

import ctypes
import gc
import time

_MOST_UNFROZEN = 20_000
_COUNT_EVERY = 1  # seconds
_CLOSED_BEFORE_TRIM = 250
_QUIET = 100  # connections
_HOUR = 3600


def unfrozen() -> int:
    """Counted without a step of Python, in which another thread could run.

    While the list lives it holds that thread's half-built tuples, and finishing one of those
    then raises SystemError.
    """
    return sum(map(len, map(gc.get_objects, [None])))


class Memory:
    def __init__(self) -> None:
        self._peak, self._thawed, self._counted = 0, time.monotonic(), time.monotonic()
        # glibc alone keeps freed memory until it is asked.
        self._trim = getattr(ctypes.pythonapi, "malloc_trim", lambda spare: None)
        gc.freeze()
        # `tend` collects, so that a survivor is walked once. Python does only in a burst.
        gc.set_threshold(2 * _MOST_UNFROZEN, 1, 1000)

    def _crowded(self) -> bool:
        # Python's own count is free, but it falls for each frozen object that goes, so it is low.
        if time.monotonic() - self._counted < _COUNT_EVERY:
            return gc.get_count()[0] > _MOST_UNFROZEN
        self._counted = time.monotonic()
        return unfrozen() > _MOST_UNFROZEN

    def tend(self, connections: int) -> None:
        # The few cycles that were frozen in mid-request go at a quiet moment, or once a day.
        due = time.monotonic() - self._thawed > _HOUR * (1 if connections < _QUIET else 24)
        if due:
            self._thawed = time.monotonic()
            gc.unfreeze()
        if due or self._crowded():
            gc.collect()
            gc.freeze()
        self._peak = max(self._peak, connections)
        if self._peak - connections > _CLOSED_BEFORE_TRIM:
            self._peak = connections
            self._trim(0)
