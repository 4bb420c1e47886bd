"""Runs Django's views in a few lasting threads.

Django's own ASGI handler gives each request a new thread, so a new database connection, and
crosses between that thread and the event loop several times. That is slow, and lets a flood of
requests start threads without bound.
"""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import connection
from django.http import HttpRequest

from games.live import broadcast


def _next_chunk(chunks: Iterator[bytes]) -> bytes | None:
    return next(chunks, None)


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.shares: WeakValueDictionary[tuple[str, ...], asyncio.Semaphore] = WeakValueDictionary()
        # Moves have their own threads, so they never wait behind a long read. SQLite has one
        # writer at a time, and more threads would only fight over the interpreter.
        writers = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "moves")
        self.write = sync_to_async(self._respond, thread_sensitive=False, executor=writers)
        readers = ThreadPoolExecutor(8, "pages")
        self.read = sync_to_async(self._respond, thread_sensitive=False, executor=readers)
        self.next_chunk = sync_to_async(_next_chunk, thread_sensitive=False, executor=readers)
        # These must answer while every other thread waits for a database that hangs.
        self.files, self.health = (
            sync_to_async(
                self._respond, thread_sensitive=False, executor=ThreadPoolExecutor(1, name)
            )
            for name in ("files", "health")
        )

    def _lane(self, request: HttpRequest) -> tuple[Any, str]:
        """Which threads answer, and the name of the share that the request waits for."""
        if request.path == "/healthz":
            return self.health, "health"
        if request.path.startswith(settings.STATIC_URL):
            return self.files, "files"
        at_a_table = request.method == "POST" and request.path.startswith("/s/")
        return self.write if at_a_table else self.read, ""

    def _share(self, size: int, *who: str) -> asyncio.Semaphore:
        """A flood waits behind its own requests, so everyone else's queue stays short."""
        return self.shares.setdefault(who, asyncio.Semaphore(size))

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

    async def _stream(self, chunks: Iterator[bytes], address: str) -> AsyncIterator[bytes]:
        """Django would gather all of a plain iterator's chunks before it sent the first."""
        while True:
            async with self._share(6, "", address):
                chunk = await self.next_chunk(chunks)
            if chunk is None:
                return
            yield chunk

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, response = self.create_request(scope, body)
            if request is not None:
                respond, share = self._lane(request)
                address, cookies = (request.META.get(k, "") for k in ("REMOTE_ADDR", "HTTP_COOKIE"))
                async with (
                    broadcast.afterwards(),
                    self._share(2, share, address, cookies),
                    self._share(6, share, address),
                ):
                    response = await respond(request)
                if response.streaming:
                    response.streaming_content = self._stream(iter(response), address)
        assert response is not None
        response["Wayside-Answer"] = "yes"  # a page believes no answer without it: see answers.js
        await self.send_response(response, send)
