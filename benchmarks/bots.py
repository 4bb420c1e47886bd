"""Browsers without a browser: real HTTP and websockets, cheap enough to run thousands."""

import asyncio
import html
import random
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

import aiohttp

from tests.support.deltas import Expander

Form = dict[str, str]
_FRAME = re.compile(r'<div data-frame="([\w-]+)"(?: data-from="(\d+)")? data-to="(\d+)"')
_MOVE = re.compile(r'data-region="move">(.*?)(?=data-region="|\Z)', re.S)
_FORM = re.compile(r'id="offer-[^"]*" class="([^"]*)".*?<form([^>]*)>(.*?)</form>', re.S)
_FIELD = re.compile(r"<(input|textarea|button)([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
_SENTENCE = "the rain came over the hill and nobody at the ferry would say her name aloud again"
_WORDS = _SENTENCE.split()
# What ends a game, which a bot leaves alone unless it is told to finish.
_ENDING = ("endgame", "humanity", "entropy")


def client(address: str = "127.0.0.1") -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=0, local_addr=(address, 0))
    return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())


def fill(form: str, rng: random.Random, *, finish: bool = False) -> Form:
    values: Form = {}
    options: dict[str, list[str]] = {}
    for tag, raw in _FIELD.findall(form):
        field = dict(_ATTRIBUTE.findall(raw))
        name, kind, value = (
            field.get("name"),
            field.get("type"),
            html.unescape(field.get("value", "")),
        )
        if not name or "disabled" in field or (tag == "button" and value == "on"):
            continue
        if tag == "button" or kind == "radio":
            options.setdefault(name, []).append(value)
        elif kind == "checkbox":
            values[name] = "on" if "required" in field or (finish and rng.random() < 0.4) else ""
        else:
            length = 40 if tag == "textarea" else 2 if name == "name" else 6
            wanted = "required" in field or name == "road_2"
            values[name] = value or " ".join(rng.choices(_WORDS, k=length * wanted))
    for name, choices in options.items():
        safe = ["none"] if name == "edge" else [c for c in choices if c not in _ENDING]
        values[name] = "endgame" if finish and "endgame" in choices else rng.choice(safe)
    return values


class Browser:
    def __init__(self, http: aiohttp.ClientSession, base: str) -> None:
        self.http, self.base = http, base
        self.cookies: dict[str, str] = {}
        self.url = self._card = self.release = ""
        self._unread: list[Callable[[], str]] = []
        self.sequence = self.gaps = self.heard = 0
        self.entries: list[int] = []  # in the order that they first arrived
        self.heard_at = 0.0
        self.news = asyncio.Event()
        self.expander = Expander

    @property
    def headers(self) -> dict[str, str]:
        return {
            "Cookie": "; ".join(f"{k}={v}" for k, v in self.cookies.items()),
            "Origin": self.base,
        }

    async def get(self, path: str) -> str:
        async with self.http.get(self.base + path, headers=self.headers) as reply:
            reply.raise_for_status()
            self.cookies |= {name: cookie.value for name, cookie in reply.cookies.items()}
            return await reply.text()

    async def post(
        self, path: str, form: Form, base: str = "", recording: bytes = b""
    ) -> aiohttp.ClientResponse:
        base = base or self.base
        headers = self.headers | {"HX-Request": "true", "Origin": base}
        form = form | {"csrfmiddlewaretoken": self.cookies.get("csrftoken", "")}
        data = aiohttp.FormData(form)
        if recording:
            data.add_field("recording", recording, filename="voice.webm")
        async with self.http.post(
            base + path, data=data, headers=headers, allow_redirects=False
        ) as reply:
            await reply.read()
            return reply

    async def sit(self, path: str, form: Form) -> str:
        await self.get(path)
        self.url = (await self.post(path, form)).headers["Location"]
        return await self.load()

    async def load(self) -> str:
        page = await self.get(self.url)
        self.sequence = int(re.findall(r'data-sequence="(\d+)"', page)[0])
        self.entries = sorted(map(int, re.findall(r'data-entry="(\d+)"', page)))
        self._unread.append(lambda: page)
        self.release = re.findall(r"release=(\w+)", page)[0]
        return page

    async def connect(self) -> None:
        """Opens the socket, and like a page opens it again whenever it closes."""
        self.listening = asyncio.create_task(self._listen())
        self.news.clear()
        await self.news.wait()

    async def _listen(self) -> None:
        while True:
            with suppress(aiohttp.ClientError, OSError):
                url = f"{self.base}/ws{self.url}?after={self.sequence}&release={self.release}"
                async with self.http.ws_connect(url, headers=self.headers) as socket:
                    expand = self.expander("move")  # the one region that a bot reads
                    async for message in socket:
                        if message.type is aiohttp.WSMsgType.TEXT:
                            self._hear(message.data, expand)
            await asyncio.sleep(0.2)

    def _hear(self, frame: str, expand: Expander) -> None:
        self.heard += len(frame.encode())
        head = _FRAME.search(frame)
        if head and head[2] is not None:
            self.gaps += int(head[2]) != self.sequence
            self.entries += [
                n for n in map(int, re.findall(r'data-entry="(\d+)"', frame)) if n > self.sequence
            ]
            self.sequence, self.heard_at = int(head[3]), time.perf_counter()
            self._unread.append(partial(expand, frame))
        self.news.set()

    @property
    def card(self) -> str:
        """Read only when it is needed: five bots share a core, and five phones would not."""
        while self._unread:
            if card := _MOVE.search(self._unread.pop(0)()):
                self._card = card[1]
        return self._card

    async def reach(self, sequence: int) -> None:
        async with asyncio.timeout(90):
            while self.sequence < sequence:
                self.news.clear()
                await self.news.wait()

    def forms(self, *, leading: bool) -> list[str]:
        found = _FORM.findall(self.card)
        open_now = [(kind.split(), body) for kind, tag, body in found if "data-move" in tag]
        if not leading:
            return [body for _, body in open_now]
        # First what moves play on, where the first on the card would only add to the scene.
        wanted = ({"beside"}, {"lead", "awaited"}, {"awaited"}, {"lead"})
        return next(filter(None, ([b for k, b in open_now if w <= set(k)] for w in wanted)), [])

    def close(self) -> None:
        self.listening.cancel()


