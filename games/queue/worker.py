"""Works the queue beside the server, in threads of its own.

It lives on the server's event loop because pushes to open pages must leave from there.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import TypeVar

from channels.db import database_sync_to_async
from django.dispatch import Signal
from django.utils import timezone

from games.live import broadcast
from games.queue import running, tasks
from games.queue.models import Job
from games.support.failures import best_effort

__all__ = ["POLL_SECONDS", "Worker"]

T = TypeVar("T")

POLL_SECONDS = 1  # for jobs that another process wrote and did not live to do
MOST_OUTBOUND = 16  # at once
_OVERDUE = timedelta(seconds=10)

started, stopping = Signal(), Signal()  # for a task that has something of its own to start or end


class Worker:
    def __init__(self) -> None:
        self._at_tables = ThreadPoolExecutor(1, "tasks")
        self._outside = ThreadPoolExecutor(MOST_OUTBOUND + 1, "outbound")
        self._wake_ups = {False: asyncio.Event(), True: asyncio.Event()}
        self._lanes: list[asyncio.Task[None]] = []
        self._out: dict[asyncio.Task[None], Job] = {}

    def start(self) -> None:
        loop = asyncio.get_running_loop()
        for outbound, wake_up in self._wake_ups.items():
            tasks.WAKE_WORKER[outbound] = partial(loop.call_soon_threadsafe, wake_up.set)
        self._lanes = [
            loop.create_task(self._keep_on(self._next_at_table, self._wake_ups[False])),
            loop.create_task(self._keep_on(self._next_outbound, self._wake_ups[True])),
        ]

    @property
    def is_working(self) -> bool:
        return bool(self._lanes) and not any(lane.done() for lane in self._lanes)

    def stop(self) -> None:
        """A job that has begun is finished by its thread before the process ends."""
        tasks.WAKE_WORKER.clear()
        for task in (*self._lanes, *self._out):
            task.cancel()

    @staticmethod
    async def _keep_on(step: Callable[[], Awaitable[float]], wake_up: asyncio.Event) -> None:
        while True:
            wake_up.clear()
            rest: float = POLL_SECONDS
            with best_effort("working the queue"):
                rest = await step()
            with suppress(TimeoutError):
                async with asyncio.timeout(rest):
                    await wake_up.wait()

    async def _next_at_table(self) -> float:
        job = await _in(self._at_tables, lambda: running.next_due(outbound=False))
        if job is None or _rest(job):
            return _rest(job)
        async with broadcast.afterwards():
            await _in(self._at_tables, lambda: running.do_at_table(job))
        return 0

    async def _next_outbound(self) -> float:
        if len(self._out) >= MOST_OUTBOUND:
            return POLL_SECONDS
        busy = [job.line for job in self._out.values() if job.line]
        job = await _in(self._outside, lambda: running.next_due(outbound=True, busy=busy))
        if job is None or _rest(job):
            return _rest(job)
        if await _in(self._outside, lambda: running.lease(job)):
            task = asyncio.create_task(self._go_out(job))
            self._out[task] = job
            task.add_done_callback(self._come_back)
        return 0

    async def _go_out(self, job: Job) -> None:
        with best_effort("finishing an outbound job"):
            async with broadcast.afterwards():
                await _in(self._outside, lambda: running.do_outbound(job))

    def _come_back(self, task: asyncio.Task[None]) -> None:
        del self._out[task]
        self._wake_ups[True].set()


_own: list[Worker] = []  # this process's, once it has started


def start_once() -> None:
    """Call this on the server's event loop. After `stop`, it starts nothing."""
    if not _own:
        _own.append(Worker())
        _own[0].start()
        started.send(Worker)


def stop() -> None:
    for worker in _own:
        worker.stop()
        stopping.send(Worker)


def is_neglected() -> bool:
    """Whether this process has no worker, and no other process does the jobs that are due."""
    if any(worker.is_working for worker in _own):
        return False
    jobs = (running.next_due(outbound=outbound) for outbound in (False, True))
    return any(job and job.run_at < timezone.now() - _OVERDUE for job in jobs)


async def _in(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    done: T = await database_sync_to_async(work, thread_sensitive=False, executor=threads)()
    return done


def _rest(job: Job | None) -> float:
    """Seconds until the queue is worth another look: none, if this job is due."""
    until = (job.run_at - timezone.now()).total_seconds() if job else POLL_SECONDS
    return min(max(until, 0), POLL_SECONDS)
