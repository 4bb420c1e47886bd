"""Which threads answer a request, so that slow requests never hold up quick ones.

A post to a table goes in MOVES, and any other request in PAGES, unless its view says otherwise.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve

from games.support.base_path import below

__all__: list[str] = []

View = TypeVar("View", bound=Callable[..., Any])


class Lane(NamedTuple):
    name: str
    threads: int
    for_an_address: int = 6  # requests at once, so that a flood waits behind itself
    for_a_browser: int = 2
    for_a_table: int = 2


# SQLite has one writer at a time. A second thread draws one move while the next is saved.
# One table's moves go one at a time, so that its pushes leave in order.
MOVES = Lane(
    "moves", 2 if "sqlite" in settings.DATABASES["default"]["ENGINE"] else 4, for_a_table=1
)
PAGES = Lane("pages", 8, for_a_table=4)
# These mostly wait for a child process. A crowd at one story takes only two of the threads.
LONG_READS = Lane("long reads", 12)
# One fewer than there are child processes, so that stories always have one.
TRANSFERS = Lane("transfers", 2, for_an_address=1)
# A post with a file waits for its encoding, which no other table's move should.
UPLOADS = Lane("uploads", 8, for_a_browser=1)
# These must answer while every other thread waits for a database that hangs.
FILES, HEALTH = Lane("files", 1), Lane("health", 1)
ALL = (MOVES, PAGES, LONG_READS, TRANSFERS, UPLOADS, FILES, HEALTH)


def in_lane(lane: Lane, method: str = "") -> Callable[[View], View]:
    """Marks a view that can be slow: for one HTTP method, or else for all."""

    def mark(view: View) -> View:
        vars(view)["lanes"] = {method: lane}
        return view

    return mark


def of(request: HttpRequest) -> Lane:
    path = below(request.path)
    if path == "/healthz":
        return HEALTH
    if request.path.startswith(settings.STATIC_URL):
        return FILES
    try:
        marked: dict[str | None, Lane] = getattr(resolve(request.path_info).func, "lanes", {})
    except Resolver404:
        return PAGES
    usual = MOVES if request.method == "POST" and path.startswith("/s/") else PAGES
    if usual is MOVES and request.content_type == "multipart/form-data":
        usual = UPLOADS
    return marked.get(request.method) or marked.get("") or usual


def table_of(request: HttpRequest) -> str:
    """The session's id or the public link's token, if the address has either."""
    found = re.match("/(?:s|watch)/([^/]+)", below(request.path))
    return found[1] if found else ""