class Table:
    """Five browsers, playing. They avoid the endings unless `finish` is set."""

    def __init__(self, browsers: list[Browser], seed: int) -> None:
        self.browsers, self.rng, self.finish = browsers, random.Random(seed), False
        self.moves = 0

    @classmethod
    async def open(cls, http: aiohttp.ClientSession, bases: Sequence[str], seed: int) -> "Table":
        game, roles = (
            ("wanderers", ["gm", *["wanderer"] * 4])
            if seed % 2
            else ("desert-journey", ["journeyer", "guide", *["voice"] * 3])
        )
        host, *guests = browsers = [Browser(http, bases[n % len(bases)]) for n in range(5)]
        page = await host.sit(
            f"/new/{game}/", {"title": f"Table {seed}", "name": f"Host {seed}", "role": roles[0]}
        )
        links = dict(re.findall(r'data-invite="(\w+)" value="([^"]+)"', page))
        for n, (guest, role) in enumerate(zip(guests, roles[1:], strict=True)):
            await guest.sit(urlsplit(links[role]).path, {"name": f"Guest {seed}.{n}"})
        return cls(browsers, seed)

    async def connect(self) -> "Table":
        for browser in self.browsers:
            await browser.connect()
        await self.reach(max(browser.sequence for browser in self.browsers))
        return self

    async def reach(self, sequence: int) -> None:
        for browser in self.browsers:
            await browser.reach(sequence)

    @property
    def ended(self) -> bool:
        return "data-ending" in self.browsers[0].card

    def next_move(self) -> tuple[Browser, Form]:
        browser = self.rng.choice([b for b in self.browsers if "data-due" in b.card])
        form = fill(browser.forms(leading=True)[0], self.rng, finish=self.finish)
        return browser, form | {"key": self.rng.randbytes(8).hex()}

    async def move(self) -> float:
        """Seconds from sending a move until the last of the five browsers has it."""
        browser, form = self.next_move()
        self.moves += 1
        sent = time.perf_counter()
        reply = await browser.post(browser.url + "move/", form)
        if reply.status != 204:
            raise RuntimeError(f"a move was refused: {await reply.text()}")
        await self.reach(int(reply.headers["Wayside-Sequence"]))
        return max(browser.heard_at for browser in self.browsers) - sent

    def close(self) -> None:
        for browser in self.browsers:
            browser.close()
