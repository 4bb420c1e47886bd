"""Wayside's own packs: how deep they are, and that a translation is the same pack."""

import random
from collections import Counter
from functools import partial

import pytest

from benchmarks import guides
from games.packs import built_in
from rules.cards import Dealt
from rules.registry import GAMES
from tests.rules.desert_journey.test_stand_ins import scenes
from tests.rules.wanderers.test_stand_ins import SHEET, walk
from tests.support.stand_ins import StandInTable

JOURNEY, WANDERERS = GAMES["desert-journey"], GAMES["wanderers"]
FILES = sorted((path.parent.name, path.stem) for path in built_in.FOLDER.glob("*/*.csv"))
OPENINGS = 24  # three journeys of sixteen scenes


def pack_of(language, name):
    game = next(game for game in GAMES.values() if name in game.cards.packs)
    return built_in.packs(game, language)[name]


def journey(pack, seed, seen):
    table = StandInTable(JOURNEY, ["journeyer", "kind"], pack, seed, long_journey="on")
    table.dealt = seen
    list(scenes(table, 2 * OPENINGS // 3, "introspection"))
    return table


def wandering(pack, seed, seen):
    table = StandInTable(WANDERERS, ["long", "wanderer", "wanderer"], pack, seed)
    table.dealt = seen
    table.settle()
    for seat in (2, 3):
        table.move(seat, "sheet", name=f"Ash {seat}", attribute_3="Songs", **SHEET)
    table.settle()
    walk(table, random.Random(seed), careful=True)
    return table


@pytest.mark.slow
@pytest.mark.parametrize(("language", "name"), FILES)
def test_three_long_evenings_repeat_no_opening_origin_or_crossroad(language, name):
    pack, seen, played = pack_of(language, name), (), []
    journeys = pack.game == JOURNEY.slug
    for evening in "123":
        table = (journey if journeys else wandering)(pack, evening, seen)
        seen = tuple(Dealt(one.card) for one in table.dealt)
        played += [c for c in table.played if c.kind in ("opening", "origin", "crossroad")]
    wanted = {"opening": OPENINGS} if journeys else {"origin": 3, "crossroad": 3 * 8}
    assert Counter(card.kind for card in played) == wanted
    assert len({card.parts[0] for card in played}) == len(played)


@pytest.mark.slow
@pytest.mark.parametrize(("long", "share"), [(False, 1), (True, 0.9)])
def test_that_is_as_many_openings_as_three_journeys_to_the_city_take(long, share):
    play = partial(guides.journey, "hurrying", "fair", long, True)
    taken = [sum(play(3 * group + n).scene // 2 for n in range(3)) for group in range(100)]
    assert sum(openings <= OPENINGS for openings in taken) >= share * 100


@pytest.mark.parametrize(("language", "name"), FILES)
def test_every_set_is_whole_and_every_road_leads_to_one_other_crossroad(language, name):
    cards = pack_of(language, name).cards
    whole = (
        ["desert trait", "follow-up", "opening", "twist"],
        ["burden", "complication", "crossroad", "lore"],
        ["arrival", "origin"],
    )
    for word in {card.set for card in cards} - {""}:
        assert sorted(card.kind for card in cards if card.set == word) in whole, word
    crossroads = {card.set: card.parts[2:] for card in cards if card.kind == "crossroad"}
    reached = set()
    for word, roads in crossroads.items():
        ends = [end for road in roads for end in crossroads if end in road.casefold()]
        assert (len(ends), len({word, *ends})) == (3, 4), roads
        reached.update(ends)
    assert reached == crossroads.keys()


@pytest.mark.parametrize(("language", "name"), [file for file in FILES if file[0] != "en"])
def test_a_translation_has_each_card_in_its_place_with_the_same_blanks(language, name):
    pack, english = pack_of(language, name), pack_of("en", name)
    for card, original in zip(pack.cards, english.cards, strict=True):
        assert (card.kind, card.blanks, len(card.parts), bool(card.set)) == (
            original.kind, original.blanks, len(original.parts), bool(original.set),
        ), card  # fmt: skip


def test_the_default_and_the_gentle_packs_are_in_every_language():
    for game in GAMES.values():
        names = (game.cards.packs[0], *game.cards.gentle)
        assert {(code, name) for code in ("de", "es", "ja") for name in names} <= set(FILES)
