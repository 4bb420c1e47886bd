import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.support.chromium import PHONE
from tests.support.remote import remote_gm

# Chapters of many lengths, so that some end just short of a page's foot and some just past it.
LENGTHEN = """() => document.querySelectorAll(".chapter").forEach((chapter, n) => {
  const leaves = [...chapter.querySelectorAll(".leaf")];
  for (let i = 0; i < 7 * n + 3; i++) chapter.append(leaves[i % leaves.length].cloneNode(true));
})"""


@pytest.mark.parametrize(("game", "device"), [("desert-journey", {}), ("wanderers", PHONE)])
def test_the_printed_contents_give_each_chapters_page(player, server, game, device):
    page = player("New", **device).page
    page.goto(f"{server.url}/samples/{game}/")
    page.evaluate(LENGTHEN)
    # A font that arrived between the count and the printing would move the pages' breaks.
    page.evaluate("async () => { await document.fonts.ready; }")
    printed = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True)))
    texts = [re.sub(r"\s", "", sheet.extract_text()) for sheet in printed.pages]
    begins = {
        name.lstrip("/"): printed.get_destination_page_number(place) + 1
        for name, place in printed.named_destinations.items()
    }
    for link in page.locator(".contents a").all():
        number = begins[link.get_attribute("href").lstrip("#")]
        assert re.sub(r"\s", "", f"{link.text_content()}{number}") in texts[1]
        assert str(number) in texts[number - 1]
    assert number > page.locator(".chapter").count() + 3  # some chapters ran over


def test_a_chapter_is_titled_while_a_spectator_watches(player, journey):
    host, _guide = journey
    table = host.page.url
    host.page.goto(table + "host/")
    host.page.click("button[value=share]")
    spectator = player("Spectator")
    spectator.page.goto(host.page.input_value("[data-share]"))
    before = spectator.connected().sequence
    host.page.goto(table + "story/")
    host.page.click(".titling summary")
    host.page.fill(".titling [name=text]", "Rain")
    host.page.keyboard.press("Enter")
    expect(host.page.locator(".chapter h2")).to_have_text("Rain")
    spectator.reach(before + 1)


def test_a_link_goes_to_the_share_sheet_where_there_is_one(player):
    host = player("Maya", **PHONE)
    host.context.add_init_script("delete Navigator.prototype.share")
    host.create("wanderers", "gm")
    host.page.goto(host.page.url + "host/")
    button = host.page.locator("[data-share-sheet]").first
    expect(button).to_be_hidden()
    host.page.add_init_script("navigator.share = async (what) => { window.shared = what; }")
    host.page.reload()
    button.tap()
    assert host.page.evaluate("window.shared") == {"url": host.invite("any")}


def test_the_button_prints_only_once_the_fonts_have_come(player, server):
    page, held = player("Maya").take_over(remote_gm(server)).page, []
    page.add_init_script("window.print = () => { window.printed = document.fonts.status; }")
    page.route("**/*.woff2", lambda route: held.append(route))
    page.goto(page.url + "story/", wait_until="domcontentloaded")
    page.wait_for_function("() => document.fonts.status === 'loading'")
    page.locator("[data-print]").dispatch_event("click")
    page.unroute("**/*.woff2")
    assert page.wait_for_function("() => window.printed").json_value() == "loaded"
