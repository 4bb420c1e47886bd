"""The one child process that holds the model. It starts when it is asked, and leaves when idle."""

import multiprocessing
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any, TypeVar

from pebble import ProcessPool

from games.queue.tasks import Later
from games.speech import in_child

__all__: list[str] = []

T = TypeVar("T")

IDLE_SECONDS = 300


class Child:
    def __init__(self, idle_seconds: float = IDLE_SECONDS) -> None:
        self._idle_seconds = idle_seconds
        self._turn = threading.Lock()
        self._pool: ProcessPool | None = None
        self._timer = threading.Timer(0, self._leave)
        self._stopped: Future[Any] = Future()

    def ask(self, function: Callable[..., T], *args: Any, seconds: float | None = None) -> T:
        """Raises ProcessExpired if the child is killed, and TimeoutError after so many seconds."""
        with self._turn:
            if self._stopped.done():
                raise Later
            if multiprocessing.current_process().daemon:
                raise in_child.ModelFailed("this ASGI server lets its workers start no process")
            self._timer.cancel()
            if not (self._pool and self._pool.active):
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPool(1, initializer=in_child.start, context=context)
            answer: Future[T] = self._pool.schedule(function, list(args), timeout=seconds)
            wait([answer, self._stopped], return_when=FIRST_COMPLETED)
            self._timer = threading.Timer(self._idle_seconds, self._leave)
            self._timer.daemon = True
            self._timer.start()
            if not answer.done():
                raise Later
            return answer.result()

    def _leave(self) -> None:
        with self._turn:
            if self._pool:
                self._pool.stop()
                self._pool.join()
                self._pool = None

    def stop(self) -> None:
        """So that the server need not wait for a download, or a piece, before it can end."""
        if not self._stopped.done():
            self._stopped.set_result(None)
        self._leave()
