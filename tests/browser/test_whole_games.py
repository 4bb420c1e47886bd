import json

import pytest
from playwright.sync_api import expect

from tests.support.card import walk
from tests.support.chromium import PHONE, level, onward, play


def play_and_compare(players):
    """Plays to the end, proving on the way that live pages equal reloaded ones.

    Returns the ending that each player is shown.
    """
    play(
        players,
        after_each=lambda n: n % 3 or players[n // 3 % len(players)].assert_live_equals_reloaded(),
    )
    for each in players:
        each.assert_live_equals_reloaded()
        assert any("data-ending" in frame for frame in each.frames), "it came by the socket"
        assert each.errors == []
    return [each.page.get_attribute("[data-ending]", "data-ending") for each in players]


@pytest.mark.slow
def test_four_people_play_a_journey_and_read_it(player):
    journeyer = player("Maya").create("desert-journey", "journeyer")
    guide = player("Sam", **PHONE).join(journeyer.invite("guide"))
    voices = [player(name).join(journeyer.invite("voice")) for name in ("Ines", "Tobi")]
    voices[0].say("a whisper", "voices")
    (ending,) = set(play_and_compare([journeyer, guide, *voices]))
    assert [any("a whisper" in f for f in p.frames) for p in (journeyer, guide, voices[1])] == [
        False,
        False,
        True,
    ]
    journeyer.move("epilogue", text="The door was open.")
    voices[1].go_on()
    voices[1].page.click("[data-skip=epilogue]")
    voices[1].page.click("text=Read the whole story")
    expect(voices[1].page.locator(".book")).to_contain_text("The door was open.")
    with voices[1].page.expect_download() as download:
        voices[1].page.click("[data-export=json]")
    assert json.loads(download.value.path().read_text())["journeys"][0]["ending"] == ending
    guide.page.goto(guide.base + "/import/")
    guide.page.set_input_files("[name=file]", download.value.path())
    guide.page.click("form[data-import] button")
    expect(guide.page.locator("[data-ending]")).to_have_attribute("data-ending", ending)


@pytest.mark.slow
def test_two_players_guide_each_other(player):
    one = player("Maya").create("desert-journey", "journeyer", journeyers="2")
    shown = play_and_compare([one, player("Sam").join(one.invite("journeyer"))])
    # The dice may end the two journeys differently, and each Journeyer is shown their own.
    export = one.context.request.get(
        one.base + one.page.get_attribute("[data-export=json]", "href")
    )
    assert shown == [journey["ending"] for journey in export.json()["journeys"]]


@pytest.mark.slow
def test_a_wandering_arrives(player):
    gm = player("Maya").create("wanderers", "gm", origin="players")
    party = [player(name, **PHONE).join(gm.invite("wanderer")) for name in ("Sam", "Ines")]
    party[0].move("set_genre")
    party[0].move("add_to_list", list="no", text="Guns")
    party[1].move("pass_lists")
    for each in party:
        each.move("sheet")
    assert play_and_compare([gm, *party]) == ["arrived"] * 3
    expect(gm.page.locator(".way")).to_contain_text("No: Guns")


def test_a_wandering_falls_to_darkness(wandering):
    gm, wanderer = wandering
    wanderer.move("add")
    gm.move("another_turn")
    form = wanderer.form("invoke")
    expect(form).to_contain_text("darkness")
    expect(form.locator("[name=darkness]")).to_have_attribute("required", "")
    wanderer.move("invoke")
    level(wandering)
    assert play_and_compare(wandering) == ["darkness"] * 2


@pytest.mark.slow
def test_a_game_on_one_device_by_keyboard_alone(player):
    everyone = player("All")
    page = everyone.page

    def tab_to(selector):
        for _ in range(60):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            name = page.get_attribute(selector, "name")
            in_its_group = page.locator(f"[type=radio][name='{name}']:focus").count()
            page.keyboard.press("ArrowDown" if in_its_group else "Tab")
        raise AssertionError(f"can't reach {selector}")

    def press(selector):
        tab_to(selector)
        page.keyboard.press("Space")

    def fill(selector, words):
        tab_to(selector)
        page.keyboard.type(words)

    for game in ("desert-journey", "wanderers"):
        page.goto(everyone.base)
        tab_to(f"form[action*={game}][action*=one-device] button")
        page.keyboard.press("Enter")
        for _ in range(400):
            page.wait_for_selector("main[data-connection=live]")
            page.wait_for_function("() => document.activeElement.closest('#move, .last-scene')")
            if page.locator("[data-ending]").count():
                tab_to("[data-onward]")
                page.keyboard.press("Enter")
                break
            at = page.get_attribute("main", "data-sequence")
            form = onward(page)
            wanted = {"road_1_arrives": "on", "challenge": "endgame"}
            with page.expect_response(lambda r: r.request.method == "POST") as answer:
                css = f"[id='{form.get_attribute('id')}']"
                walk(everyone.run, press, fill, css, values=wanted)
            if seat := answer.value.headers.get("hx-redirect"):
                page.wait_for_url(f"**{seat}")
            expect(page.locator("main")).not_to_have_attribute("data-sequence", at)
        expect(page.locator("[data-ending]")).to_be_visible()


def test_a_move_works_without_scripts(player):
    maya = player("Maya", java_script_enabled=False)
    page = maya.page
    page.goto(maya.base)
    page.click("form[action*=wanderers][action*=one-device] button")
    page.fill("[data-move=propose] [name=origin]", "Here")
    page.fill("[data-move=propose] [name=destination]", "There")
    page.click("text=Propose them")
    expect(page.locator("[data-log=story]")).to_contain_text("Destination There")
