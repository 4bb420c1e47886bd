"""EPUB 3: the files of one book, and the package round them. A volume has a folder for each book."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from io import BytesIO
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.template.loader import render_to_string

from games.library.book import covers, pictures
from games.library.book.composing import Book
from games.text.language import say
from rules.book import WORDS
from rules.messages import DOT, joined

__all__: list[str] = []

# What XML can't hold, even escaped.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# One malformed address would make the whole e-book invalid, so those that players typed stay text.
_TYPED_LINK = re.compile(r'<a href="[^"]*" dir="ltr"[^>]*>([^<]*)</a>')
_IMAGE_TYPES = {".png": "image/png", ".jpg": "image/jpeg"}


class Heading(NamedTuple):
    page: str
    text: str
    under: Sequence["Heading"] = ()


@dataclass
class Inside:
    pages: dict[str, str] = field(default_factory=dict)  # in order, by their paths less ".xhtml"
    images: dict[str, bytes] = field(default_factory=dict)  # by their paths
    contents: list[Heading] = field(default_factory=list)

    def take_in(self, folder: str, book: "Inside", title: str) -> None:
        """Call it in the book's own language."""
        self.pages |= {f"{folder}/{name}": page for name, page in book.pages.items()}
        self.images |= {f"{folder}/{name}": image for name, image in book.images.items()}
        front, *rest = (Heading(f"{folder}/{h.page}", say(h.text)) for h in book.contents)
        self.contents.append(Heading(front.page, title, rest))


class Imprint(NamedTuple):
    key: str  # the same for every edition of this work
    title: str
    authors: Sequence[str]
    created: datetime
    updated: datetime


def xml(template: str, context: Mapping[str, Any]) -> str:
    text = render_to_string(f"book/epub/{template}", context).strip().replace("<br>", "<br/>")
    text = _NOT_XML.sub("", _TYPED_LINK.sub(r"\1", text))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'


def inside(book: Book, context: Mapping[str, Any]) -> Inside:
    """Its pages name its images by relative paths, so that they can lie in any folder."""
    context = {**context, "bound": True, "title": book.title}
    parts: dict[str, dict[str, Any]] = {"front": {"part": "book/front.html"}}
    contents = [Heading("front", WORDS["cast"])]
    if book.prologue:
        parts["prologue"] = {"part": "book/prologue.html"}
    for chapter in book.chapters:
        name = f"e{chapter.opener.told.sequence}"
        parts[name] = {"part": "book/chapter.html", "chapter": chapter}
        heading = joined((chapter.kicker, chapter.name, chapter.first_words), DOT)
        contents.append(Heading(name, heading))
    parts["back"] = {"part": "book/back.html"}
    if book.sheets:
        contents.append(Heading("back", WORDS["sheets"]))
    pages = {name: xml("page.html", context | part) for name, part in parts.items()}
    images = pictures.shown_in(*pages.values())
    if book.table.game.binding and not book.cover:
        images["title.png"] = covers.png(context["picture"])
    return Inside(pages, images, contents)


def _id(path: str) -> str:
    return path.replace("/", "-")


def package(imprint: Imprint, held: Inside, css: str) -> bytes:
    """An image named "cover" is what a shelf shows."""
    paths = [PurePosixPath(name) for name in held.images]
    listed = [one.page for heading in held.contents for one in (heading, *heading.under)]
    context = {
        "imprint": imprint,
        "title": imprint.title,
        "identifier": uuid5(NAMESPACE_URL, f"wayside:{imprint.key}").urn,
        "images": [(_id(str(p.with_suffix(""))), p, _IMAGE_TYPES[p.suffix]) for p in paths],
        "has_cover": any(str(path.with_suffix("")) == "cover" for path in paths),
        "pages": [(_id(name), name, "<svg" in text) for name, text in held.pages.items()],
        "contents": held.contents,
        "has_chapters": any(page not in ("front", "back") for page in listed),
        "says": WORDS,
    }
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as epub:
        epub.writestr("mimetype", "application/epub+zip", ZIP_STORED)
        epub.writestr("META-INF/container.xml", xml("container.xml", {}))
        epub.writestr("book/package.opf", xml("package.opf", context))
        epub.writestr("book/contents.xhtml", xml("contents.html", context))
        epub.writestr("book/contents.ncx", xml("contents.ncx", context))
        epub.writestr("book/book.css", css)
        for name, image in held.images.items():
            epub.writestr(f"book/{name}", image)
        for name, text in held.pages.items():
            epub.writestr(f"book/{name}.xhtml", text)
    return packed.getvalue()
