"""The book's recordings as one audio file, in the book's order and with its chapters."""

from collections.abc import Iterator
from pathlib import Path

from django.db.models import QuerySet

from games.attachments.models import RECORDING, Attachment
from games.attachments.shown import Attached
from games.library.book import composing
from games.tables import attachments
from games.tables.visibility import Reader
from games.text.language import say
from rules.messages import DOT, joined

__all__: list[str] = []


def heard_by(reader: Reader) -> QuerySet[Attachment]:
    """The story's recordings that this reader may hear."""
    standing = reader.entries().filter(withdrawn=False).values("sequence")
    return attachments.visible(reader).filter(kind=RECORDING, sequence__in=standing)


def _chapters(book: composing.Book) -> Iterator[tuple[str, list[Attached]]]:
    """Only those with a recording. What comes before the first has the book's own title."""
    named = [(book.title, book.prologue)]
    for chapter in book.chapters:
        name = joined(filter(None, (chapter.kicker, chapter.name)), DOT)
        named.append((say(name), [chapter.opener, *chapter.leaves]))
    for title, leaves in named:
        if recordings := [leaf.told.recording for leaf in leaves if leaf.told.recording]:
            yield title, recordings


def write(path: Path, reader: Reader) -> None:
    from games.attachments import joining  # so that only a child process loads FFmpeg

    book = composing.of(reader)
    tags = {"title": book.title, "artist": ", ".join(book.authors), "album": book.title}
    joining.join(list(_chapters(book)), tags, path)
