"""A table's own copy of its cards. Tables with the same cards share a row, which never changes."""

from functools import cache, lru_cache
from hashlib import sha256
from typing import Any

import msgspec
from msgspec.structs import replace

from games.models import Deck
from games.packs import built_in
from games.quotas import usage
from rules.cards import Kind, Pack, completed
from rules.core import Game
from rules.registry import GAMES

__all__ = ["encoded", "keep", "load", "release"]


def encoded(pack: Pack) -> tuple[str, str]:
    """Its digest, and its JSON."""
    data = msgspec.json.encode(pack)
    return sha256(data).hexdigest()[:32], data.decode()


class _Stored(msgspec.Struct):
    edition: int = 1  # the first did not name itself


def decoded(data: str) -> Pack:
    edition = msgspec.json.decode(data, type=_Stored).edition
    return replace(msgspec.json.decode(data, type=Pack), edition=edition)


def _cannot_play(pack: Pack, kind: Kind) -> bool:
    """Asks less than `Kind.is_sure`, so that an imported deck stays as it was wherever it can."""
    return not kind.optional and all(kind.needs(c) for c in pack.cards if c.kind == kind.name)


def keep(game: Game[Any], pack: Pack | None, language: str, *, in_play: bool = False) -> str | None:
    """The digest of a stored deck made from this pack, or else from the game's default.

    One that is already `in_play`, as an export's is, gains only what play can't go on without.
    """
    spare = built_in.default(game, language)
    if spare is None or game.cards is None:
        return None
    if pack and in_play:
        lacking = [kind.name for kind in game.cards.kinds if _cannot_play(pack, kind)]
        spare = replace(spare, cards=tuple(card for card in spare.cards if card.kind in lacking))
    cards = replace(pack or spare, wording=())  # the table has that, and its host may change it
    digest, data = encoded(completed(cards, spare, game.cards.kinds))
    Deck.objects.bulk_create([Deck(digest, data)], ignore_conflicts=True)
    return digest


def unpaid(digest: str | None) -> int:
    """A deck's bytes, if no table has it yet. The first one pays for them."""
    if digest is None or digest in _our_own():
        return 0
    new = Deck.objects.filter(pk=digest, sessions=None)
    return new.values_list(usage.Bytes("cards"), flat=True).first() or 0


@cache
def _our_own() -> dict[str, Pack]:
    packs = (pack for game in GAMES.values() for pack in built_in.packs(game, "en").values())
    return {encoded(pack)[0]: pack for pack in packs}


@lru_cache(maxsize=64)
def load(digest: str) -> Pack:
    return _our_own().get(digest) or decoded(Deck.objects.get(digest=digest).cards)


def release(digest: str | None) -> None:
    """After a table is deleted: an uploaded pack's words don't outlive the last table with them."""
    if digest and digest not in _our_own():
        Deck.objects.filter(digest=digest, sessions=None).delete()
