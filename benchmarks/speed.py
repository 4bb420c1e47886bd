"""`make bench`: Wayside beside its floor, measured in turn in one run. Loopback only."""

import argparse
import asyncio
import gc
import os
import platform
import random
import resource
import runpy
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path

import aiohttp

from benchmarks import bots
from benchmarks.figures import p95, ratio, report
from benchmarks.gatherings import gatherings
from benchmarks.left_tables import left_tables
from benchmarks.logs import long_logs
from benchmarks.processes import memory
from tests.support import releases
from tests.support.deltas import Expander
from tests.support.server import Server
from tests.support.services import Postgres, Redis

ROUNDS = 5
ON_THEIR_OWN = (
    "largest",
    "neighbours",
    "storage",
    "widths",
    "phone",
)  # each sets up Django or a browser
PARTS = ("floor", "crowd", "flood", "logs", "left", "gatherings", *ON_THEIR_OWN)


class FloorTable(bots.Table):
    @classmethod
    def at(cls, http: aiohttp.ClientSession, bases: Sequence[str], number: int) -> "FloorTable":
        browsers = [bots.Browser(http, bases[n % len(bases)]) for n in range(5)]
        for browser in browsers:
            browser.url = f"/t{number}/"
        return cls(browsers, number)

    def next_move(self) -> tuple[bots.Browser, bots.Form]:
        return self.browsers[0], {"upto": str(self.browsers[0].sequence + 1)}


async def paced(tables: Sequence[bots.Table], every: float, seconds: float) -> list[float]:
    """Each table moves once in `every` seconds, from a random start, whatever the others do."""
    rng, began, took = random.Random(len(tables)), time.perf_counter(), []

    async def keep_moving(table: bots.Table, due: float) -> None:
        while due < seconds:
            await asyncio.sleep(began + due - time.perf_counter())
            took.append(await table.move())
            due += every

    await asyncio.gather(*(keep_moving(table, rng.uniform(0, every)) for table in tables))
    return took


async def saturated(tables: Sequence[bots.Table], seconds: float) -> float:
    idle, began, moves = list(tables), time.perf_counter(), 0

    async def work() -> None:
        nonlocal moves
        while time.perf_counter() - began < seconds:
            await (table := idle.pop(0)).move()
            idle.append(table)
            moves += 1

    await asyncio.gather(*(work() for _ in range(min(16, len(tables)))))
    return moves / (time.perf_counter() - began)


