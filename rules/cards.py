"""Cards, and the order that they are dealt in.

A table's deck is shuffled once, by its seed. A card that has been used or passed over goes to the
bottom, so none comes twice while others of its kind are left.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2s
from typing import Generic, Literal, TypeVar

from msgspec.structs import replace

from rules.former_openings import EDITION
from rules.frozen import Frozen
from rules.messages import ENGLISH, Catalogue, Wording
from rules.offers import Field
from rules.quotes import Quote
from rules.refusals import IllegalMove
from rules.words import Words

__all__ = [
    "BLANK", "Ask", "Card", "Cards", "Dealt", "Drawn", "Facts", "Hand", "Kind", "Pack", "completed",
    "lot", "to_the_bottom",
]  # fmt: skip

S = TypeVar("S")
BLANK = re.compile(r"\{([^{}]*)\}")
_BLANK_AND_STOP = re.compile(rf"({BLANK.pattern})[.,。]")
_OWN_STOP = re.compile('[.?!…。？！]["”“’»」]*$')
_PARAGRAPH = "\n\n"


class Kind(Frozen):
    name: str  # as a spreadsheet spells it
    label: str
    blurb: str
    parts: tuple[Field, ...]  # each part of such a card must be a fit answer to its field
    leads: bool = False  # using such a card brings the rest of its set into play
    gathers: bool = False  # a later paragraph whose blanks can't be filled is left out
    optional: bool = False  # a deck that has none still plays

    def needs(self, card: "Card") -> frozenset[str]:
        """The blanks that the card waits for."""
        if self.gathers:
            return frozenset(BLANK.findall(card.parts[0].partition(_PARAGRAPH)[0]))
        return card.blanks

    def is_sure(self, card: "Card") -> bool:
        """Whether it is of this kind, and can be played whatever has happened."""
        return card.kind == self.name and (self.leads or not card.set) and not self.needs(card)


class Card(Frozen, array_like=True):
    kind: str
    parts: tuple[str, ...]
    set: str = ""

    @property
    def blanks(self) -> frozenset[str]:
        return frozenset(name for part in self.parts for name in BLANK.findall(part))


class Pack(Frozen):
    game: str
    name: str
    about: str
    cards: tuple[Card, ...]
    edition: int = EDITION
    wording: Wording = ()  # that a table starts with: see rules/wording.py


class Dealt(Frozen, array_like=True, omit_defaults=True):
    card: int  # its place in the pack
    move: str = ""  # the id of the move that used it; empty if it was passed over
    fields: tuple[str, ...] = ()  # the field of that move that took each part
    quotes: tuple[Quote, ...] = ()  # in its blanks, each time that it has been used


class Drawn(Frozen):
    """A card with its blanks filled."""

    card: int
    parts: tuple[str, ...]
    quotes: tuple[tuple[Quote, ...], ...] = ()  # in each part

    @property
    def text(self) -> str:
        return self.parts[0]

    def quotes_in(self, fields: Iterable[str]) -> tuple[Quote, ...]:
        """Its quotes, once its parts have gone into these fields."""
        parts = zip(fields, self.quotes, strict=False)
        return tuple(replace(q, into=field) for field, quotes in parts if field for q in quotes)


class Ask(Frozen):
    """What a form can take from one kind of card."""

    kind: str
    fields: tuple[str, ...]  # one for each part, or "" for a part that the form has no use for
    use: Literal["question", "hint", "example", "on request"] = "example"


class Facts(Frozen):
    """What cards may know of a game."""

    blanks: tuple[tuple[str, str], ...] = ()
    lead: str = ""  # if this text names a set, that set's leading card comes next
    sources: tuple[tuple[str, str], ...] = ()  # by blank, the id of the words that fill it
    # The moves that opened what is being played, such as this scene. If a game doesn't say, they
    # are those of the latest leading cards.
    opened: tuple[str, ...] | None = None

    def quoting(self, blanks: Mapping[str, Words | None]) -> "Facts":
        texts = {name: words.text if words else "" for name, words in blanks.items()}
        ids = {name: words.id if words else "" for name, words in blanks.items()}
        return replace(
            self,
            blanks=tuple((dict(self.blanks) | texts).items()),
            sources=tuple((dict(self.sources) | ids).items()),
        )


class SampleDeal(Frozen):
    """The stretch of play that a pack is tried by."""

    order: tuple[str, ...] = ()  # kinds of card, and as messages the ritual phrases between them
    blanks: tuple[tuple[str, str], ...] = ()  # what a player would have written
    fills: tuple[tuple[str, str, int], ...] = ()  # a blank, and the kind and part that fill it


_EACH_KIND_ONCE = SampleDeal()


@dataclass(frozen=True, kw_only=True)
class Cards(Generic[S]):
    """How a game uses a pack."""

    kinds: tuple[Kind, ...]
    blanks: tuple[str, ...]
    packs: tuple[str, ...]  # those that come with Wayside; the first is the default
    asks: Callable[[S, int, str], tuple[Ask, ...]]  # of this seat's move of that name
    facts: Callable[[S, int], Facts]
    # For cards from before `Dealt.quotes`: every text that can fill a blank, by the blank's name,
    # and the blanks that a stand-in also plays on their own.
    quotable: Callable[[S], Iterable[tuple[str, Words | None]]] = lambda state: ()
    played_whole: tuple[str, ...] = ()
    gentle: tuple[str, ...] = ()  # those of its packs that suit children
    grim: tuple[str, ...] = ()  # those that are dealt only to someone who picks them
    sample: SampleDeal = _EACH_KIND_ONCE


def lot(*seed: object) -> int:
    """A number that looks random, and is always the same for the same seed."""
    return int.from_bytes(blake2s(repr(seed).encode(), digest_size=8).digest())


def to_the_bottom(dealt: Iterable[Dealt], spent: Iterable[Dealt]) -> tuple[Dealt, ...]:
    """A card that comes round again keeps the quotes of its earlier uses."""
    pile = {one.card: one for one in dealt}
    for one in spent:
        earlier = pile.pop(one.card, None)
        pile[one.card] = replace(one, quotes=earlier.quotes + one.quotes) if earlier else one
    return tuple(pile.values())


def completed(pack: Pack, spare: Pack, kinds: Iterable[Kind] = ()) -> Pack:
    """With the spare pack's cards of each kind that a stand-in could otherwise run short of."""
    names = {card.kind for card in (*pack.cards, *spare.cards)}
    known = {name: Kind(name, "", "", (), leads=True) for name in names}
    known |= {kind.name: kind for kind in kinds}
    sure: set[str] = set()
    for card in pack.cards:
        if card.kind not in sure and known[card.kind].is_sure(card):
            sure.add(card.kind)
    short = [card for card in spare.cards if card.kind not in sure]
    # The rest of a set is of no use without the card that opens it.
    sets = {"", *(card.set for card in short if known[card.kind].leads)}
    borrowed = (card for card in short if card.set in sets and card not in pack.cards)
    return replace(pack, cards=(*pack.cards, *borrowed))


