"""Daphne, with the two limits that it lacks: on request bodies, and on clients that don't read.

It leans on what their docs don't promise, so pyproject.toml bounds all three: Twisted's `_path`,
`dataReceived` and `requests` of a channel, Daphne's `WebRequest` and two checkers, and Autobahn's
payload limit.
"""

import asyncio
import io
import logging
from typing import Any

from daphne.server import Server  # first: it installs the reactor that the rest will use

from daphne import http_protocol  # isort: skip
from django.conf import settings  # isort: skip
from twisted.internet import reactor  # isort: skip

from games.operating import bodies  # isort: skip
from games.operating.memory import TEND_EVERY_SECONDS, Memory  # isort: skip
from games.queue import worker  # isort: skip

MOST_UNSENT_BYTES = 2 * 2**20
_LINGER_SECONDS = 5
_STALLED_SECONDS = 120
_START_BYTES, _WAIT_FOR_WORDS_SECONDS = 2**16, 0.5
clock: Any = reactor


class LimitedRequest(http_protocol.WebRequest):
    """Refuses a large body from its headers, or as soon as its chunks pass the limit."""

    received = 0
    body: Any = None  # a large one, as Twisted's temporary file
    refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted would parse each one first, on the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)
        self._start = bytearray()  # of the body, so that a refusal can give typed words back

    @property
    def _content_type(self) -> str:
        return self.requestHeaders.getRawHeaders(b"content-type", [b""])[0].decode("latin-1")

    def _over_limit(self, size: int) -> bool:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self.refused:
            channel: Any = self.channel
            path = channel._path.partition(b"?")[0].removeprefix(settings.BASE_PATH.encode())
            limit = bodies.limit_at(path, self._content_type)
            if size > limit.most:
                self._refuse(channel, limit)
        return self.refused

    def _refuse(self, channel: Any, limit: bodies.Limit) -> None:
        self.refused = True
        logging.getLogger("wayside").info("refused a body of more than %d bytes", limit.most)
        self.requestHeaders.removeHeader(b"expect")  # or Twisted would ask for the body
        transport, start = channel.transport, self._start

        def answer() -> None:
            page = bodies.refusal(limit, self._content_type, bytes(start))
            transport.write(
                b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/html; charset=utf-8\r\n"
                b"Wayside-Answer: yes\r\nConnection: close\r\n"
                b"Content-Length: %d\r\n\r\n%s" % (len(page), page)
            )

        # Most clients read the answer only once they have sent everything, so let the rest
        # run into the sand for a moment. Hanging up at once would show them a reset instead.
        channel.dataReceived = self._keep_start
        clock.callLater(_LINGER_SECONDS, transport.abortConnection)
        if limit.has_words:
            clock.callLater(_WAIT_FOR_WORDS_SECONDS, answer)
        else:
            answer()

    def _keep_start(self, data: bytes) -> None:
        self._start += data[: _START_BYTES - len(self._start)]

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0 if self._over_limit(length or 0) else length)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._keep_start(data)
        if not self._over_limit(self.received):
            super().handleContentChunk(data)

    def process(self) -> Any:
        if self.received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            # Daphne would read all of it into a queue. The handler takes the file instead.
            self.body, self.content = self.content, io.BytesIO()
            self.body.seek(0)
        return super().process()

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if not self.refused:
            channel: Any = self.channel
            super().requestReceived(command, path, version)
            if self.transport is None and self in channel.requests:
                channel.requests.remove(self)  # it has become a socket, and would stay in a cycle


class _Backlog:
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


class LimitedServer(Server):
    failure = ""
    _checks = 0
    _unchecked: list[Any] = []

    def run(self) -> None:
        # Daphne's factory looks this name up for each connection, and offers no other way in.
        http_protocol.WebRequest = LimitedRequest  # type: ignore[misc]
        clock.callLater(0, worker.start_once)
        clock.addSystemEventTrigger("before", "shutdown", worker.stop)
        self._memory = Memory()
        clock.callLater(0, self._tend_memory)
        super().run()

    def _tend_memory(self) -> None:
        clock.callLater(TEND_EVERY_SECONDS, self._tend_memory)
        self._memory.tend(len(self.connections))

    def protocol_connected(self, protocol: Any) -> None:
        super().protocol_connected(protocol)
        if hasattr(protocol, "is_closed"):  # its result would be the protocol itself: a cycle
            protocol.is_closed.addCallback(lambda _: None)

    # Daphne walks every connection each second or two, and pings all that are due in one go.
    # With thousands of sockets that stalls play, so the one is rarer and the other spread out.

    def application_checker(self) -> None:
        self._checks += 1
        if self._checks % (1 + len(self.connections) // 1000):
            clock.callLater(1, self.application_checker)
        else:
            super().application_checker()

    def timeout_checker(self) -> None:
        self._unchecked = self._unchecked or list(self.connections)
        share = 1 + len(self.connections) // 250
        # Closed ones don't count against the share, or this list would keep them alive.
        while share and self._unchecked:
            if (protocol := self._unchecked.pop()) in self.connections:
                protocol.check_timeouts()
                share -= 1
        clock.callLater(0.04, self.timeout_checker)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if body := getattr(protocol, "body", None):
            scope[bodies.FILE] = body
        return super().create_application(protocol, scope)

    async def _send_in_step(self, request: Any, message: dict[str, Any]) -> None:
        if not message.get("more_body") or request.channel is None:
            if request.producer and request.channel:
                request.unregisterProducer()
            await super().handle_reply(request, message)
            return
        if not request.producer:
            request.registerProducer(_Valve(), True)
        await super().handle_reply(request, message)
        try:
            await asyncio.wait_for(request.producer.open.wait(), _STALLED_SECONDS)
        except TimeoutError:
            request.transport.abortConnection()
            request.producer.stopProducing()

    def listen_error(self, failure: Any) -> None:
        self.failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "http.response.body":
            await self._send_in_step(protocol, message)
        elif message["type"] != "websocket.send":
            await super().handle_reply(protocol, message)
        elif protocol.state == protocol.STATE_OPEN:
            transport, details = protocol.transport, self.connections.get(protocol, {})
            if "backlog" not in details:
                transport.unregisterProducer()  # the HTTP channel that the socket began as
                transport.registerProducer(details.setdefault("backlog", _Backlog()), True)
            backlog = details["backlog"]
            if backlog.size > MOST_UNSENT_BYTES:
                transport.abortConnection()  # it will catch up by sequence when it is back
                return
            if backlog.full:
                backlog.size += len(message.get("bytes") or message["text"].encode())
            # Autobahn would hold what we send to the limit that is meant for what we receive.
            protocol.maxMessagePayloadSize = 0
            try:
                protocol.handle_reply(message)
            finally:
                protocol.maxMessagePayloadSize = self.websocket_max_message_size
