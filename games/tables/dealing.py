"""A table's cards: what each seat is offered, and what a move uses up."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice, takewhile

import msgspec
from msgspec.structs import replace

from games.models import GameSession, Seat
from games.storage.encoding import encode
from games.tables import openings
from games.tables.entries import SEATED
from games.tables.table import Table
from games.text.language import catalogue
from rules.cards import Ask, Dealt, Drawn, Hand, to_the_bottom
from rules.events import Event
from rules.frozen import Frozen
from rules.messages import _, joined
from rules.offers import Field, Offer
from rules.quotes import copies_in

__all__ = ["ON_OFFER", "dealt", "hand", "offers", "spend"]

ON_OFFER = 3


def dealt(session: GameSession) -> tuple[Dealt, ...]:
    return msgspec.json.decode(session.dealt or "[]", type=tuple[Dealt, ...])


def spend(session: GameSession, cards: Iterable[Dealt]) -> None:
    if spent := tuple(cards):
        session.dealt = encode(to_the_bottom(dealt(session), spent))


def follow_drafts(session: GameSession, events: Iterable[Event], move: str) -> None:
    """A card that went into a draft is played by the move that opens the draft."""
    copies = (copy for event in events for copy in copies_in(event) if copy.drafted)
    if drafts := {copy.original.partition(".")[0] for copy in copies}:
        pile = dealt(session)
        session.dealt = encode([replace(d, move=move) if d.move in drafts else d for d in pile])


def hand(table: Table, seat: Seat) -> Hand:
    session, cards = table.session, table.game.cards
    assert cards is not None
    assert session.deck_id is not None
    facts = cards.facts(table.state, seat.number)
    pack = openings.deck(session.deck_id)
    return Hand(pack, cards.kinds, session.id, dealt(session), facts, catalogue())


def _top(hand: Hand, kind: str) -> tuple[Drawn, ...]:
    return tuple(islice(hand.draw(kind), ON_OFFER))


def _asks(table: Table, seat: Seat, move: str) -> tuple[Ask, ...]:
    cards = table.game.cards
    return cards.asks(table.state, seat.number, move) if cards and table.session.deck_id else ()


def _on_offer(asks: Iterable[Ask], held: Hand) -> list[tuple[Ask, tuple[Drawn, ...]]]:
    return [(ask, drawn) for ask in asks if (drawn := _top(held, ask.kind))]


def offers(table: Table, seat: Seat) -> tuple[Offer, ...]:
    """With the pack's questions, examples and cards in place of the game's own."""
    plain = table.offers(seat)
    asked = [_asks(table, seat, offer.name) for offer in plain]
    if not any(asked):
        return plain
    held = hand(table, seat)
    return tuple([_with_cards(o, asks, held) for o, asks in zip(plain, asked, strict=True)])


def _with_cards(offer: Offer, asks: Iterable[Ask], held: Hand) -> Offer:
    for ask, drawn in _on_offer(asks, held):
        fields = [_fed(f, ask, drawn) if f.name in ask.fields else f for f in offer.fields]
        offer = replace(offer, fields=tuple(fields), cards=_wholes(ask, drawn) or offer.cards)
    return offer


def _wholes(ask: Ask, drawn: tuple[Drawn, ...]) -> tuple[tuple[tuple[str, str], ...], ...]:
    return tuple(tuple(by_field(ask, card).items()) for card in drawn if _fills_a_form(ask))


def _fills_a_form(ask: Ask) -> bool:
    return sum(map(bool, ask.fields)) > 1


def by_field(ask: Ask, card: Drawn) -> dict[str, str]:
    """A field that the card has no part for is emptied, so that two cards never mix."""
    parts = (*card.parts, *[""] * len(ask.fields))
    return {field: part for field, part in zip(ask.fields, parts, strict=False) if field}


def _fed(field: Field, ask: Ask, drawn: tuple[Drawn, ...]) -> Field:
    if _fills_a_form(ask):
        return replace(field, examples=(), questions=())
    texts = tuple(by_field(ask, card)[field.name] for card in drawn)
    if ask.use == "question":
        leading = tuple(takewhile(field.lasting.__contains__, field.questions))
        return replace(field, questions=(*leading, *texts, *field.lasting[len(leading) :]))
    if ask.use == "hint":  # for a field that is already filled in, and so shows no examples
        hint = _(
            "Headings, to fill in as you play. Keep them, or try: {ideas}.", ideas=joined(texts)
        )
        return replace(field, hint=hint)
    return replace(field, examples=texts)


class Use(Frozen):
    """What a person's move did with the cards of one kind that its form offered."""

    ask: Ask
    used: Drawn | None
    passed_over: tuple[Drawn, ...]

    def spent(self, move_id: str) -> list[Dealt]:
        used = [Dealt(self.used.card, move_id)] if self.used else []
        return [*(Dealt(card.card) for card in self.passed_over), *used]


def uses(table: Table, seat: Seat, values: Mapping[str, str]) -> Iterator[Use]:
    """A person's move uses the card that it quotes, and passes over those that they saw."""
    asks = _asks(table, seat, values.get("move", ""))
    for ask, drawn in _on_offer(asks, hand(table, seat)) if asks else ():
        used = next((card for card in drawn if _quotes(values, ask, card)), None)
        seen = drawn if ask.use != "on request" else drawn[: drawn.index(used) if used else 1]
        yield Use(ask, used, tuple(card for card in seen if card is not used))


def as_seen(session: GameSession, moves: Collection[str]) -> tuple[Dealt, ...]:
    """The dealt cards for someone who saw only these moves. A GM's draft is secret, card and all."""
    seen = []
    for one in dealt(session):
        quotes = tuple(quote for quote in one.quotes if quote.into.partition(".")[0] in moves)
        if one.move in moves:
            seen.append(replace(one, quotes=quotes))
        elif quotes:
            seen.append(Dealt(one.card, quotes=quotes))
    return tuple(seen)


def seen(session: GameSession) -> tuple[Dealt, ...]:
    """For the bottom of the same group's next deck: the cards passed over, and under them the used."""
    secret = session.log.exclude(audience__in=("", SEATED)).values_list("sequence", flat=True)
    drafts = set(map(str, secret))
    shown = (one for one in dealt(session) if one.move not in drafts)
    return tuple(Dealt(one.card) for one in sorted(shown, key=lambda one: bool(one.move)))


def _quotes(values: Mapping[str, str], ask: Ask, card: Drawn) -> bool:
    parts = by_field(ask, card).items()
    return any(part and part[:40] in values.get(field, "") for field, part in parts)
