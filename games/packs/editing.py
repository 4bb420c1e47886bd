"""Changing a pack one card at a time."""

from collections.abc import Callable, Collection, Iterable

from msgspec.structs import replace

from games.models import Upload
from games.packs import decks, files, shelf
from games.text.language import say
from rules.cards import Card, Kind, Pack, lot
from rules.messages import _
from rules.refusals import IllegalMove
from rules.registry import GAMES
from rules.words import NAME

__all__: list[str] = []


def kinds(pack: Pack) -> dict[str, Kind]:
    cards = GAMES[pack.game].cards
    assert cards is not None
    return {kind.name: kind for kind in cards.kinds}


def card_id(card: Card) -> str:
    """By its words, so that a form from an older page can't overwrite another card."""
    return f"{lot(card.kind, card.parts, card.set):x}"


def find(pack: Pack, wanted: str) -> Card | None:
    return next((card for card in pack.cards if card_id(card) == wanted), None) if wanted else None


def copy(player: int, pack: Pack) -> Upload:
    room = NAME - len(say(_("{name} (copy)", name="")))
    return shelf.add(player, replace(pack, name=say(_("{name} (copy)", name=pack.name[:room]))))


def change(token: str, how: Callable[[Pack], Pack]) -> None:
    """Inside a transaction. The row is locked, so that two tabs' changes are both kept."""
    upload = Upload.objects.select_for_update().filter(token=token).first()
    if upload is None:
        raise IllegalMove(_("That pack is no longer here. Pick another."))
    pack = how(decks.decoded(upload.cards))
    files.must_upload(pack)
    shelf.change(upload, pack)


def with_card(pack: Pack, card: Card, instead_of: str = "") -> Pack:
    """If the card that it replaces has gone meanwhile, it is added. A set follows its opening."""
    old = find(pack, instead_of)
    if old is None:
        cards = [*pack.cards, card]
    else:
        moved = _led_only_by(pack, [old]) if card.set else set()
        others = (replace(c, set=card.set) if c.set in moved else c for c in pack.cards)
        cards = [card if was == old else now for was, now in zip(pack.cards, others, strict=True)]
    return replace(pack, cards=tuple(dict.fromkeys(cards)))


def sets_led(pack: Pack, cards: Iterable[Card]) -> set[str]:
    leading = {name for name, kind in kinds(pack).items() if kind.leads}
    return {card.set for card in cards if card.set and card.kind in leading}


def _led_only_by(pack: Pack, cards: Collection[Card]) -> set[str]:
    return sets_led(pack, cards) - sets_led(pack, set(pack.cards).difference(cards))


def going_with(pack: Pack, cards: Collection[Card]) -> set[Card]:
    """These cards, and the rest of their sets that could never be dealt without them."""
    stranded = _led_only_by(pack, cards)
    return {*cards, *(card for card in pack.cards if card.set in stranded)}


def without(pack: Pack, cards: Collection[Card]) -> Pack:
    going = going_with(pack, cards)
    left = tuple(card for card in pack.cards if card not in going)
    if not left:
        raise IllegalMove(_("A pack needs at least one card. Add another first."))
    return replace(pack, cards=left)
