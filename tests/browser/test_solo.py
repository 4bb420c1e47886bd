import pytest
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}}


@pytest.mark.slow
def test_alone_on_a_phone_the_page_follows_whichever_wanderer_is_to_act(player):
    maya = player("Maya", **PHONE)
    maya.page.goto(maya.base)
    maya.page.click("form[data-solo=wanderers] button")
    maya.connected().page.click("[data-another-seat] button")
    expect(maya.page.locator(".switch a")).to_have_count(2)
    maya.connected().move("sheet", name="Ash")
    maya.move("sheet", name="Bryn")
    expect(maya.page.locator(".switch bdi")).to_have_text(["Ash", "Bryn"])
    title = maya.page.locator("#turn h2")
    expect(title).to_contain_text("does Bryn do")
    maya.move("add", effect="lore")
    expect(maya.page.locator("[data-log=story] > li").last).to_contain_text("Stand-in")
    maya.move("write_lore")
    expect(title).to_contain_text("does Ash do")


@pytest.mark.slow
def test_a_card_is_swapped_and_rewritten_where_it_stands_until_it_is_answered(player):
    maya = player("Maya", **PHONE)
    maya.page.goto(maya.base)
    maya.page.click("form[data-solo=desert-journey] button")
    expect(maya.connected().page.get_by_role("button", name="Long journey")).to_be_in_viewport()
    maya.move("sheet", name="Noor")
    maya.move("open_scene", text="ran")
    card = maya.page.locator("[data-log=story] li:has([data-open-card])")
    for _twice in range(2):
        expect(card.get_by_role("button", name="Swap")).to_be_in_viewport()
        before = card.locator(".prose").inner_text()
        maya.page.wait_for_timeout(500)  # two presses on one spot would be one
        card.get_by_role("button", name="Swap").click()
        expect(card.locator(".prose")).not_to_have_text(before)
    card.get_by_role("link", name="Rewrite").click()
    maya.page.fill("#dialog textarea", "What was Jon holding?")
    maya.page.get_by_role("button", name="Use my words").click()
    expect(card.locator(".prose")).to_have_text("What was Jon holding?")
    maya.move("narrate", text="A plate.")
    expect(card.filter(has_text="Jon")).to_have_count(0)


@pytest.mark.slow
def test_a_gm_fills_a_whole_crossroad_with_one_press_and_keeps_their_own_words(player):
    gm = player("Maya", **PHONE).create("wanderers", "gm")
    wanderer = player("Sam").join(gm.invite("wanderer"))
    gm.move("propose")
    wanderer.move("sheet")
    form = gm.form("open_crossroad")
    fields = [form.locator(f"[name={n}]") for n in ("place", "conflict", "road_1", "road_3")]
    form.locator("[data-deal]").click()
    first = [field.input_value() for field in fields]
    assert all(first)
    gm.field("open_crossroad", "conflict").fill("My own feud")
    gm.field("open_crossroad", "place")
    form.locator("[data-deal]").click()
    place, conflict, *_roads = (field.input_value() for field in fields)
    assert (place != first[0], conflict) == (True, "My own feud")
    gm.move("open_crossroad")
    expect(wanderer.page.locator("[data-log=story]")).to_contain_text(place)
