import asyncio

import pytest
from channels.layers import get_channel_layer

from games.web.sockets import LeanConsumer


class Slow(LeanConsumer):
    def __init__(self):
        super().__init__()
        self.steps = []

    async def connect(self):
        await get_channel_layer().send(self.channel_name, {"type": self.scope["then"]})
        await asyncio.sleep(0.01)
        self.steps.append("connected")

    async def table_news(self, message):
        self.steps.append("news")
        await self.scope["inbox"].put({"type": "websocket.disconnect", "code": 1000})
        await asyncio.sleep(0.01)
        self.steps.append("news told")

    async def table_fault(self, message):
        raise ZeroDivisionError

    async def disconnect(self, code):
        self.steps.append("left")


async def run(consumer, then):
    inbox = asyncio.Queue()
    inbox.put_nowait({"type": "websocket.connect"})
    try:
        async with asyncio.timeout(5):
            await consumer({"then": then, "inbox": inbox}, inbox.get, None)
    finally:
        assert asyncio.all_tasks() == {asyncio.current_task()}


def test_the_browser_and_the_layer_are_heard_one_message_at_a_time():
    consumer = Slow()
    asyncio.run(run(consumer, "table.news"))
    assert consumer.steps == ["connected", "news", "news told", "left"]


def test_a_fault_in_a_handler_ends_the_consumer_and_leaves_no_task():
    consumer = Slow()
    with pytest.raises(ZeroDivisionError):
        asyncio.run(run(consumer, "table.fault"))
    assert consumer.stopped
