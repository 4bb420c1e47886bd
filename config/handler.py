"""Runs Django's views in a few lasting threads, which games/web/lanes.py shares out.

Django's own ASGI handler gives each request a new thread, so a new database connection, and
crosses between that thread and the event loop several times. That is slow, and lets a flood of
requests start threads without bound.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest

from games.heavy import children
from games.live import broadcast
from games.operating import bodies
from games.web import lanes

T = TypeVar("T")


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = {lane: ThreadPoolExecutor(lane.threads, lane.name) for lane in lanes.ALL}
        self.shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def _share(self, size: int, *who: Hashable) -> asyncio.Semaphore:
        return self.shares.setdefault(who, asyncio.Semaphore(size))

    async def _in_lane(
        self, lane: lanes.Lane, request: HttpRequest, function: Callable[..., T], *args: Any
    ) -> T:
        """Waits behind the other requests of this browser, address and table, then for a thread."""
        address, cookies = (request.META.get(k, "") for k in ("REMOTE_ADDR", "HTTP_COOKIE"))
        table = lanes.table_of(request)
        async with (
            self._share(lane.for_a_browser, lane, address, cookies),
            self._share(lane.for_an_address, lane, address),
            self._share(lane.for_a_table, lane, table) if table else nullcontext(),
        ):
            threads = self._threads[lane]
            return await sync_to_async(function, thread_sensitive=False, executor=threads)(*args)

    def _respond(self, request: HttpRequest) -> Any:
        signals.request_started.send(sender=type(self))
        response = self.get_response(request)
        vars(request).pop("htmx", None)  # it points back, which would leave both to the collector
        if response.streaming:
            # A view that streams has made all its queries, so this thread's connection can go.
            signals.request_finished.send(sender=type(self))
        else:
            response.close()
        return response

    async def _stream(self, request: HttpRequest, chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
        """Django would gather all of a plain iterator's chunks before it sent the first."""
        while True:
            chunk = await self._in_lane(lanes.LONG_READS, request, next, chunks, None)
            if chunk is None:
                return
            yield chunk

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = scope.get(bodies.FILE) or await self.read_body(receive)
        except RequestAborted:
            return
        children.serving.set(True)
        with body:
            request, response = self.create_request(scope, body)
            if request is not None:
                lane = lanes.of(request)
                async with broadcast.afterwards():
                    response = await self._in_lane(lane, request, self._respond, request)
                if response.streaming:
                    response.streaming_content = self._stream(request, iter(response))
        assert response is not None
        response["Wayside-Answer"] = "yes"  # a page believes no answer without it: see answers.js
        await self.send_response(response, send)
