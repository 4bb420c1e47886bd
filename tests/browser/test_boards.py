"""Boards, and a host with no seat, in real browsers."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.chromium import PHONE
from tests.support.gatherings import Organiser, Visitor
from tests.support.remote import RemoteClient
from tests.support.server import wayside

pytestmark = pytest.mark.slow

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
# Text that is too small, or tables and their scenes that are cut off.
UNREADABLE = """() => {
  const shown = [...document.querySelectorAll("main *")].filter((node) => node.checkVisibility());
  const worded = (node) => [...node.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  const small = (node) => worded(node) && parseFloat(getComputedStyle(node).fontSize) < 29.9;
  const cut = (node) => node.matches(".tile, .tile h2")
    && (node.getBoundingClientRect().bottom > innerHeight || node.scrollHeight > node.clientHeight + 2);
  return shown.filter((node) => small(node) || cut(node)).map((node) => node.outerHTML.slice(0, 99));
}"""


def must_be_readable(page):
    assert page.evaluate(UNREADABLE) == []
    assert [found["id"] for found in Axe().run(page).response["violations"]] == []


def gathering(server, guests, **values):
    organiser = Organiser("Maya", RemoteClient(server)).open("wanderers", table_size="2", **values)
    visitors = [Visitor(f"Guest {n}", RemoteClient(server)) for n in range(guests)]
    for n, visitor in enumerate(visitors):
        wish = {"name": visitor.name, "role": "wanderer" if n % 2 else "gm"}
        visitor.home = visitor.sit(visitor.post(organiser.link, wish)).url
    organiser.press("seat-everyone")
    return organiser, visitors


def to_the_crossroad(visitors):
    gm = visitors[0].go_to_table()
    wanderer = next(v for v in visitors[1::2] if v.go_to_table().session_id == gm.session_id)
    gm.move("propose")
    wanderer.move("sheet")
    gm.move("open_crossroad", conflict="The bridge keeper wants a story for a toll")
    return gm, wanderer


@pytest.mark.parametrize("tables", [2, 40])
def test_a_gatherings_board_is_live_and_readable_across_a_room(player, server, tables):
    organiser, visitors = gathering(server, 2 * tables)
    page = player("Projector", **PROJECTOR).page
    page.goto(server.url + organiser.page().select_one("a[data-board]")["href"])
    expect(page.locator(".tile")).to_have_count(tables)
    gm, _wanderer = to_the_crossroad(visitors)
    organiser.press("announce", text="Ten minutes left. " * 10)
    organiser.press("set-clock", minutes="10")
    expect(page.locator("[data-clock]")).to_contain_text("9:")
    expect(page.locator("[data-announcement]")).to_be_visible()
    must_be_readable(page)
    page.locator(".tile", has_text="Crossroad 1").click()
    expect(page.locator(".large")).to_contain_text("bridge keeper")
    must_be_readable(page)
    gm.post("on-board/", {"board": "off"})
    expect(page.locator(".large")).not_to_contain_text("bridge keeper")


def test_a_teacher_answers_a_strike_and_the_pupils_pages_follow(player, server):
    organiser, visitors = gathering(server, 2, kind="class")
    gm, wanderer = to_the_crossroad(visitors)
    organiser.url = f"/s/{gm.session_id}/0/"
    teacher, pupil = player("Maya").take_over(organiser), player("Sam", **PHONE).take_over(gm)
    story = pupil.page.locator("[data-log=story]")
    expect(pupil.page.locator("#move [data-overseen]:visible").first).to_be_visible()
    pupil.page.locator("#move textarea:visible").first.fill("He leans on the rail")
    wanderer.say("Is it my turn?")
    expect(teacher.page.locator("[data-log=talk]")).to_contain_text("Is it my turn?")
    wanderer.post(f"entry/{wanderer.entry('bridge keeper')}/strike/")
    expect(story).not_to_contain_text("bridge keeper")
    teacher.page.get_by_text("Restore it").dblclick()
    expect(story).to_contain_text("bridge keeper")
    expect(teacher.page.locator("[data-held-strike]")).to_have_count(0)
    expect(pupil.page.locator("#move textarea:visible").first).to_have_value("He leans on the rail")


def test_in_a_class_the_note_leaves_room_for_a_chapters_title(player, server):
    gm, _wanderer = to_the_crossroad(gathering(server, 2, kind="class")[1])
    page = player("Sam", **PHONE).take_over(gm).page
    page.goto(page.url + "story/")
    page.click(".titling summary")
    box, save, note = (
        page.locator(f".titling[open] {part}").bounding_box()
        for part in ("[name=text]", "button", "[data-overseen]")
    )
    assert box["y"] == save["y"]
    assert note["y"] >= box["y"] + box["height"]


def test_friends_come_by_one_link_to_a_host_who_only_watches(player, server):
    host = player("Olga", **PHONE).create("wanderers", "only-host")
    gm, wanderer = (player(name, **PHONE).join(host.invite("any")) for name in ("Maya", "Sam"))
    assert [each.page.get_attribute("main", "data-role") for each in (gm, wanderer)] == [
        "gm",
        "wanderer",
    ]
    expect(host.page.locator(".people")).to_contain_text("Sam")
    television = host.new_tab()
    television.set_viewport_size(PROJECTOR["viewport"])
    television.goto(host.page.url + "board/")
    host.page.get_by_role("button", name="Pause").click()
    expect(gm.page.locator("[data-paused]")).to_be_visible()
    expect(television.locator(".large header")).to_contain_text("Paused")
    must_be_readable(television)

    recovered = wayside(server.data_dir, "recover", host.page.url.split("/")[-3]).stdout
    laptop = player("Olga").page
    laptop.goto(server.url + urlsplit(recovered.split()[-1]).path)
    laptop.click("main button")
    laptop.get_by_role("link", name="The Long Way Home").click()
    expect(laptop).to_have_url(host.page.url)
