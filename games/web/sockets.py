"""A consumer that spends less on each message than Channels' own."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer


class LeanConsumer(AsyncWebsocketConsumer):
    """Channels starts a task for each message, and hops to its one sync thread to handle it.

    Here one lasting task hears the browser and one the layer. Messages still go one at a time.
    """

    stopped = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.channel_layer = scope, send, get_channel_layer()
        self.channel_name = await self.channel_layer.new_channel()
        sources, turn = (
            (receive, partial(self.channel_layer.receive, self.channel_name)),
            asyncio.Lock(),
        )
        tasks = [asyncio.create_task(self._hear(source, turn)) for source in sources]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            self.stopped = True
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _hear(self, source: Callable[[], Awaitable[Any]], turn: asyncio.Lock) -> None:
        with suppress(StopConsumer):
            while True:
                message = await source()
                async with turn:
                    await self.dispatch(message)
                del message  # or a quiet socket would hold its table's last push

    async def dispatch(self, message: dict[str, Any]) -> None:
        if not self.stopped or message["type"] == "websocket.disconnect":
            await getattr(self, get_handler_name(message))(message)

    async def stop(self, code: int | None = None) -> None:
        self.stopped = True
        await self.close(code)
