import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE, level

pytestmark = pytest.mark.slow


def go_on(player):
    """As someone would who skips whatever the ending asks."""
    page = player.page
    expect(page.locator("[data-ending]")).to_be_attached()
    page.wait_for_selector("dialog[open] [data-onward]")
    player.go_on()
    button = page.locator("form[data-continue] button")
    for step in ("epilogue", "names"):
        if not button.is_visible():
            page.click(f"[data-skip={step}]")
    before = page.url
    button.dblclick()
    page.wait_for_url(lambda url: url != before)
    return player.connected()


def walk(gm, party, place, conflict):
    level([gm, *party])
    gm.move("open_crossroad", place=place, conflict=conflict, road_1="On", road_1_arrives="on")
    for player, statement in party.items():
        level([gm, *party])
        player.move(
            "add", text="We find a way.", statement=statement, attribute="0", effect="handle"
        )
    level([gm, *party])
    gm.move("call_onward")
    level([gm, *party])


def test_a_saga_of_three_sessions(player):
    maya = player("Maya").create("wanderers", "gm", "The Salt Road")
    sam, ida = (player(name, **PHONE).join(maya.invite("wanderer")) for name in ("Sam", "Ida"))
    maya.move("propose", origin="A flooded river town", destination="The last lighthouse")
    sam.move("sheet", name="Ash")
    ida.move("sheet", name="Wren")
    party = {sam: "I was raised by ferrymen", ida: "My guild still owes me"}
    walk(maya, party, "A toll bridge", "The keeper wants a memory from each of you.")

    go_on(maya)
    go_on(sam)
    expect(sam.page.locator("[data-log=story]")).to_contain_text("A toll bridge")
    ida.go_on()
    ida.page.click("form[data-sit-out] button")
    expect(ida.page.locator("[data-sits-out]")).to_be_visible()
    sam.move("let_go")
    sam.move("set_out")
    maya.move("set_destination", destination="The orchard where the king is buried")
    walk(maya, {sam: "I can read the tides"}, "A night market", "Nobody here takes coin.")

    go_on(maya)
    go_on(sam)
    ida.page.goto(ida.base)
    ida.page.click("form[data-continue] button")
    sheet = ida.connected().page.locator("[data-region=sheet]")
    for words in ("My guild still owes me", "I can read the tides"):
        expect(sheet).to_contain_text(words)
    expect(sheet).not_to_contain_text("ferrymen")
    maya.move("set_destination", destination="Home, by the long way")
    walk(maya, {sam: "I keep my word", ida: "I sing"}, "A well that answers", "It asks first.")

    ida.page.goto(ida.page.url + "story/")
    expect(ida.page.locator("[data-episode]")).to_have_count(2)
    ida.page.get_by_role("link", name="Search").click()
    ida.page.fill("[name=q]", "takes coin")
    ida.page.keyboard.press("Enter")
    ida.page.click(".matches a")
    expect(ida.page.locator("#book2 #found")).to_be_in_viewport()
    maya.page.goto(maya.base)
    expect(maya.page.locator("li.card")).to_have_count(1)
    maya.page.click("li.card h3 a")
    expect(maya.page.locator("[data-road]")).to_be_visible()
    maya.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    links = maya.page.locator(".contents a")
    pages = links.evaluate_all("all => all.map(link => Number(link.dataset.page))")
    books, chapters = pages[:3], pages[3::2]
    assert books[0] < chapters[0] < books[1] < chapters[1] < books[2] < chapters[2]
    maya.page.click(".volume .contents li:last-child a")
    expect(maya.page.locator("#book3 h1")).to_be_in_viewport()
