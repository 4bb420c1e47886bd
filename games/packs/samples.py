"""A few cards of a pack, dealt as a table would deal them."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from games.packs import built_in
from games.text.language import catalogue, current, say, speaking
from rules.cards import Card, Dealt, Facts, Hand, Kind, Pack, completed, lot, to_the_bottom
from rules.messages import Locale, Message
from rules.registry import GAMES

__all__: list[str] = []


class Line(NamedTuple):
    parts: tuple[str, ...]
    kind: Kind | None = None  # a ritual phrase has none
    card: Card | None = None  # nor has a card that was borrowed


def deal(pack: Pack, seed: str, wanted: Card | None = None) -> list[Line]:
    """In the pack's own wording. The `wanted` card is among them, if it can be dealt at all."""
    with speaking(Locale(current(), pack.wording)):
        return list(_lines(pack, seed, wanted))


def _lines(pack: Pack, seed: str, wanted: Card | None) -> Iterator[Line]:
    game = GAMES[pack.game]
    assert game.cards is not None
    kinds, sample = game.cards.kinds, game.cards.sample
    deck = completed(pack, built_in.default(game, current()) or pack, kinds)
    written = tuple((name, say(text)) for name, text in sample.blanks)
    hand = Hand(deck, kinds, seed, (), Facts(written), catalogue())
    hand = replace(hand, dealt=_passed_over(hand, wanted) if wanted else ())
    order = sample.order or tuple(kind.name for kind in kinds)
    if wanted and wanted.kind not in order:
        order += (wanted.kind,)
    for move, name in enumerate(order, 1):
        if isinstance(name, Message):
            yield Line((say(name),))
        elif drawn := next(hand.draw(name), None):
            kind = hand.kind(name)
            answers = zip(kind.parts, drawn.parts, strict=False)
            parts = tuple(field.read(part, hand.catalogue) for field, part in answers)
            yield Line(
                parts, kind, deck.cards[drawn.card] if drawn.card < len(pack.cards) else None
            )
            hand = hand.knowing({blank: parts[at] for blank, of, at in sample.fills if of == name})
            hand = replace(
                hand,
                dealt=to_the_bottom(hand.dealt, [Dealt(drawn.card, str(move))]),
                facts=replace(hand.facts, lead=parts[-1])
                if kind.leads and parts[2:]
                else hand.facts,
            )


def _passed_over(hand: Hand, wanted: Card) -> tuple[Dealt, ...]:
    """Every card that could come before the wanted one, or before the one that opens its set."""
    cards = hand.pack.cards
    openers = (c for c in cards if wanted.set and c.set == wanted.set and hand.kind(c.kind).leads)
    first = {card.kind: card for card in (*openers, wanted)}
    others = (at for at, card in enumerate(cards) if first.get(card.kind, card) != card)
    return tuple(map(Dealt, sorted(others, key=lambda at: lot(hand.seed, at))))
