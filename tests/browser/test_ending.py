"""The first screen of the home page, and the last of a game."""

import pytest
from playwright.sync_api import expect

from tests.support.card import ONWARD
from tests.support.guests import filled
from tests.support.remote import remote

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
MOMENT = ".last-scene[open]"
NOTE_WHAT_SHOWS = """() => {
  window.shown = new Set([""]);
  const on = (css, name) => (document.querySelector(css) ? name : "");
  new MutationObserver(() => shown.add(on("#roll:not([hidden])", "roll") + on(".last-scene[open]", "ending")))
    .observe(document.body, { subtree: true, attributeFilter: ["hidden", "open"] });
}"""


def one_move_from_the_end(server, words="The lighthouse", **options):
    gm = remote(server, "Maya").create("wanderers", "gm", **options)
    ash = remote(server, "Sam").join(gm.invite("wanderer"))
    gm.move("propose", origin=words, destination=words)
    ash.move("sheet", name="Ash")
    gm.move("open_crossroad", place=words[:60], road_1="On", road_1_arrives="on")
    ash.move("add", effect="handle")
    return gm, ash


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_first_phone_screen_has_a_way_to_play_each_game_and_its_length(player, language):
    newcomer = player("Maya", **PHONE)
    newcomer.page.goto(f"{newcomer.base}/?language={language}")
    ways = newcomer.page.locator(".game .primary, [data-solo] button, [data-length]")
    expect(ways).to_have_count(6)
    for way in ways.all():
        expect(way).to_be_in_viewport(ratio=1)
    expect(newcomer.page.locator("a[href='/import/']")).not_to_be_in_viewport()


def test_an_ending_fills_the_screen_once_and_then_one_thing_is_asked_at_a_time(player, server):
    gm, _ash = one_move_from_the_end(server)
    maya, watcher = player("Maya", **PHONE).take_over(gm), player("Anyone")
    gm.host("share")
    watcher.page.goto(gm.page("host/").select_one("[data-share]")["value"])
    watcher.connected()
    page, way_out = maya.page, maya.page.get_by_text("Read the whole story")
    page.click("[data-tab=sheet]")
    gm.move("call_onward")
    expect(page.locator(MOMENT)).to_be_visible()
    assert page.locator(MOMENT).bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    expect(page.locator(f"{MOMENT} img")).not_to_have_js_property("naturalWidth", 0)
    page.click("[data-onward]")
    expect(page.locator("#move")).to_be_focused()
    page.reload()
    maya.connected()
    for hidden in (page.locator(MOMENT), page.locator("#naming"), way_out):
        expect(hidden).to_be_hidden()
    maya.move("narrate")
    maya.move("epilogue")
    expect(way_out).to_be_hidden()
    page.fill("#naming [name=title]", "Salt")
    page.click("#naming button")
    expect(page.locator("h1")).to_have_text("Salt")
    way_out.click()
    watcher.page.wait_for_selector(".last-scene", state="attached")
    watcher.go_on()
    watcher.page.click("text=Read the whole story")
    expect(watcher.page.locator(".cover h1")).to_have_text("Salt")


def test_it_waits_for_a_sentence_to_be_finished_and_comes_again_after_a_take_back(player, server):
    gm, ash = one_move_from_the_end(server)
    sam = player("Sam").take_over(ash)
    talk, moment = sam.page.locator("[data-say=table] textarea"), sam.page.locator(MOMENT)
    talk.press_sequentially("nearly ")
    gm.move("call_onward")
    sam.page.wait_for_selector("[data-ending]", state="attached")
    sam.page.keyboard.type("there")
    expect(talk).to_have_value("nearly there")
    talk.press("Enter")
    expect(moment).to_be_visible()
    sam.page.keyboard.press("Escape")
    undo = gm.page().select_one("#take-back")
    gm.post(undo["action"], filled(undo))
    expect(sam.page.locator(".last-scene")).to_have_count(0)
    gm.move("call_onward")
    expect(moment).to_be_visible()


def test_it_greets_someone_who_was_away_and_gives_way_by_itself(player, server):
    gm, ash = one_move_from_the_end(server)
    gm.move("call_onward")
    sam = player("Sam")
    sam.page.clock.install()
    expect(sam.take_over(ash).page.locator(MOMENT)).to_be_visible()
    sam.page.clock.fast_forward(12_000)
    expect(sam.page.locator(MOMENT)).to_have_count(0, timeout=2000)
    sam.move("epilogue")
    expect(player("Sam").take_over(ash).page.locator(MOMENT)).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_whoever_skips_still_gets_out(player, server, scripts):
    gm, _ash = one_move_from_the_end(server)
    gm.move("call_onward")
    maya = player("Maya", **PHONE, java_script_enabled=scripts)
    maya.connected = lambda: maya
    page = maya.take_over(gm).page
    expect(page.locator(".last-scene h2")).to_be_in_viewport()
    page.click("[data-onward]")
    page.click("[data-skip=epilogue]")
    expect(page.locator("[data-move=narrate]")).to_be_hidden()
    page.click("[data-skip=names]")
    expect(page.locator("#naming")).to_be_hidden()
    page.click("text=Read the whole story")
    expect(page.locator(".cover h1")).to_have_text("The Long Way Home")


def test_the_last_roll_is_shown_before_the_ending_that_it_brings(player, server):
    maya = remote(server, "Maya").create("desert-journey", "journeyer")
    sam = remote(server, "Sam").join(maya.invite("guide"))
    watching = player("Sam", reduced_motion="no-preference").take_over(sam).page
    watching.evaluate(NOTE_WHAT_SHOWS)
    while not maya.page().select_one("[data-ending]"):
        watching.keyboard.press("Escape")  # an earlier roll
        guest = next(each for each in (maya, sam) if each.page().select_one("[data-due]"))
        form = next(filter(None, map(guest.page().select_one, ONWARD)))
        open_now = {choice["value"] for choice in form.select("[name=challenge]:not([disabled])")}
        pick = next((c for c in ("endgame", "journey", "desert") if c in open_now), "")
        guest.send(form, **({"challenge": pick} if pick else {}))
    expect(watching.locator(MOMENT)).to_be_visible()
    shown = watching.evaluate("[...shown]")
    assert (sorted(shown), shown[-1]) == (["", "ending", "roll"], "ending")
