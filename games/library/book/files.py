"""The book as one HTML file, and as an EPUB 3."""

from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from games.attachments import contents
from games.library.book import covers, epub, pictures
from games.library.book.composing import Book
from games.render import fragments
from rules.book import WORDS

__all__ = ["pages", "to_epub", "to_html"]


def css(*names: str) -> str:
    paths = (Path(str(finders.find(f"css/{name}.css"))) for name in names)
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def pages(book: Book, play: str) -> dict[str, Any]:
    """What book/book.html is drawn from. `play` is where a reader can start this game, if anywhere."""
    table, game = book.table, book.table.game
    context = {"book": book, "game": game, "session": table.session, "play": play, "says": WORDS}
    if game.binding is None:  # then its book closes with the table's own sheet
        sheet = game.sheet(table.state)
        context["sheet"] = fragments.piece(
            fragments.sheet_template(game.folder), sheet=sheet, over=False
        )
    return context | {"picture": covers.drawing(book)}


def html_file(context: dict[str, Any], *, with_sheets: bool) -> str:
    """`with_sheets` is for a game with no binding, whose book has the table's own sheet."""
    sheet = ("story",) if with_sheets else ()
    styles = {"css": css("base", *sheet, "book", "book-screen"), "print_css": css("book-print")}
    return pictures.embedded(render_to_string("story/export.html", context | styles))


def to_html(book: Book, play: str) -> str:
    return html_file(pages(book, play), with_sheets=book.table.game.binding is None)


def to_epub(book: Book, play: str) -> bytes:
    session, inside = book.table.session, epub.inside(book, pages(book, play))
    if book.cover:
        inside.images["cover.jpg"] = contents.read(book.cover.token)
    elif book.table.game.binding:
        inside.images["cover.png"] = covers.png(covers.drawing(book, covers.TALL))
    imprint = epub.Imprint(session.id, book.title, book.authors, session.created, session.updated)
    return epub.package(imprint, inside, css("book"))
