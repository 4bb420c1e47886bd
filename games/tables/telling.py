"""A log entry, ready to be shown."""

from datetime import datetime
from typing import Any

from msgspec.structs import replace

from games.attachments import shown
from games.attachments.models import RECORDING, SCENE
from games.models import LogEntry
from games.tables import events
from games.tables.entries import SEATED, decode_event
from rules.book import HEARD, MARKS
from rules.core import Game
from rules.events import Passage
from rules.frozen import Frozen
from rules.quotes import copies_in
from rules.words import STRUCK

__all__ = ["Told", "tell"]


class Told(Frozen):
    sequence: int
    stream: str
    passage: Passage
    private: bool
    marks: tuple[str, ...]
    withdrawn: bool
    amendable: bool
    at: datetime
    dealt: bool = False  # a stand-in's card, which anyone can pass over
    rewritable: bool = False  # and nobody has played on from it
    swappable: bool = False
    recording: shown.Attached | None = None
    picture: shown.Attached | None = None
    heard: str = ""  # see `LogEntry.heard`
    own: bool = False  # it was told aloud, by whoever is reading

    @property
    def wants_a_line(self) -> bool:
        return self.own and self.passage.aloud and not self.awaits_words

    @property
    def awaits_words(self) -> bool:
        return self.heard == shown.AWAITED

    @property
    def wants_confirming(self) -> bool:
        return self.own and self.heard == shown.BY_MACHINE and not self.withdrawn


def tell(game: Game[Any], entry: LogEntry) -> Told:
    event = decode_event(game, entry.data)
    passage = events.passage(game, event, entry.author)
    if entry.withdrawn:
        # It stays in the log, but is no longer a chapter, an ending or a roll of the story.
        passage = Passage("note", passage.line, passage.body, label=passage.label)
    worded = any(words and words.text and not words.unwritten for _f, words in event.written())
    dealt = entry.stand_in and worded and not any(copy.drafted for copy in copies_in(event))
    unsigned = dealt and entry.author not in passage.label
    struck = entry.struck and passage.body != STRUCK  # which says so itself
    shows = (entry.edited, struck, entry.withdrawn, unsigned, entry.heard == shown.BY_MACHINE)
    marks = zip((*MARKS, HEARD), shows, strict=True)
    return Told(
        entry.sequence,
        entry.stream,
        passage,
        entry.audience not in ("", SEATED),
        tuple(mark for mark, on in marks if on),
        entry.withdrawn,
        worded or bool(entry.attached),
        entry.at,
        dealt and not entry.withdrawn,
        recording=shown.on(entry, RECORDING),
        picture=shown.on(entry, SCENE),
        heard=entry.heard,
    )


def for_public(told: Told) -> Told:
    """A voice reaches the public link only if its owner has said yes."""
    return replace(told, recording=None) if told.recording and not told.recording.public else told
