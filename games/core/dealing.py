"""A table's cards: what each seat is offered, and what a move uses up."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice

import msgspec
from msgspec.structs import replace

from games.core.language import catalogue
from games.core.storage import encode
from games.core.table import Table
from games.models import GameSession, Seat
from games.packs import decks
from rules.cards import Ask, Dealt, Drawn, Hand, to_the_bottom
from rules.messages import _, joined
from rules.offers import Field, Offer

ON_OFFER = 3


@lru_cache(maxsize=256)
def _decoded(dealt: str) -> tuple[Dealt, ...]:
    return msgspec.json.decode(dealt or "[]", type=tuple[Dealt, ...])


def dealt(session: GameSession) -> tuple[Dealt, ...]:
    return _decoded(session.dealt)


def spend(session: GameSession, cards: Iterable[Dealt]) -> None:
    if spent := tuple(cards):
        session.dealt = encode(to_the_bottom(dealt(session), spent))


def hand(table: Table, seat: Seat) -> Hand:
    session, cards = table.session, table.game.cards
    assert cards is not None
    assert session.deck_id is not None
    facts = cards.facts(table.state, seat.number)
    pack = decks.load(session.deck_id)
    return Hand(pack, cards.kinds, session.id, dealt(session), facts, catalogue())


def _on_offer(table: Table, seat: Seat, move: str) -> Iterator[tuple[Ask, tuple[Drawn, ...]]]:
    cards = table.game.cards
    if cards and table.session.deck_id:
        for ask in cards.asks(table.state, seat.number, move):
            if drawn := tuple(islice(hand(table, seat).draw(ask.kind), ON_OFFER)):
                yield ask, drawn


def offers(table: Table, seat: Seat) -> tuple[Offer, ...]:
    """With the pack's questions, examples and cards in place of the game's own."""
    return tuple(_with_cards(table, seat, offer) for offer in table.offers(seat))


def _with_cards(table: Table, seat: Seat, offer: Offer) -> Offer:
    for ask, drawn in _on_offer(table, seat, offer.name):
        offer = replace(offer, fields=tuple(_fed(field, ask, drawn) for field in offer.fields))
        if _fills_a_form(ask):
            wholes = (tuple(_by_field(ask, card).items()) for card in drawn)
            offer = replace(offer, cards=tuple(wholes))
    return offer


def _fills_a_form(ask: Ask) -> bool:
    return sum(map(bool, ask.fields)) > 1


def _by_field(ask: Ask, card: Drawn) -> dict[str, str]:
    """A field that the card has no part for is emptied, so that two cards never mix."""
    parts = (*card.parts, *[""] * len(ask.fields))
    return {field: part for field, part in zip(ask.fields, parts, strict=False) if field}


def _fed(field: Field, ask: Ask, drawn: tuple[Drawn, ...]) -> Field:
    if field.name not in ask.fields:
        return field
    if _fills_a_form(ask):
        return replace(field, examples=(), questions=())
    texts = tuple(_by_field(ask, card)[field.name] for card in drawn)
    if ask.use == "question":
        return replace(field, questions=texts)
    if ask.use == "hint":  # for a field that is already filled in, and so shows no examples
        hint = _("Keep these or change them. Other ideas: {ideas}.", ideas=joined(texts))
        return replace(field, hint=hint)
    return replace(field, examples=texts)


def spent_by(table: Table, seat: Seat, values: Mapping[str, str], move_id: str) -> list[Dealt]:
    """A person's move uses the card that it quotes, and passes over those that they saw."""
    spent = []
    for ask, drawn in _on_offer(table, seat, values.get("move", "")):
        used = next((card for card in drawn if _quotes(values, ask, card)), None)
        seen = drawn if ask.use != "on request" else drawn[: drawn.index(used) if used else 1]
        spent += [Dealt(card.card) for card in seen if card is not used]
        spent += [Dealt(used.card, move_id)] if used else []
    return spent


def _quotes(values: Mapping[str, str], ask: Ask, card: Drawn) -> bool:
    parts = _by_field(ask, card).items()
    return any(part and part[:40] in values.get(field, "") for field, part in parts)
