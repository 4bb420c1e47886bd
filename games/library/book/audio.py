"""The book's recordings as one audio file, in the book's order and with its chapters."""

from collections.abc import Iterator
from pathlib import Path

from django.db.models import QuerySet

from games.attachments.models import RECORDING, Attachment
from games.attachments.shown import Attached
from games.library.book import composing, volumes
from games.tables import attachments
from games.tables.visibility import Reader
from games.text.language import say
from rules.messages import DOT, joined

__all__: list[str] = []


def heard_by(reader: Reader) -> QuerySet[Attachment]:
    """The story's recordings that this reader may hear."""
    standing = reader.entries().filter(withdrawn=False).values("sequence")
    return attachments.visible(reader).filter(kind=RECORDING, sequence__in=standing)


def _chapters(book: composing.Book, label: str = "") -> Iterator[tuple[str, list[Attached]]]:
    """Only those with a recording. What comes before the first has the book's own title."""
    named = [(("", book.title), book.prologue)]
    named += [((each.kicker, each.name), [each.opener, *each.leaves]) for each in book.chapters]
    for heading, leaves in named:
        if recordings := [leaf.told.recording for leaf in leaves if leaf.told.recording]:
            yield say(joined(filter(None, (label, *heading)), DOT)), recordings


def write(path: Path, story: Reader | volumes.Plan) -> None:
    from games.attachments import joining  # so that only a child process loads FFmpeg

    whole: composing.Book | volumes.Volume
    if isinstance(story, Reader):
        whole = composing.of(story)
        chapters = list(_chapters(whole))
    else:
        whole = volumes.compose(story)
        chapters = [one for part in whole.parts for one in _chapters(part.book, part.source.label)]
    tags = {"title": whole.title, "artist": ", ".join(whole.authors), "album": whole.title}
    joining.join(chapters, tags, path)
