"""Events: what happened, as typed data that can tell itself as a passage of the story."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from rules import words
from rules.dice import Pool
from rules.frozen import Frozen
from rules.offers import Field
from rules.words import Words

Written = tuple[tuple[Field, Words | None], ...]
RECORD = "record"
ALOUD = words.ALOUD


class Keepsakes(Frozen):
    """What an ending lays out, under one heading."""

    title: str
    tone: str
    items: tuple[Words, ...]


class Passage(Frozen):
    """An event in words. Pages, exports and search are all made from this."""

    style: Literal[
        "chapter", "prose", "rite", "note", "roll", "ending", "talk",
        "voice",  # a short line from outside the scene
        "realization",
        "epilogue",
        "mark",  # words that go onto a sheet, under their label
        "hush",
    ]  # fmt: skip
    line: str = ""  # a heading or one plain sentence
    body: str = ""  # a player's prose, which may hold light Markdown
    opening: str = ""  # the ritual phrase that the body starts with
    label: str = ""
    tone: str = ""  # a colour
    details: tuple[str, ...] = ()
    pools: tuple[Pool, ...] = ()
    score: str = ""
    aloud: bool = False  # told at the table, so it has no body
    keepsakes: tuple[Keepsakes, ...] = ()
    in_character: bool = False  # a book gives it to its author's character, so search does too
    procedural: bool = False  # said only to run the table, so a book leaves it out

    @property
    def in_margin(self) -> bool:
        """A book sets it beside the story, which it does not interrupt."""
        return self.style == "voice"


def spoken(passage: Passage, text: Words | None) -> Passage:
    """The passage with its words, or marked as told aloud if it has none."""
    if text and not text.unwritten:
        return replace(passage, body=text.shown)
    if passage.line:
        return replace(passage, aloud=True, details=(ALOUD, *passage.details))
    return replace(passage, aloud=True, line=ALOUD)


class Event(Frozen, tag_field="kind"):
    # "story" is what is read afterwards, "talk" what people say around it, RECORD the bookkeeping.
    stream: ClassVar[str] = "story"
    final: ClassVar[bool] = False  # it lays a secret open, so its move can't be taken back

    @property
    def audience(self) -> str:
        """Empty for everyone, or a name that the game's `audiences` gives to some seats."""
        return ""

    def tell(self, author: str) -> Passage:
        raise NotImplementedError

    def written(self) -> Written:
        """The words that the author put in, which can be corrected or struck."""
        return ()
