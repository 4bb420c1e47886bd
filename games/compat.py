"""What an earlier release offered to programs, and Wayside itself no longer uses.

rules/old_names.py makes each of these importable from where it was. Only released code belongs here.
"""

import gc
from collections.abc import Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.template import engines
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from games.actions import characters
from games.library import story
from games.library.exports.format import stream_json
from games.models import LogEntry, Seat
from games.queue import running
from games.queue.models import Job
from games.render import move_card
from games.render.fragments import Draw
from games.render.invites import invite_links
from games.tables import dealing
from games.tables.table import Table
from games.tables.telling import Told
from games.tables.visibility import Reader
from games.text.prose import to_text
from games.web import middleware
from rules.cards import Dealt
from rules.offers import Offer

PARSER = MarkdownIt("zero", {"breaks": True}).enable(["emphasis", "newline"])
BLOCK = " "
environment = engines["jinja2"].env  # type: ignore[attr-defined]
one_cursor = nullcontext
new_entry = LogEntry


def update(model: type[Model], changed: Mapping[str, Any], **where: str | int) -> int:
    return model._default_manager.filter(**where).update(**changed)


def draw(offers: Sequence[Offer], first: Offer | None, piece: Draw) -> str:
    return move_card.drawn(offers, first, piece)


def turn(piece: Draw, prompt: str, take_back: int, waits: str, **shown: object) -> str:
    return piece(
        "table/turn.jinja", prompt=prompt, take_back=take_back, waits=SafeString(waits), **shown
    )


def open_invites(table: Table) -> list[dict[str, Any]]:
    return list(invite_links(table)["invites"])


def reword(table: Table, old: str, new: str) -> None:
    characters.redraw(table, characters.left_behind(table))


def spent_by(table: Table, seat: Seat, values: Mapping[str, str], move_id: str) -> list[Dealt]:
    return [card for use in dealing.uses(table, seat, values) for card in use.spent(move_id)]


def to_json(reader: Reader) -> bytes:
    return b"".join(stream_json(reader))


def first(*, errands: bool, busy: Collection[str] = ()) -> Job | None:
    return running.next_due(outbound=errands, busy=busy)


def unfrozen() -> int:
    """Counted with no step of Python, in which a list could hold another thread's half-built tuple."""
    return sum(map(len, map(gc.get_objects, [None])))


@dataclass
class Chapter:
    heading: Told | None  # none for what comes before the first
    entries: list[Told] = field(default_factory=list)

    @property
    def first_words(self) -> str:
        told = (e.passage.body for e in self.entries if e.stream == "story")
        return next((to_text(body) for body in told if body), "")


def book(reader: Reader, *, talk: bool) -> dict[str, Any]:
    chapters = [Chapter(None)]
    for entry in story.told(reader, talk=talk):
        if entry.passage.style == "chapter":
            chapters.append(Chapter(entry))
        chapters[-1].entries.append(entry)
    cast = story.whole_cast(reader.table)
    return {"reader": reader, "chapters": chapters, "cast": cast, "talk": talk}


class Gate:
    """Several of today's middlewares as one."""

    def __init__(self, get_response: middleware.Respond) -> None:
        self._outage = middleware.DatabaseOutage(get_response)
        self._limits = middleware.Limits(middleware.readable_input(self._outage))
        inner = middleware.player_cookie(middleware.browser_language(self._limits))
        self._all = middleware.request_log(middleware.privacy_headers(inner))

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self._all(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = self._limits.process_exception(request, error)
        return refusal or self._outage.process_exception(request, error)
