"""The consumer, driven in this process from ordinary test code."""

import asyncio
import inspect
from functools import wraps

from asgiref.sync import ThreadSensitiveContext, async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator

from config.asgi import application


def on_a_loop(test):
    """Give a test a running event loop, as the server has, while the test itself stays synchronous."""

    @wraps(test)
    def run(*args, **kwargs):
        async def main():
            try:
                await sync_to_async(test)(*args, **kwargs)
            finally:
                while Socket.opened:
                    await Socket.opened.pop().leave()

        async_to_sync(main)()

    run.__signature__ = inspect.signature(test)
    return run


async def in_its_own_thread(*args):
    # The test occupies the main thread, where the consumer's queries would otherwise queue.
    async with ThreadSensitiveContext():
        await application(*args)


class Socket:
    opened = []

    def __init__(self, guest, url=None, after=None, origin="http://localhost"):
        cookies = "; ".join(f"{name}={c.value}" for name, c in guest.client.cookies.items())
        headers = {"host": "localhost", "cookie": cookies} | ({"origin": origin} if origin else {})
        self.scope = {
            "type": "websocket",
            "path": f"/ws{url or guest.url}",
            "query_string": b"" if after is None else f"after={after}".encode(),
            "headers": [(name.encode(), value.encode()) for name, value in headers.items()],
            "client": ("127.0.0.1", 1),
        }
        self.code = None
        self.accepted = async_to_sync(self._connect)()
        self.greeting = self.drain() if self.accepted else ""

    async def _connect(self):
        self.link = ApplicationCommunicator(in_its_own_thread, self.scope)
        Socket.opened.append(self)
        await self.link.send_input({"type": "websocket.connect"})
        return (await self.link.receive_output(10))["type"] == "websocket.accept"

    def send(self, text):
        async_to_sync(self.link.send_input)({"type": "websocket.receive", "text": text})

    async def _drain(self):
        frames = []
        while not await self.link.receive_nothing(0.15):
            message = await self.link.receive_output()
            self.code = message.get("code", self.code)
            frames.append(message.get("text", ""))
        return "".join(frames)

    def drain(self):
        """Everything sent since the last call."""
        return async_to_sync(self._drain)()

    async def leave(self):
        if not self.link.future.done():
            await self.link.send_input({"type": "websocket.disconnect", "code": 1001})
            await asyncio.wait_for(self.link.future, 10)

    def close(self):
        async_to_sync(self.leave)()
