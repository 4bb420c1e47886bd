"""On a phone the card asks one thing, legibly and whole, with the story in view above it."""

import random
from collections import Counter
from urllib.parse import urlsplit

import pytest

from tests.support.chromium import level, next_move
from tests.support.measures import PHONE, Measures
from tests.support.remote import remote
from tests.support.stories import JOURNEY, WANDERING, Telling

ROLES = {
    "desert-journey": ("journeyer", "guide", "voice"),
    "wanderers": ("gm", "wanderer", "wanderer"),
}
STORIES = {"desert-journey": JOURNEY, "wanderers": WANDERING}
LONG = {"city", "desert", "statement", "burden"}
MORE = ", which I have carried for longer than anything else, and have never said aloud" * 2


def long(words):
    return (words + MORE)[:120]


def lengthened(story):
    return {
        move: [{k: long(v) if k in LONG else v for k, v in each.items()} for each in made]
        for move, made in story.items()
    }


@pytest.fixture
def seat(player, server):
    def everyone(game, language, **options):
        hosting, *joining = ROLES[game]
        host = remote(server, "Maya").create(game, hosting, language=language, **options)
        names = zip(("Sam", "Ines"), joining, strict=True)
        guests = [remote(server, name).join(host.invite(role)) for name, role in names]
        return [player(guest.name, **PHONE).take_over(guest) for guest in (host, *guests)]

    return everyone


@pytest.mark.parametrize(
    ("game", "language"),
    [("desert-journey", "en"), pytest.param("wanderers", "de", marks=pytest.mark.slow)],
)
def test_the_card_keeps_its_measures_as_a_game_opens(seat, game, language):
    players = seat(game, language)
    measures = Measures(players, thorough=False)
    Telling(players, lengthened(STORIES[game]), measures).play(most=7)
    measures.check()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("game", list(STORIES))
def test_the_card_keeps_its_measures_at_every_step(seat, game, language):
    players = seat(game, language)
    measures = Measures(players, thorough=True)
    Telling(players, lengthened(STORIES[game]), measures).play()
    measures.check()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_card_keeps_its_measures_on_the_rarer_ways_of_a_wandering(seat, language):
    players = gm, ash, bryn = seat("wanderers", language)
    measures = Measures(players, thorough=True)
    attributes = {f"attribute_{n}": f"What was left behind, part {n}" for n in (4, 5, 6)}
    roads = {"road_2": long("Over the hills"), "road_3": "Down the mine"}
    for who, move, values in (
        (ash, "sheet", {"name": "Ash", **attributes}),
        (bryn, "sheet", {"name": "Bryn"}),
        (gm, "propose", {}),
        (gm, "open_crossroad", roads),
        (gm, "draft_crossroad", {}),
        (gm, "add_road", {}),
        (gm, "mark_road", {}),
        (ash, "add", {"statement": long("I row"), "effect": "lore"}),
        (bryn, "write_lore", {}),
        (gm, "close_lore", {}),
        (bryn, "accept_burden", {}),
        (gm, "place_burden", {"burden": long("A cough")}),
        (ash, "invoke", {"effect": "remove"}),
        (bryn, "add", {"statement": long("I sing"), "effect": "handle"}),
        (gm, "another_turn", {}),
        (ash, "accept_burden", {}),
        (gm, "place_burden", {}),
        (bryn, "invoke", {"effect": "handle"}),
        (gm, "another_turn", {}),
        (ash, "invoke", {"effect": "handle"}),
        (bryn, "invoke", {"effect": "handle"}),
    ):
        who.move(move, **values)
        level(players)
        measures()
    assert gm.page.get_attribute("[data-ending]", "data-ending") == "darkness"
    measures.check()


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_card_keeps_its_measures_as_a_party_shapes_its_origin_and_its_road(seat, language):
    players = gm, ash, bryn = seat("wanderers", language, origin="players")
    measures = Measures(players, thorough=True)
    roads = {"road_1": long("The towpath"), "road_2": long("Over the hills"), "road_3": "The mine"}
    for who, move, values in (
        (ash, "set_genre", {}),
        (ash, "add_to_list", {"list": "no"}),
        (bryn, "pass_lists", {}),
        (gm, "set_destination", {}),
        (ash, "sheet", {"name": "Ash"}),
        (bryn, "sheet", {"name": "Bryn"}),
        (gm, "draft_crossroad", roads),
        (gm, "draft_crossroad", {}),
        (gm, "open_draft", {}),
        (gm, "discard_draft", {}),
        (ash, "add", {"effect": "handle"}),
        (gm, "end_turn", {}),
        (gm, "call_onward", {}),
        (ash, "vote", {"choice": "0"}),
        (bryn, "vote", {"choice": "1"}),
        (gm, "break_tie", {}),
        (bryn, "leave_party", {}),
        (bryn, "rejoin", {}),
    ):
        who.move(move, **values)
        level(players)
        measures()
    measures.check()


