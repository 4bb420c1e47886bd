"""Daphne's request, with the limit on its body that Daphne lacks.

It leans on what Twisted's docs don't promise: `_path`, `dataReceived` and `requests` of a channel.
"""

import io
import logging
from typing import Any

import daphne.server  # noqa: F401 - first: it installs the reactor that the rest will use

from daphne import http_protocol  # isort: skip
from django.conf import settings  # isort: skip
from twisted.internet import reactor  # isort: skip

from games.operating import bodies  # isort: skip

__all__: list[str] = []

_LINGER_SECONDS = 5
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
