"""The packs that a player can pick from: Wayside's own, their uploads, and any whose link they have."""

from typing import Any

from games.models import Upload
from games.packs import built_in, decks
from games.quotas import paying, usage
from rules.cards import Pack
from rules.core import Game
from rules.frozen import Frozen
from rules.messages import _
from rules.refusals import IllegalMove
from rules.registry import GAMES

MOST_UPLOADS = 200  # for one player


class Label(Frozen):
    key: str  # a built-in pack's name, or an upload's secret token
    game: str
    name: str
    about: str
    cards: int


def _label(key: str, pack: Pack) -> Label:
    return Label(key, pack.game, pack.name, pack.about, len(pack.cards))


def labels(game: Game[Any], language: str, player: int | None, linked: str = "") -> list[Label]:
    found = [_label(key, pack) for key, pack in built_in.packs(game, language).items()]
    uploads = Upload.objects.filter(game=game.slug).order_by("-pk")
    mine = uploads.filter(player_id=player or 0)
    if linked.isalnum():
        mine |= uploads.filter(token=linked)
    rows = mine.values_list("token", "game", "name", "about", "size") if player or linked else ()
    return found + [Label(*row) for row in rows]


def find(key: str, language: str) -> Pack | None:
    for game in GAMES.values():
        if game.cards and key in game.cards.packs:
            return built_in.packs(game, language)[key]
    upload = Upload.objects.filter(token=key).first() if key.isalnum() else None
    return decks.decoded(upload.cards) if upload else None


def for_table(game: Game[Any], key: str, language: str) -> Pack | None:
    """None asks for the default."""
    pack = find(key, language) if key else None
    if key and (pack is None or pack.game != game.slug):
        raise IllegalMove(_("That pack is no longer here. Pick another."))
    return pack


def _columns(pack: Pack) -> dict[str, Any]:
    digest, data = decks.encoded(pack)
    described = {"game": pack.game, "name": pack.name, "about": pack.about, "size": len(pack.cards)}
    return described | {"digest": digest, "cards": data}


def add(player: int, pack: Pack) -> Upload:
    """The same pack again is the upload that the player already has."""
    mine, columns = Upload.objects.filter(player_id=player), _columns(pack)
    if same := mine.filter(digest=columns["digest"]).first():
        return same
    if mine.count() >= MOST_UPLOADS:
        raise IllegalMove(_("You can keep {most} packs. Delete one first.", most=MOST_UPLOADS))
    paying.for_upload(len(columns["cards"].encode()))
    return Upload.objects.create(player_id=player, **columns)


def change(upload: Upload, pack: Pack) -> None:
    """It keeps its link. Tables that are using it keep the cards that they had."""
    row, columns = Upload.objects.filter(pk=upload.pk), _columns(pack)
    before = row.values_list(usage.Bytes("cards"), flat=True).first() or 0
    if (grown := len(columns["cards"].encode()) - before) > 0:
        paying.for_upload(grown)
    row.update(**columns)
