"""Boards: a gathering's for a projector, and one table's for a television.

A board asks every few seconds whether anything has changed, so that no move waits for one.
"""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from hashlib import blake2s
from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.gatherings import progress
from games.gatherings.models import Gathering
from games.heavy.once import once
from games.render import boards
from games.support.failures import best_effort
from games.support.numbers import whole
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import speak, speaking
from games.views.common import for_reader, wants_fragment
from games.web import origins
from rules.messages import _

__all__: list[str] = []

GRIDS = (2, 4, 6, 9, 12, 16, 24, 40)  # how many tables each layout of board.css holds


class _Listed(NamedTuple):
    id: str
    number: int
    sequence: int
    updated: datetime  # tells a restored session apart


def _answer(
    request: HttpRequest, template: str, version: object, context: Callable[[], dict[str, Any]]
) -> HttpResponse:
    """The page, its board alone, or nothing if the page shows this version already."""
    digest = blake2s(ascii(version).encode(), digest_size=8).hexdigest()
    polled = wants_fragment(request)
    if polled and request.GET.get("shown") == digest:
        return HttpResponse(status=204)
    layout = "board/shown.html" if polled else "board/page.html"
    return render(request, template, {**context(), "version": digest, "layout": layout})


@for_reader
def of_table(request: HttpRequest, reader: Reader) -> HttpResponse:
    return _answer(
        request,
        "board/table.html",
        reader.version,
        lambda: {"title": reader.table.title, "large": boards.large(reader.table), "seconds": 1},
    )


def _large(table: Table) -> str:
    return boards.large(table, wordless=table.session.off_board)


def _drawn(listed: _Listed, draw: Callable[[Table], str]) -> str:
    """Once for each change. A table that is damaged or just deleted leaves the others on show."""

    def afresh() -> bytes:
        table = Table.load(listed.id)
        with speaking(table.session.locale):
            return draw(table).encode()

    with best_effort("drawing a table for its board"), suppress(Http404):
        return SafeString(once((listed, draw), afresh).decode())
    return ""


@require_safe
def of_gathering(request: HttpRequest, token: str) -> HttpResponse:
    gathering = Gathering.objects.filter(board=token).first()
    if gathering is None:
        raise Http404(_("This link was mistyped or has been revoked. Ask for a new one."))
    speak(gathering.language)
    rows = gathering.tables.values_list("pk", "table_number", "sequence", "updated")
    tables, asked = list(map(_Listed._make, rows)), whole(request.GET.get("table"))
    picked = next((table for table in tables if table.number == asked), None)
    origin = origins.origin_of(request)
    heading = {
        "title": gathering.title,
        "code": gathering.live_code,
        "link": origin + reverse("gathering-join", args=[gathering.token]),
        "address": origin.partition("://")[2] + reverse("gathering-code").rstrip("/"),
        "announcement": gathering.announcement,
        "clock": gathering.clock,
        "seconds": progress.seconds_between_polls(len(tables)),
    }

    def context() -> dict[str, Any]:
        if picked:
            return {**heading, "large": _drawn(picked, _large)}
        grid = next((most for most in GRIDS if len(tables) <= most), GRIDS[-1])
        return {**heading, "tiles": [_drawn(table, boards.tile) for table in tables], "grid": grid}

    return _answer(request, "board/gathering.html", (*heading.values(), picked or tables), context)
