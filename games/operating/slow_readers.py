"""Sending to a client that reads slowly or not at all, for whom Daphne would buffer without end."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

__all__: list[str] = []

_STALLED_SECONDS = 120


class Backlog:
    """Counts what is sent to a socket between Twisted saying that it is full and that it is empty."""

    full = False
    size = 0

    def pauseProducing(self) -> None:
        self.full = True

    def resumeProducing(self) -> None:
        self.full, self.size = False, 0

    def stopProducing(self) -> None:
        pass


class _Valve:
    """Holds a long answer back while its reader is behind, so that it never piles up here."""

    def __init__(self) -> None:
        self.open = asyncio.Event()
        self.open.set()

    def pauseProducing(self) -> None:
        self.open.clear()

    def resumeProducing(self) -> None:
        self.open.set()

    stopProducing = resumeProducing


async def send_in_step(request: Any, send: Callable[[], Awaitable[None]], *, more: bool) -> None:
    """One part of an answer. It returns once the client is ready for the next."""
    if not more or request.channel is None:
        if request.producer and request.channel:
            request.unregisterProducer()
        await send()
        return
    if not request.producer:
        request.registerProducer(_Valve(), True)
    await send()
    try:
        await asyncio.wait_for(request.producer.open.wait(), _STALLED_SECONDS)
    except TimeoutError:
        request.transport.abortConnection()
        request.producer.stopProducing()
