import pytest
from playwright.sync_api import expect

from tests.support.chromium import PHONE

pytestmark = pytest.mark.slow


def test_a_pack_is_made_on_a_phone_and_no_typed_word_is_lost(player, server):
    page = player("Maya", **PHONE).page

    def press(name):
        page.wait_for_timeout(500)  # or it counts as the second half of a double tap
        page.get_by_text(name).first.click()

    page.goto(server.url + "/packs/small-debts/")
    page.get_by_text("Edit a copy").dblclick()
    press("The Guide’s openings")
    press("Add a card")
    box, adding = page.locator("[name=Text]"), page.url
    box.fill("the ferry left without ")
    press("{name}")
    page.keyboard.type(". Who waved, {nobody}?")
    page.reload()
    expect(box).to_have_value("the ferry left without {name}. Who waved, {nobody}?")
    expect(page.locator("[data-restored]")).to_be_visible()

    page.locator("button.primary").click()
    expect(page.locator("[data-refusal]")).to_contain_text("is not a blank")
    page.goto(adding)
    expect(box).to_have_value("the ferry left without {name}. Who waved, {nobody}?")
    box.fill("the ferry left without {name}. Who waved?")
    page.locator("button.primary").dblclick()
    expect(page.get_by_text("the ferry left without")).to_have_count(1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    press("Try it in a sample")
    expect(page.locator("#wanted")).to_contain_text("You recall that the ferry left without Noor.")
    page.goto(adding)
    expect(box).to_have_value("")
    box.fill("a false start")
    page.reload()
    press("Discard it")
    page.reload()
    expect(box).to_have_value("")
