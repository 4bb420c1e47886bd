"""What a teller can do with a recorded passage afterwards, and what the others then see."""

import pytest
from playwright.sync_api import expect

from tests.support.measures import PHONE
from tests.support.tones import tone

pytestmark = pytest.mark.slow

DURATION = """(audio) => new Promise((resolve) => {
  audio.onloadedmetadata = () => resolve(audio.duration);
  audio.preload = "metadata";
  audio.load();
})"""


def test_a_teller_adds_a_line_says_yes_to_the_link_and_removes_the_recording(journey, player):
    maya, sam = journey
    sam.page.set_viewport_size(PHONE["viewport"])
    form = sam.page.locator("form[data-move=narrate]")
    fields = form.evaluate("(form) => Object.fromEntries(new FormData(form))")
    memo = {"name": "memo.m4a", "mimeType": "audio/mp4", "buffer": tone(3, "ipod", "aac")}
    sam.context.request.post(
        sam.base + form.get_attribute("action"), multipart=fields | {"recording": memo}
    )
    assert maya.page.locator("audio").evaluate(DURATION) == pytest.approx(3, abs=0.2)
    expect(maya.page.locator("[data-add-line]")).to_have_count(0)

    host = maya.context.new_page()
    host.goto(maya.page.url + "host/")
    host.get_by_role("button", name="Make a read-only link").click()
    public = player("Spectator").page
    public.goto(host.locator("[data-share]").input_value())
    expect(public.get_by_text("Told aloud")).to_be_visible()
    expect(public.locator("audio")).to_have_count(0)

    sam.page.locator("[data-add-line]").click()
    sam.page.get_by_label("A line to remember it by").fill("The ferry had already gone.")
    sam.page.locator("#dialog").get_by_role("button", name="Save", exact=True).click()
    expect(public.get_by_text("The ferry had already gone.")).to_be_visible()

    for press, players in (("Let a public link play my voice", 1), ("Remove this recording", 0)):
        expect(sam.page.locator("#dialog")).to_be_hidden()
        sam.page.locator(".entry:has(audio) .handle").click()
        sam.page.get_by_role("button", name=press).click()
        expect(public.locator("audio")).to_have_count(players)
    expect(maya.page.locator("audio")).to_have_count(0)
    expect(maya.page.get_by_text("The ferry had already gone.")).to_be_visible()
    sam.assert_live_equals_reloaded()
