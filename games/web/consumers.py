"""A table's socket. It forwards ready HTML, and goes to the database only to catch up."""

import asyncio
import time
from typing import Any
from urllib.parse import parse_qs

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import Error as DatabaseError
from django.http import Http404
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host

from games.live import broadcast, heartbeat, presence
from games.live.feed import Feed
from games.render import frames, restores, upgrades
from games.render.stamps import Stamp
from games.support import outages
from games.support.cache import off_loop
from games.support.failures import best_effort
from games.support.numbers import whole
from games.tables.visibility import Reader
from games.web import cookies, origins, rates
from games.web.sockets import LeanConsumer

NO_LONGER_SEATED = 4403  # the one code on which a page does not reconnect
TOO_FAST = 4429
TRY_AGAIN = 4503
MOST_MESSAGES = 40  # in ten seconds; a page sends four


def same_site(headers: dict[bytes, bytes]) -> bool:
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    if settings.PUBLIC_URL and origin == settings.PUBLIC_URL:
        return True
    known = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return known and origin in (f"http://{host}", f"https://{host}")


class TableConsumer(LeanConsumer):
    session = ""
    seat: int | None = None
    hidden = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:  # also after an error, when Channels would not call disconnect()
            if self.session:
                await heartbeat.leave(self)
                with best_effort("leaving a group"):
                    group = broadcast.group(self.session)
                    await self.channel_layer.group_discard(group, self.channel_name)

    async def connect(self) -> None:
        headers = dict(self.scope["headers"])
        jar = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
        self.cookie = jar.get(cookies.COOKIE, "")
        self.busy = asyncio.Lock()
        self.heard = (0.0, 0)
        try:
            if not same_site(headers):
                raise PermissionDenied
            address = (self.scope.get("client") or [""])[0]
            await off_loop(rates.count_browser, "connections", address, self.cookie)
            reader = await outages.read(self._admit)
        except (PermissionDenied, Http404, rates.TooFast, DatabaseError):
            await self.stop()
            return
        origin = origins.link_origin(headers[b"origin"].decode("latin-1"))
        csrf = jar.get(settings.CSRF_COOKIE_NAME, "")
        stamp = Stamp(reader.url, csrf, origin, origins.is_local(origin), reader.session.language)
        self.session, self.seat = reader.session.id, reader.seat.number if reader.seat else None
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        self.sequence = whole(query.get("after", [""])[0], reader.session.sequence)
        self.seen = query.get("seen", [""])[0]
        release = query.get("release", [""])[0]
        self.feed = Feed(stamp, deltas=bool(release))
        browser = headers.get(b"user-agent", b"").decode("latin-1")
        if reload := upgrades.reload_for(release, browser, self.sequence):
            await self.accept()
            await self.send(reload)
            await self.stop(TRY_AGAIN)
            return
        # Join first, then catch up: that way nothing falls between the two.
        await self.channel_layer.group_add(broadcast.group(self.session), self.channel_name)
        await self.accept()
        await self.catch_up()
        if not self.stopped:
            await heartbeat.join(self)

    def _admit(self) -> Reader:
        reader = Reader.admit(cookies.player_with(self.cookie), **self.scope["url_route"]["kwargs"])
        self.view_key, self.seats = reader.view_key, [seat.number for seat in reader.table.seats]
        return reader

    def _missed(self) -> tuple[int, str]:
        reader = self._admit()
        return reader.session.sequence, restores.missed(reader, self.sequence, self.seen)

    async def catch_up(self) -> None:
        try:
            self.sequence, html = await outages.read(self._missed)
        except (PermissionDenied, Http404):
            await self.stop(NO_LONGER_SEATED)
        except DatabaseError:
            await self.stop(TRY_AGAIN)
        else:
            self.seen = ""  # from here on, this socket knows what the page shows
            if html:
                await self.send(self.feed.catch_up(html))

    async def beat(self, sequence: int | None, here: list[int]) -> None:
        async with self.busy:
            if self.stopped:
                return
            # The layer forgets a member after a day, or after a message lies unread.
            await self.channel_layer.group_add(broadcast.group(self.session), self.channel_name)
            if self.hidden:
                await self._hide()
            if sequence is None or sequence > self.sequence:
                await self.catch_up()
            if not self.stopped:
                await self.send(frames.beat(self.sequence, here if self.seat else ()))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        since, count = (
            self.heard if time.monotonic() - self.heard[0] < 10 else (time.monotonic(), 0)
        )
        self.heard = since, count + 1
        if count >= MOST_MESSAGES:
            await self.stop(TOO_FAST)
        elif text_data == "ping":
            await heartbeat.beat([self])
        elif text_data in ("hidden", "shown"):
            self.hidden = text_data == "hidden"
            await self._hide()
        elif text_data in ("writing", "speaking") and self.seat:
            who = {"seat": self.seat, "aloud": text_data == "speaking"}
            await broadcast.send(self.session, {"type": "table.writing", **who})

    async def _hide(self) -> None:
        await off_loop(lambda: presence.hide(self.channel_name, hidden=self.hidden))

    # From the channel layer

    async def table_changed(self, message: dict[str, Any]) -> None:
        async with self.busy:
            view = message["views"].get(self.view_key)
            if message["upto"] <= self.sequence:
                return
            if view is None or message["after"] != self.sequence:
                await self.catch_up()
                return
            parts = {name: message["pieces"][index] for name, index in view.items()}
            self.sequence, self.seats = message["upto"], message["seats"]
            await self.send(self.feed.push(message["after"], self.sequence, parts))

    async def table_recheck(self, message: dict[str, Any]) -> None:
        async with self.busy:
            await self.catch_up()

    async def table_presence(self, message: dict[str, Any]) -> None:
        if self.seat:
            await self.send(frames.beat(self.sequence, message["here"]))

    async def table_writing(self, message: dict[str, Any]) -> None:
        if self.seat and self.seat != message["seat"]:
            await self.send(frames.writing(message["seat"], aloud=message.get("aloud", False)))


class NoSuchSocket(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()
