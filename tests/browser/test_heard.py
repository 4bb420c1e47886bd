"""A recording's words on open pages, from the real model."""

import pytest
from playwright.sync_api import expect

from tests.support import speech
from tests.support.remote import remote
from tests.support.server import Server
from tests.support.voices import clips, needs_voices

pytestmark = [pytest.mark.slow, needs_voices, speech.needs_the_extra]

PHONE = {"width": 390, "height": 844}


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path / "data", WAYSIDE_SPEECH_MODEL="") as server:
        yield server


def test_words_arrive_live_and_their_teller_confirms_or_corrects_them(player, server):
    teller = remote(server, "Maya").create("desert-journey", "journeyer")
    guide = remote(server, "Sam").join(teller.invite("guide"))
    teller.move("sheet", name="Noor", city="finish the boat", desert="the empty chair")
    teller.move("open_scene", text="stood in the rain")
    maya, sam = player("Maya", viewport=PHONE).take_over(teller), player("Sam").take_over(guide)
    first, second = (f"#e{speech.send(teller, 'narrate', clip)}" for clip in clips()[1:3])
    expect(sam.page.locator(second)).to_contain_text("Writing down the words")
    expect(sam.page.locator(second)).to_contain_text("selfish", timeout=600_000)
    expect(sam.page.locator(f"{first} .marks")).to_have_text("heard by a machine")
    expect(maya.page.locator(second)).to_contain_text("selfish")
    expect(maya.page.get_by_role("button", name="Ready for the Challenge")).to_be_in_viewport()

    maya.page.dblclick(f"{first} [data-confirm-words] button")
    expect(sam.page.locator(f"{first} .marks")).to_have_count(0)
    expect(sam.page.locator(first)).to_contain_text("young man")

    maya.page.click(f"{second} >> text=Correct it")
    box = maya.page.locator("#dialog textarea")
    assert "selfish" in box.input_value()
    box.fill("He was only cold.")
    maya.page.click("text=Save the correction")
    expect(sam.page.locator(f"{second} .prose")).to_have_text("He was only cold.")
    expect(sam.page.locator(f"{second} .marks")).to_have_text("edited")
    maya.assert_live_equals_reloaded()
