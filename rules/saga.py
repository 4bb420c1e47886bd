"""What a game carries from one session of a saga into the next."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from rules.events import Event, Passage, Written
from rules.frozen import Frozen
from rules.messages import DOT, _, joined
from rules.offers import Field
from rules.quotes import excerpt
from rules.words import Words

__all__ = ["Leg", "Saga"]

S = TypeVar("S")
CARRIED = "from"  # begins the id of any Words that were written in an earlier session
SO_FAR = _("So far")
_WORDS = Field("text", _("The words"), "prose")


def is_carried(words: Words) -> bool:
    return words.id.startswith(CARRIED)


def legible(words: Iterable[Words | None]) -> tuple[Words, ...]:
    return tuple(one for one in words if one and one.text and not one.unwritten)


def shortened(words: Iterable[Words]) -> tuple[Words, ...]:
    """A long passage is recalled by how it begins, and a struck one not at all."""
    return legible(map(excerpt, legible(words)))


def strikable(words: Iterable[Words | None]) -> Written:
    return tuple((_WORDS, one) for one in words if one and one.id)


class AlsoCarried(Event, tag="also_carried"):
    """Whatever "so far" has no room for, so that this table too can strike it."""

    stream: ClassVar[str] = "talk"
    words: tuple[Words, ...]

    def tell(self, author: str) -> Passage:
        words = joined(shortened(self.words), DOT)
        return Passage("note", _("Also carried on: {words}", words=words))

    def written(self) -> Written:
        return strikable(self.words)


def also(words: Iterable[Words]) -> list[Event]:
    rest = legible(words)
    return [AlsoCarried(rest)] if rest else []


class Leg(Frozen):
    """One session, as a stretch of the saga's road."""

    stops: int = 0  # its crossroads or scenes
    tone: str = ""  # of its ending
    places: tuple[str, ...] = ()  # where it went, or who walked it, in the players' words
    leads_on: bool = True  # or else the next session starts where this one did


@dataclass(frozen=True, kw_only=True)
class Saga(Generic[S]):
    """With its defaults, each session starts afresh, and they are still one volume."""

    button: str = _("Go on with this story")
    blurb: str = ""  # tells players what is kept
    # From a new game and the public part of the last one, to where the new one starts.
    # The last argument has the `character` of everyone who may come, now or later.
    go_on: Callable[[S, S, Collection[str]], tuple[S, list[Event]]] = lambda new, *last: (new, [])
    # The id of the name of the character that this seat can take along, if there is one.
    character: Callable[[S, int], str] = lambda state, seat: ""
    # Once the player of that character has sat down, in a role that has one.
    bring: Callable[[S, int, str], tuple[S, list[Event]]] = lambda state, seat, key: (state, [])
    leg: Callable[[S], Leg] = lambda state: Leg()
