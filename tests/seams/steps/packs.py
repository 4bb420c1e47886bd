"""A pack that the host made in the editor, and changes while the table plays with it."""

from urllib.parse import urlencode

from games.models import Upload
from games.packs import decks, editing, files, shelf
from rules import wording
from rules.registry import GAMES
from tests.seams import markup, table_settings
from tests.seams.faults import accepted, require_equal
from tests.seams.steps import step
from tests.support.guests import filled


def _reword(world, maker, key, game):
    phrase = world.rng.choice([p for p in game.phrases.ritual if not p.blanks])
    worded = {wording.key(phrase): f"Обряд {len(world.told)}"}
    accepted(maker.post(f"/packs/{key}/edit/wording/", worded), "a pack’s wording is refused")
    return worded


def hack(world, host, game, language, key):
    """The key of the host's own copy of this pack, with a ritual phrase reworded."""
    world.tell(f"a host copies {key}, and rewords it")
    copied = host.post(f"/packs/{key}/copy/?language={language}")
    key = accepted(copied, "copying a pack is refused").split("/")[2]
    world.settings["wording"] = _reword(world, host, key, game)
    world.settings["pack"] = shelf.find(key, language).name
    world.maker = host, key
    return key


@step(3, lambda world: hasattr(world, "maker") and Upload.objects.filter(token=world.maker[1]))
def edit_the_pack(world):
    (maker, key), cards = world.maker, decks.load(world.session.deck_id)
    pack = shelf.find(key, "en")
    card = world.rng.choice(pack.cards)
    world.tell(f"its maker changes a card of the kind {card.kind}, and the pack’s wording")
    query = urlencode({"kind": card.kind, "card": editing.card_id(card)})
    [form] = markup.forms(maker.text(f"/packs/{key}/edit/card/?{query}"), "data-pack-draft")
    change = world.rng.choice([{"Text": "Другая карта"}, {"remove": "on"}])
    accepted(maker.post(form["action"], filled(form) | change), "changing a card is refused")
    _reword(world, maker, key, GAMES[pack.game])
    downloaded = files.read(maker.get(f"/packs/{key}/cards.csv").content, "x")
    require_equal(len(downloaded.cards), len(shelf.find(key, "en").cards), "a download differs")
    require_equal(decks.load(world.session.deck_id), cards, "editing a pack changes a table’s deck")
    table_settings.must_be(world.session, world.settings, "editing its pack")
