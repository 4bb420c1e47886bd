"""What a gathering's tables cost the organiser's page and the board, and what those cost a move."""

import asyncio
import itertools
import re
import statistics
import time
from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

import aiohttp

from benchmarks import bots
from benchmarks.figures import ratio
from benchmarks.logs import timed
from benchmarks.processes import processor_seconds
from tests.support.server import Server

TURNS = 5
MOVES_A_SECOND = 20  # in the whole room


def _address(page: str, attribute: str) -> str:
    [tag] = re.findall(rf"<(?:a|input) [^>]*{attribute}[ >][^>]*", page)
    return str(urlsplit(re.findall(r'(?:href|value)="([^"]+)"', tag)[0]).path)


class Room:
    """Tables of four bots at Desert Journey, who all come from one address."""

    def __init__(self, http: aiohttp.ClientSession, base: str) -> None:
        self.organiser, self.projector = bots.Browser(http, base), bots.Browser(http, base)
        self.tables: list[bots.Table] = []
        self.board = self.shown = self.code = ""

    async def open(self, tables: int) -> "Room":
        organiser = self.organiser
        await organiser.get("/new/gathering/")
        opened = await organiser.post("/new/gathering/", {"game": "desert-journey"})
        organiser.url = opened.headers["Location"]
        page = await organiser.get(organiser.url)
        self.board = _address(page, "data-board")
        self.code = re.findall(r"data-short-code[^>]*>([^<]+)", page)[0]
        guests = [bots.Browser(organiser.http, organiser.base) for _ in range(4 * tables)]
        await asyncio.gather(*itertools.starmap(self._arrive, enumerate(guests)))
        seated = await organiser.post(organiser.url, {"tool": "begin_round", "stage": "1.0"})
        assert seated.status == 302, await seated.text()
        await asyncio.gather(*map(self._sit, guests))
        by_table = itertools.groupby(sorted(guests, key=lambda g: g.url), lambda g: g.url[:20])
        self.tables = [bots.Table(list(some), n) for n, (_table, some) in enumerate(by_table)]
        await asyncio.gather(*(table.connect() for table in self.tables))
        return self

    async def _arrive(self, number: int, guest: bots.Browser) -> None:
        await guest.get("/code/")
        page = await guest.get(f"/code/?code={self.code}")
        link = re.findall(r'action="([^"]+)" data-join', page)[0]
        joined = await guest.post(link, {"name": f"Guest {number}", "role": "guide"})
        assert joined.status == 302, await joined.text()
        guest.url = joined.headers["Location"]
        await guest.get(guest.url)

    async def _sit(self, guest: bots.Browser) -> None:
        guest.url = _address(await guest.get(guest.url), "data-my-table")
        await guest.load()

    async def move_everywhere(self) -> None:
        await asyncio.gather(*(table.move() for table in self.tables))

    async def _poll(self, browser: bots.Browser, path: str) -> str:
        headers = browser.headers | {"HX-Request": "true"}
        async with browser.http.get(browser.base + path, headers=headers) as reply:
            reply.raise_for_status()
            return await reply.text()

    async def poll_page(self) -> str:
        page = await self._poll(self.organiser, self.organiser.url)
        assert page.count("data-table=") == len(self.tables)
        return page

    async def poll_board(self) -> str:
        board = await self._poll(self.projector, f"{self.board}?shown={self.shown}")
        self.shown = next(iter(re.findall(r'data-board-version="([^"]+)"', board)), self.shown)
        return board

    async def watch(self) -> None:
        """Keeps both open. Each asks as often as its own HTML says."""

        async def keep_asking(poll: Callable[[], Awaitable[str]]) -> None:
            seconds = 1
            while True:
                seconds = int(
                    next(iter(re.findall(r'data-seconds="(\d+)"', await poll())), seconds)
                )
                await asyncio.sleep(seconds)

        await asyncio.gather(keep_asking(self.poll_page), keep_asking(self.poll_board))

    def close(self) -> None:
        for table in self.tables:
            table.close()


async def _for_each_table(room: Room) -> tuple[float, float]:
    """At their worst: every table has moved since they were last drawn."""
    await room.move_everywhere()
    page, board = await timed(room.poll_page), await timed(room.poll_board)
    return 1000 * page / len(room.tables), 1000 * board / len(room.tables)


async def _moves(
    server: Server, room: Room, seconds: float, *, watched: bool
) -> tuple[float, float]:
    """A move's mean wait, and the server's processor time for each move, with that of the polls."""
    watching = asyncio.create_task(room.watch() if watched else asyncio.sleep(0))
    began, before, took = time.perf_counter(), processor_seconds(server), []
    for number in range(int(seconds * MOVES_A_SECOND)):
        await asyncio.sleep(began + number / MOVES_A_SECOND - time.perf_counter())
        took.append(await room.tables[number % len(room.tables)].move())
    if watching.done():
        watching.result()
    watching.cancel()
    return 1000 * statistics.mean(took), 1000 * (processor_seconds(server) - before) / len(took)


async def gatherings(http: aiohttp.ClientSession, server: Server, scale: float) -> None:
    many = max(int(40 * scale), 4)
    large, small = [await Room(http, server.url).open(tables) for tables in (many, 4)]
    for _ in range(8):  # past the sheets, and into the story
        await _for_each_table(large)
        await _for_each_table(small)
    costs = [(await _for_each_table(large), await _for_each_table(small)) for _ in range(TURNS)]
    for n, what in enumerate(("The organiser’s page", "The board")):
        turns = [(at_many[n], at_few[n]) for at_many, at_few in costs]
        ratio(f"{what}, for each table, at {many} tables against 4", turns, "ms", 2)
    moves = [
        [await _moves(server, large, 10 * scale, watched=watched) for watched in (True, False)]
        for _ in range(TURNS)
    ]
    for n, what in enumerate(("A move’s mean wait", "Processor time for each move")):
        turns = [(watched[n], alone[n]) for watched, alone in moves]
        ratio(f"{what} at {many} tables, with both open against neither", turns, "ms", 1.3)
    large.close()
    small.close()
