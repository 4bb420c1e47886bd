import pytest
from playwright.sync_api import expect

from tests.support.measures import PHONE, Measures
from tests.support.photos import photo

pytestmark = pytest.mark.slow


def open_form(page, kind):
    page.click("[data-more]")
    page.click("#pictures > summary")
    page.wait_for_selector("[data-cover]", state="detached")  # or the next press may be a double
    fold = page.locator(f"#pictures [data-key={kind}]")
    if not fold.evaluate("(fold) => fold.open"):
        fold.locator("summary").click()
    return fold.locator("form[data-picture]")


def choose(form, data):
    form.locator("[name=file]").set_input_files(
        {"name": "IMG_0001.HEIC", "mimeType": "image/heic", "buffer": data}
    )


def test_pictures_are_added_from_behind_the_cards_extra_control(begin):
    host, other = begin(**PHONE)
    page, measures = host.page, Measures([host], thorough=True)
    expect(page.locator("#pictures")).to_be_hidden()
    form = open_form(page, "scene")
    form.locator("[name=description]").fill("The quay at dawn")
    measures.look(host)
    assert not measures.faults
    choose(form, b"not a picture")
    form.locator("button").click()
    expect(page.locator("[data-refusal]")).to_contain_text("not a picture")
    expect(form.locator("[name=description]")).to_have_value("The quay at dawn")
    choose(form, photo("HEIF", 6))
    form.locator("button").dblclick()
    expect(other.page.get_by_alt_text("The quay at dawn")).to_have_js_property("naturalWidth", 96)
    expect(page.locator("#pictures")).to_be_hidden()
    expect(other.page.locator("#move")).to_be_in_viewport(ratio=0.9)

    other.page.locator(".entry:has(.scene) .handle").click()
    other.page.click("#dialog [data-remove-picture] button")
    expect(page.locator(".scene")).to_have_count(0)


def test_a_chosen_file_stays_while_others_play(journey):
    journeyer, guide = journey
    form = open_form(journeyer.page, "portrait")
    choose(form, photo())
    guide.move("narrate", text="The rain stops")
    journeyer.reach(guide.sequence)
    expect(form).to_be_hidden()  # a new question takes the card back
    open_form(journeyer.page, "portrait").locator("button").click()
    expect(guide.page.locator("img[data-portrait]")).to_have_js_property("naturalWidth", 96)


def test_a_cover_is_added_with_no_script(journey, player):
    journeyer, _guide = journey
    plain = player("Maya", java_script_enabled=False)
    plain.context.add_cookies(journeyer.context.cookies())
    page = plain.page
    page.goto(journeyer.page.url)
    page.click("#pictures > summary")
    page.click("#pictures [data-key=cover] > summary")
    choose(form := page.locator("form[data-picture=cover]"), photo())
    with page.expect_navigation():
        form.locator("button").click()
    page.goto(journeyer.page.url + "story/")
    expect(page.locator(".cover img")).to_be_visible()
