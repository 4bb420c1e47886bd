"""What a game gives to the book of a session: its passages retold, its sheets, a cover, a sample."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.events import Event, Passage
from rules.frozen import Frozen
from rules.messages import _

__all__ = [
    "WORDS", "Act", "Binding", "LastSheet", "Retold", "Row", "Rubric", "Sample", "Telling", "act",
]  # fmt: skip

S = TypeVar("S")
Telling = Iterable[tuple[Event, Passage]]

# Every book's own words. They are messages here, since a host can reword only those.
WORDS = {
    "byline": _("Told by {names}", names=""),
    "cast": _("The cast"),
    "played": _("played by {names}", names=""),
    "stand_in": _("{parts}: a stand-in, with cards from “{pack}”", pack="", parts=""),
    "stand_ins": _("{parts}: stand-ins, with cards from “{pack}”", pack="", parts=""),
    "aloud": _(
        "Where this sign stands, the story was told aloud, and belongs to those who heard it."
    ),
    "contents": _("Contents"),
    "epilogue": _("Epilogue"),
    "sheets": _("What they carried"),
    "unfinished": _("Still being told"),
    "untold": _("Nothing has been told yet."),
    "dateline": _("Told on Wayside, {month}", month=""),
    "imported": _("Imported from a file."),
    "imported_dice": _("Imported from a file. Any dice from before that were not rolled here."),
}
MARKS = (_("edited"), _("struck"), _("taken back"), _("dealt by a stand-in"))
HEARD = _("heard by a machine")
PHRASES = (
    *WORDS.values(),
    *MARKS,
    HEARD,
    _("[struck]"),
    _("The story stops here, unfinished."),
    _("Abandoned"),
    # The Markdown file's own.
    _("Unfinished"),
    _("{player} ({role}, as {character})", player="", role="", character=""),
)


class Retold(Frozen):
    """A passage as a reader meets it who was not at the table."""

    passage: Passage | None  # None if the story reads better without it
    workings: tuple[str, ...] = ()  # what it did in the game: an ornament, like its dice
    tokens: tuple[bool, ...] = ()
    # If it belongs in an earlier chapter: where in the telling that one's heading comes, from 0.
    under: int | None = None


class Row(Frozen):
    text: str
    value: int | None = None
    tone: str = ""


class Rubric(Frozen):
    title: str
    rows: tuple[Row, ...]
    tone: str = ""


class LastSheet(Frozen):
    name: str
    rubrics: tuple[Rubric, ...]


class Act(Frozen):
    """One move of a sample. A value that is a message is told in the reader's language."""

    seat: int
    move: str
    values: Mapping[str, str]


def act(seat: int, move: str, /, **values: str) -> Act:
    return Act(seat, move, values)


class Sample(Frozen):
    """A short game that is played through the rules whenever it is shown, so it can't go stale."""

    title: str
    teaser: str
    seats: tuple[tuple[str, str], ...]  # role and name
    acts: tuple[Act, ...]
    chapters: tuple[str, ...] = ()
    dice: str = ""  # every face that falls, in order; spaces are for the eye


@dataclass(frozen=True, kw_only=True)
class Binding(Generic[S]):
    retell: Callable[[S, Telling], Iterator[Retold]]  # one for each of the story's events
    sheets: Callable[[S], tuple[LastSheet, ...]]
    cover: Callable[[S, Sequence[Event]], Frozen]  # for the game's cover.html; public
    sample: Sample
    title: Callable[[S], str] = lambda state: ""  # for a story whose players were asked for none
