"""A whole room behind one address, with the limits on."""

import asyncio
import re

import pytest

from benchmarks import bots
from benchmarks.gatherings import Room
from tests.support.server import Server


async def a_night(server):
    async with bots.client() as http:
        room = await Room(http, server.url).open(15)  # all sixty type the code at once
        watching = asyncio.create_task(room.watch())
        for _move in range(10):
            await room.move_everywhere()
        assert not watching.done()
        watching.cancel()
        room.close()
        return room.tables


@pytest.mark.slow
def test_sixty_guests_join_at_once_and_play_with_no_refusal(tmp_path):
    with Server(tmp_path / "data", WAYSIDE_RATE_LIMITS="on") as server:
        tables = asyncio.run(a_night(server))
    assert [(len(table.browsers), table.moves) for table in tables] == [(4, 10)] * 15
    assert not re.search(r" [45]\d\d \d+ ms| WARNING | ERROR ", server.log)