def _fitted(part: str, known: Mapping[str, str]) -> str:
    """Without any paragraph that can't be filled, or a stop after words that bring their own."""
    kept = (each for each in part.split(_PARAGRAPH) if known.keys() >= set(BLANK.findall(each)))
    return _BLANK_AND_STOP.sub(
        lambda blank: blank[1 if _OWN_STOP.search(known[blank[2]]) else 0], _PARAGRAPH.join(kept)
    )


class Hand(Frozen):
    """The deck as it lies at one moment."""

    pack: Pack
    kinds: tuple[Kind, ...]
    seed: str
    dealt: tuple[Dealt, ...]
    facts: Facts
    catalogue: Catalogue = ENGLISH

    def _sets_in_play(self) -> frozenset[str]:
        leading, cards = {kind.name for kind in self.kinds if kind.leads}, self.pack.cards
        led = [one for one in self.dealt if one.move and cards[one.card].kind in leading]
        if self.facts.opened is None:
            return frozenset({cards[one.card].kind: cards[one.card].set for one in led}.values())
        return frozenset(cards[one.card].set for one in led if one.move in self.facts.opened)

    def kind(self, name: str) -> Kind:
        return next(kind for kind in self.kinds if kind.name == name)

    def _quotes(self, part: str) -> Iterator[Quote]:
        texts, sources, grown = dict(self.facts.blanks), dict(self.facts.sources), 0
        for blank in BLANK.finditer(part):
            start, length = blank.start() + grown, len(texts[blank[1]])
            grown += length - len(blank[0])
            if source := sources.get(blank[1]):
                yield Quote(source, start, start + length)

    def _drawn(self, place: int, kind: Kind) -> Drawn | None:
        """None if a blank has no answer yet, or its answer makes the card too long."""
        card = self.pack.cards[place]
        if not card.blanks:
            return Drawn(place, card.parts, ((),) * len(card.parts))
        known = {name: text for name, text in self.facts.blanks if text}
        if not kind.needs(card) <= known.keys():
            return None
        fitted = [_fitted(part, known) for part in card.parts]
        parts = tuple(BLANK.sub(lambda blank: known[blank[1]], part) for part in fitted)
        try:
            for field, part in zip(kind.parts, parts, strict=False):
                field.read(part, self.catalogue)
        except IllegalMove:
            return None
        return Drawn(place, parts, tuple(tuple(self._quotes(part)) for part in fitted))

    def _from_the_top(self, kind: Kind, *, any_set: bool) -> list[int]:
        """Cards that are yet to be dealt, the fittest first, and then those dealt longest ago."""
        cards, in_play = self.pack.cards, self._sets_in_play() | {""}
        depth = {one.card: depth for depth, one in enumerate(self.dealt)}

        def fits(its_set: str) -> bool:
            return bool(its_set) and (not kind.leads or its_set in self.facts.lead.casefold())

        places = (
            i
            for i, card in enumerate(cards)
            if card.kind == kind.name and (any_set or kind.leads or card.set in in_play)
        )
        return sorted(
            places, key=lambda i: (depth.get(i, -1), not fits(cards[i].set), lot(self.seed, i))
        )

    def draw(self, name: str, *, any_set: bool = False) -> Iterator[Drawn]:
        """Every card of a kind that can be played now, from the top. A set waits for its opening."""
        kind = self.kind(name)
        places = self._from_the_top(kind, any_set=any_set)
        return (card for i in places if (card := self._drawn(i, kind)))

    def top(self, name: str) -> Drawn:
        """For a move that can't do without. An old deck may have none of a kind outside its sets."""
        return next(self.draw(name), None) or next(self.draw(name, any_set=True))

    def top_quoting(self, name: str) -> Drawn | None:
        """A new card that quotes more than a name, or else whichever is on top."""
        drawn, spent = list(self.draw(name)), {one.card for one in self.dealt}
        new = (card for card in drawn if card.card not in spent)
        quoting = [card for card in new if self.pack.cards[card.card].blanks - {"name"}]
        return next(iter(quoting + drawn), None)

    def in_play(self, name: str) -> Drawn | None:
        """The card of this kind that was used last."""
        cards = self.pack.cards
        used = (d.card for d in reversed(self.dealt) if d.move and cards[d.card].kind == name)
        at = next(used, None)
        return None if at is None else self._drawn(at, self.kind(name))

    def leads_back(self, text: str, name: str) -> bool:
        """Whether the text names the set of a card of this kind that has already been dealt."""
        cards = (self.pack.cards[one.card] for one in self.dealt)
        return any(c.kind == name and c.set and c.set in text.casefold() for c in cards)

    def knowing(self, blanks: Mapping[str, str]) -> "Hand":
        """For texts that are no player's, and so can't be struck."""
        return self.quoting({name: Words("", text) for name, text in blanks.items()})

    def quoting(self, blanks: Mapping[str, Words | None]) -> "Hand":
        return replace(self, facts=self.facts.quoting(blanks))