async def warm_up(tables: Sequence[bots.Table], most: int) -> None:
    for table in tables:
        for _ in range(table.rng.randint(most // 3, most)):
            await table.move()
    gc.collect()
    gc.freeze()  # the bots' own pauses would count against the server


async def against_the_floor(sides: Sequence[Sequence[bots.Table]], seconds: float, on: str) -> None:
    """`sides` are Wayside's tables and the floor's."""
    browsers = [browser for table in sides[0] for browser in table.browsers]
    heard, moves = sum(b.heard for b in browsers), sum(table.moves for table in sides[0])
    took = [[p95(await paced(t, len(t) / 10, seconds / 5)) for t in sides] for _ in range(ROUNDS)]
    ratio(f"Move to last browser, p95, at {len(sides[0])} tables{on}", took, "ms")
    rates = [[await saturated(t, seconds / 12) for t in sides] for _ in range(ROUNDS)]
    ratio(f"Moves a second at saturation{on}", rates, "")
    moves = sum(table.moves for table in sides[0]) - moves
    each = (sum(b.heard for b in browsers) - heard) / moves / 1000
    if not on:
        what = "Bytes on the wire for a move, five sockets together"
        report(what, f"over {moves:,} moves", f"{each:.1f} KB", "at most 8 KB", each <= 8)


async def crowd(
    http: aiohttp.ClientSession, servers: Sequence[Server], count: int, seconds: float, on: str
) -> None:
    server, urls = servers[0], [each.url for each in servers]
    tables = [await bots.Table.open(http, urls, seed) for seed in range(count)]
    few = [await table.connect() for table in tables[:2]]
    await warm_up(few, 15)

    async def by_themselves() -> list[float]:
        """One table of each game in turn, with nobody else connected."""
        return [t for table in few for t in await paced([table], 0.2, seconds / 6)]

    alone = await by_themselves()
    before = memory(server)
    pauses = Path(server.env["BENCH_PAUSES"])
    pauses.write_text("")
    sockets = 5 * (count - 2)
    if not on:
        for table in tables[2:]:
            await table.connect()
        await asyncio.sleep(seconds / 4)  # past a heartbeat
        each = (memory(server) - before) / sockets / 1000
        report(
            "Memory for each open socket",
            f"over {sockets:,} sockets",
            f"{each:.0f} KB",
            "at most 50 KB",
            each <= 50,
        )
        for table in tables[2:]:
            table.close()
        await asyncio.sleep(12)
        held = (memory(server) - before) / 10**6
        report(
            f"Memory still held after {sockets:,} sockets have closed",
            "",
            f"{held:.0f} MB",
            "at most 30 MB",
            held <= 30,
        )
    for table in tables[2:]:
        await table.connect()
    await warm_up(tables, 9)
    turns = [p95(await paced(tables, 30, seconds / 4)) for _ in range(ROUNDS)]
    lost = sum(b.gaps + (b.sequence != t.browsers[0].sequence) for t in tables for b in t.browsers)
    longest = 1000 * max(map(float, pauses.read_text().split()), default=0.001)
    for table in tables[2:]:
        table.close()
    await asyncio.sleep(seconds / 6)
    alone += await by_themselves()  # both before and after, since the machine's speed drifts
    assert not lost, f"{lost} frames were lost"
    what = f"{count:,} tables against one, p95, nothing lost{on}"
    ratio(what, [(turn, p95(alone)) for turn in turns], "ms", 1.5)
    if not on:
        what = f"Longest stop for garbage collection at {sockets:,} sockets, against a move’s p95"
        ratio(what, [(longest, turn) for turn in turns], "ms", 10)
    for table in few:
        table.close()


async def flood(http: aiohttp.ClientSession, server: Server, seconds: float) -> None:
    """One seat posts over 50 connections from another loopback address, with rate limits on."""
    quiet = await (await bots.Table.open(http, [server.url], 0)).connect()
    loud = (await bots.Table.open(http, [server.url], 2)).browsers[0]
    await warm_up([quiet], 15)
    calm = await paced([quiet], 0.2, seconds)
    until = time.perf_counter() + seconds

    async def post() -> None:
        while time.perf_counter() < until:
            await loud.post(loud.url + "say/", {"channel": "table", "text": "Again"})

    async with bots.client("127.0.0.2") as loud.http:
        flooding = asyncio.gather(*(post() for _ in range(50)))
        stormy = await paced([quiet], 0.2, seconds)
        await flooding
    a, b = p95(stormy), p95(calm)
    print(
        f"| A move, p95, while another table floods | {a:.1f} ms; in calm {b:.1f} ms | {a / b:.2f}× | none | |"
    )
    quiet.close()


async def on_a_stack(
    http: aiohttp.ClientSession, parts: Sequence[str], scale: float, folder: Path, processes: int
) -> None:
    """With a number of processes it is PostgreSQL and Redis, and with none SQLite."""
    on = (
        f", on PostgreSQL and Redis with {processes} {'process' if processes == 1 else 'processes'}"
        * bool(processes)
    )

    def serve(started: ExitStack, name: str, module: str) -> list[Server]:
        env = {
            "DJANGO_SETTINGS_MODULE": f"benchmarks.{module}",
            "BENCH_PAUSES": str(folder / "pauses"),
        }
        if processes:
            env["DATABASE_URL"] = started.enter_context(Postgres()).url
            env["REDIS_URL"] = started.enter_context(Redis()).url
        return [started.enter_context(Server(folder / name, **env)) for _ in range(processes or 1)]

    if "floor" in parts:
        with ExitStack() as started:
            ours, bare = (
                [server.url for server in serve(started, name, module)]
                for name, module in (("tables", "watched_settings"), ("floor", "floor_settings"))
            )
            seeds = range(int(200 * scale))
            tables = [await (await bots.Table.open(http, ours, n)).connect() for n in seeds]
            await warm_up(tables, 18)
            floor = [await FloorTable.at(http, bare, n).connect() for n in seeds]
            await warm_up(floor, 3)
            await against_the_floor([tables, floor], 60 * scale, on)
            for table in chain(tables, floor):
                table.close()
    if "crowd" in parts:
        with ExitStack() as started:
            servers = serve(started, "crowd", "watched_settings")
            await crowd(http, servers, int(1000 * scale), 60 * scale, on)


async def against_a_commit(
    http: aiohttp.ClientSession, commit: str, scale: float, folder: Path
) -> None:
    (folder / "then").mkdir()
    command = [releases.install(commit, folder / "then") / "wayside"]
    with Server(folder / "now") as now, Server(folder / "then/data", command=command) as then:
        sides = []
        # Each server's frames are read as its own commit's tests read them.
        as_then = runpy.run_path(str(folder / "then/source/tests/support/deltas.py"))["Expander"]
        for server, expander in ((now, Expander), (then, as_then)):
            tables = [await bots.Table.open(http, [server.url], n) for n in range(int(100 * scale))]
            for browser in (browser for table in tables for browser in table.browsers):
                browser.expander = expander
            sides.append([await table.connect() for table in tables])
            await warm_up(sides[-1], 18)
        rates = [[await saturated(side, 5 * scale) for side in sides] for _ in range(ROUNDS)]
        ratio(f"Moves a second, against {commit}", rates, "", at_least=0.8)
        for table in chain(*sides):
            table.close()


async def main(
    parts: Sequence[str], scale: float, folder: Path, processes: int = 0, against: str = ""
) -> None:
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )
    print("| Measure | Figures | Result | Target | |\n|---|---|---|---|---|")
    async with bots.client() as http:
        await on_a_stack(http, parts, scale, folder, processes)
        if "flood" in parts:
            with Server(folder / "flood", WAYSIDE_RATE_LIMITS="on") as server:
                await flood(http, server, 20 * scale)
        if "logs" in parts:
            with Server(folder / "logs") as server:
                await long_logs(http, server)
        if "left" in parts:
            with Server(folder / "left") as server:
                await left_tables(http, server, scale)
        if "gatherings" in parts:
            with Server(folder / "gatherings") as server:
                await gatherings(http, server, scale)
        if against:
            await against_a_commit(http, against, scale, folder)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        default=PARTS,
        help=", ".join(PARTS),
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="fewer tables and seconds, for a quick look"
    )
    parser.add_argument(
        "--postgres",
        type=int,
        default=0,
        metavar="PROCESSES",
        help="run floor and crowd on PostgreSQL and Redis",
    )
    parser.add_argument(
        "--against", default="", metavar="COMMIT", help="also compare with this earlier commit"
    )
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(
            main(options.parts, options.scale, Path(scratch), options.postgres, options.against)
        )
    for part in ON_THEIR_OWN:
        if part in options.parts:
            subprocess.run([sys.executable, "-m", f"benchmarks.{part}"], check=True)
