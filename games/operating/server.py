"""Daphne, with the two limits that it lacks: on request bodies, and on clients that don't read.

It leans on what their docs don't promise, so pyproject.toml bounds Twisted, Daphne and Autobahn:
Daphne's `WebRequest` and two checkers, and Autobahn's payload limit.
"""

from functools import partial
from typing import Any

from daphne.server import Server  # first: it installs the reactor that the rest will use

from daphne import http_protocol  # isort: skip
from twisted.internet import reactor  # isort: skip

from games.operating import bodies, slow_readers  # isort: skip
from games.operating.large_requests import LimitedRequest  # isort: skip
from games.operating.memory import TEND_EVERY_SECONDS, Memory  # isort: skip
from games.queue import worker  # isort: skip

MOST_UNSENT_BYTES = 2 * 2**20
clock: Any = reactor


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

    def listen_error(self, failure: Any) -> None:
        self.failure = str(getattr(failure.value, "socketError", failure.value))
        self.stop()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message["type"] == "http.response.body":
            send = partial(super().handle_reply, protocol, message)
            await slow_readers.send_in_step(protocol, send, more=message.get("more_body", False))
        elif message["type"] != "websocket.send":
            await super().handle_reply(protocol, message)
        elif protocol.state == protocol.STATE_OPEN:
            transport, details = protocol.transport, self.connections.get(protocol, {})
            if "backlog" not in details:
                transport.unregisterProducer()  # the HTTP channel that the socket began as
                transport.registerProducer(
                    details.setdefault("backlog", slow_readers.Backlog()), True
                )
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