@pytest.mark.slow
@pytest.mark.parametrize(("game", "language"), [("desert-journey", "de"), ("wanderers", "en")])
def test_the_card_keeps_its_measures_alone(player, game, language):
    maya = player("Maya", locale=language, **PHONE)
    maya.page.goto(maya.base)
    maya.page.click(f"form[data-solo={game}] button")
    measures = Measures([maya.connected()], thorough=True)

    def once_the_stand_ins_rest():
        maya.page.wait_for_selector("[data-due], [data-ending]", state="attached")
        measures()

    telling = Telling([maya], lengthened(STORIES[game]), once_the_stand_ins_rest)
    once_the_stand_ins_rest()
    for _move in range(16):
        if maya.page.locator("[data-ending]").count():
            break
        move, choice, _values = next_move(maya, random.Random(1))
        telling.make(maya, move, choice)
    measures.check()


class Lingering(Telling):
    """Favours the Desert, which a second Voice always backs, until it has three Traits to stake."""

    def __init__(self, players, look, dissenter):
        super().__init__(players, lengthened(JOURNEY), look)
        self.dissenter, self.made = dissenter, Counter()

    def choose(self, open_now):
        if "abstain" in open_now:  # the Voices split, so that their die has to be placed
            return "journeyer"
        grown = self.made["write_trait"] >= 2
        challenges = ("journey", "nightmare") if grown else ("introspection", "desert")
        return next((c for c in (*challenges, "opposing") if c in open_now), None)

    def before(self, move, player):
        self.made[move] += 1
        if move == "vote":
            self.dissenter.move("vote", side="opposing")


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
def test_the_card_keeps_its_measures_as_a_sheet_fills_with_long_traits(seat, server, language):
    players = seat("desert-journey", language)
    dissenter = remote(server, "Tobi").join(urlsplit(players[0].invite("voice")).path)
    measures = Measures(players, thorough=True)
    telling = Lingering(players, lambda: None, dissenter)
    wanted = {"choose_trait", "place_voices_die", "break_tie", "write_trait", "raise_trait"}
    for _round in range(30):  # the dice decide which moves come up
        telling.play(most=10)
        if wanted <= set(telling.made):
            break
    assert wanted <= set(telling.made)
    measures.check()


def test_the_measures_notice_a_card_that_breaks_them(wandering):
    _, wanderer = wandering
    wanderer.page.set_viewport_size(PHONE["viewport"])
    wanderer.page.evaluate("""() => {
      const title = document.querySelector("#turn h2");
      Object.assign(title.style, { fontSize: "12px", width: "3rem", height: "1em", overflow: "hidden" });
      title.after(...Array.from({ length: 6 }, () => document.createElement("button")));
      document.querySelector(".tabbed[open] textarea").style.minHeight = "0";
      document.querySelector(".tabbed[open] textarea").style.height = "44px";
    }""")
    measures = Measures([wanderer], thorough=True)
    measures()
    for fault in (" controls", "small", "short", "cut"):
        assert any(fault in noted for noted in measures.faults), fault
