"""Several books as one volume: a saga's sessions, or a gathering's tables.

Each book is composed and drawn as it is on its own, in its table's language and wording.
"""

import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.library.book import composing, covers, epub, files, road
from games.library.book.composing import Book
from games.tables.visibility import Reader
from games.text.language import say, speaking
from rules.book import WORDS
from rules.messages import AND, DOT, joined
from rules.saga import Leg

__all__: list[str] = []

_MOST_NAMED = 12  # on the cover; each book's cast has them all
# Players' text has its quotation marks escaped, so these are always the templates' own.
# Only one book has the words that a search found, and its link names them as they are.
_ID = re.compile(r'( id="| href="#|="url\(#| aria-labelledby="| for=")(?!found")')


class Source(NamedTuple):
    number: int
    label: str
    reader: Reader

    @property
    def leg(self) -> Leg:
        table = self.reader.table
        return table.game.saga.leg(table.state)


@dataclass(frozen=True)
class Plan:
    """What goes into a volume. It is quick to make, and a child process does the rest."""

    key: str
    title: str
    kicker: str
    created: datetime
    sources: tuple[Source, ...]
    in_a_row: bool = True  # each story follows on from the last
    opened_at: str = ""  # the session at whose address it is read. Its passages keep their ids.

    @property
    def version(self) -> Hashable:
        read = ((label, reader.session.id, reader.version) for _n, label, reader in self.sources)
        return self.key, self.title, self.opened_at, *read

    def picture(self, view: str = covers.WIDE) -> str:
        legs = [(source.number, source.leg) for source in self.sources]
        return road.drawn(legs, in_a_row=self.in_a_row, view=view)


@dataclass
class Part:
    source: Source
    book: Book

    @property
    def id(self) -> str:
        return f"book{self.source.number}"

    @property
    def heading(self) -> str:
        return joined((self.source.label, self.book.title), DOT)


@dataclass
class Volume:
    plan: Plan
    parts: list[Part]

    @property
    def title(self) -> str:
        return self.plan.title

    @property
    def authors(self) -> list[str]:
        return list(dict.fromkeys(name for part in self.parts for name in part.book.authors))

    @property
    def byline(self) -> str:
        names = joined(self.authors, last=AND) if len(self.authors) <= _MOST_NAMED else ""
        return WORDS["byline"].filled(names=names) if names else ""

    @property
    def has_ornaments(self) -> bool:
        return any(part.book.has_ornaments for part in self.parts)


def compose(plan: Plan, *, talk: bool = False, ornaments: bool = True) -> Volume:
    parts = []
    for source in plan.sources:
        with speaking(source.reader.session.locale):
            book = composing.of(source.reader, talk=talk, ornaments=ornaments)
        parts.append(Part(source, book))
    return Volume(plan, parts)


@contextmanager
def _drawing(volume: Volume, part: Part, play: str) -> Iterator[dict[str, Any]]:
    """Only the last book invites its reader to play."""
    with speaking(part.book.table.session.locale):
        pages = files.pages(part.book, play if part is volume.parts[-1] else "")
        yield pages | {"in_volume": part.source.label}


def pages(volume: Volume, play: str, live: dict[str, Any] | None = None) -> dict[str, Any]:
    """What book/volume.html is drawn from. With `live`, each book is at its reader's address."""
    drawn = []
    for part in volume.parts:
        reader = part.source.reader
        with _drawing(volume, part, play) as context:
            shown = context | ({**live, "reader": reader} if live else {})
            html: str = render_to_string("book/book.html", shown)
        if reader.session.id != volume.plan.opened_at:
            html = _ID.sub(rf"\g<1>{part.id}-", html)
        drawn.append((part, SafeString(html)))
    return {"book": volume, "books": drawn, "says": WORDS, "drawn_by": "book/volume.html"}


def to_html(volume: Volume, play: str) -> str:
    unbound = any(part.book.table.game.binding is None for part in volume.parts)
    return files.html_file(pages(volume, play), with_sheets=unbound)


def to_epub(volume: Volume, play: str) -> bytes:
    plan = volume.plan
    front = {"book": volume, "title": volume.title, "says": WORDS, "bound": True}
    inside = epub.Inside(
        {"front": epub.xml("page.html", front | {"part": "book/volume_front.html"})},
        {
            "cover.png": covers.png(plan.picture(covers.TALL)),
            "title.png": covers.png(plan.picture()),
        },
        [epub.Heading("front", volume.title)],
    )
    for part in volume.parts:
        with _drawing(volume, part, play) as context:
            inside.take_in(part.id, epub.inside(part.book, context), say(part.heading))
    updated = max((s.reader.session.updated for s in plan.sources), default=plan.created)
    imprint = epub.Imprint(plan.key, plan.title, volume.authors, plan.created, updated)
    return epub.package(imprint, inside, files.css("book"))
