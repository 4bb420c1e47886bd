"""Where a search lands in the book."""

from msgspec.structs import replace

from games.library import marking
from games.library.book.composing import HEADINGS, Book, Leaf
from games.render import fragments
from games.render.sentences import to_html
from rules.events import Passage


def mark(book: Book, sequence: int, query: str) -> None:
    """If the book leaves out the words that were found, the passage is shown as the table has it."""
    for chapter in book.chapters:
        if sequence and chapter.titled_at == sequence:
            chapter.found = marking.marked(f"<span>{to_html(chapter.name)}</span>", query)
    for leaf in (leaf for leaf in book.leaves if leaf.told.sequence == sequence):
        whole = leaf.told.passage
        for passage in (
            leaf.passage,
            replace(whole, line="") if whole.style in HEADINGS else whole,
        ):
            leaf.found = marking.marked(_html(leaf, passage), query)
            if "<mark" in leaf.found:
                break
        if "<mark" not in leaf.found and (picture := leaf.told.picture):
            caption = f"<span>{to_html(picture.description)}</span>"
            leaf.found, leaf.found_caption = "", marking.marked(caption, query)


def _html(leaf: Leaf, passage: Passage | None) -> str:
    return fragments.render("book/found.html", leaf=leaf, p=passage, live=True)
