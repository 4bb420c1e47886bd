"""A club night, as people who have read nothing would find their way through it."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_screen import ARABIC, LOOKS, UNBROKEN, inspect
from tests.support.chromium import PHONE, level, play
from tests.support.remote import remote

pytestmark = pytest.mark.slow

NAMES = ["Ann", "Bo", "Cy", "Dara", "Eli", "Fen", "Gus", "Hana", "Ivo", "Jo", "Kit", "Lena"]


def arrive(guest, code, wish=""):
    page = guest.page
    page.goto(guest.base + "/code/")
    page.get_by_label("A gathering’s code").fill(code.lower())
    page.keyboard.press("Enter")
    page.get_by_label("Your name").fill(guest.name)
    page.check(f"[name=role][value='{wish}']")
    page.get_by_role("button", name="I’m here").dblclick()
    expect(page.get_by_text(f"You are in, {guest.name}.")).to_be_visible()
    return guest


def tables(guests, title):
    found = {}
    for guest in guests:
        guest.page.locator(".top h1", has_text=re.compile(title)).wait_for(timeout=60_000)
        found.setdefault(guest.connected().page.inner_text("h1"), []).append(guest)
    return [found[name] for name in sorted(found)]


def gms(guests):
    return {guest.name for guest in guests if guest.page.get_attribute("main", "data-role") == "gm"}


def test_a_night_for_twelve(player):
    organiser = player("Maya")
    page = organiser.page
    page.goto(organiser.base)
    page.get_by_text("A club night or a class").click()
    page.get_by_role("link", name="Start a gathering").click()
    page.get_by_label("Name this gathering").fill("Thursday at the library")
    page.check("[name=game][value=wanderers]")
    page.get_by_role("button", name="Open the gathering").dblclick()
    code = page.inner_text("[data-short-code]")
    *early, late = guests = [player(name, **PHONE) for name in NAMES]
    page.get_by_label("Tell every table").fill("Tea is at eight")
    for number, guest in enumerate(early):
        arrive(guest, code, "gm" * (number < 3))
    expect(page.get_by_text("11 guests are waiting for a seat")).to_be_visible()
    page.get_by_role("button", name="Announce").click()  # the words outlasted the arrivals
    page.get_by_role("button", name="Seat everyone").dblclick()
    assert [len(table) for table in tables(early, r"^Table \d · ")] == [4, 4, 3]

    arrive(late, code).page.get_by_role("button", name="Join as Wanderer").first.click()
    first = tables(guests, r"^Table \d · ")
    assert [len(table) for table in first] == [4, 4, 4]
    assert gms(guests) == set(NAMES[:3])
    page.get_by_role("button", name="Set the clock").click()
    page.get_by_role("button", name="Pause all").click()
    for guest in guests:
        expect(guest.page.locator(".bulletin")).to_contain_text(
            re.compile(r"Tea is at eight.*4\d:\d\d")
        )
        expect(guest.page.locator("header [data-pause]")).to_have_text("Resume")
    page.get_by_role("button", name="Resume all").click()
    for guest in guests:
        expect(guest.page.locator("header [data-pause]")).to_have_text("Pause")

    assert play(first[0])
    play(first[1], moves=3)
    level(first[0])
    expect(page.locator("[data-table='1']")).to_contain_text("Finished")
    first[0][0].page.goto(first[0][0].page.url + "story/")
    left = first[1][0].page.url
    page.get_by_text("The next round, or the end of the night").click()
    page.get_by_role("button", name="Begin the next round").dblclick()
    second = tables(guests, "round 2")
    assert [len(table) for table in second] == [4, 4, 4]
    assert max(len(set(before) & set(now)) for before in first for now in second) == 2
    assert len(gms(guests) - set(NAMES[:3])) == 3

    back = first[1][0].page
    back.goto(left)
    back.wait_for_timeout(2500)  # it was called once, and may now stay
    expect(back.get_by_role("link", name="A new round")).to_be_visible()
    page.get_by_role("link", name="Read the anthology").click()
    expect(page.locator("main")).to_contain_text("Ann wrote")


def test_each_screen_with_awkward_text_on_a_small_phone(player, server):
    page, guest = player("Maya").page, player(ARABIC)

    def look(page, address=""):
        if address:
            page.goto(address)
        inspect(page, LOOKS[:1])

    look(page, server.url + "/code/?code=none")
    look(page, server.url + "/new/gathering/")
    page.fill("[name=title]", UNBROKEN)
    page.select_option("[name=language]", "de")
    page.click("form[data-gathering] .primary")
    link, home = page.input_value("[data-invite=gathering]"), page.url.removesuffix("organiser/")
    remote(server).post(urlsplit(link).path, {"name": UNBROKEN})
    page.click("form[data-seat-everyone] button")
    page.fill("[data-announce] [name=text]", UNBROKEN * 5)
    page.click("[data-announce] button")
    page.click("[data-set-clock] button")
    remote(server).post(urlsplit(link).path, {"name": UNBROKEN})
    look(guest.page, link)
    guest.page.fill("[name=name]", ARABIC)
    guest.page.click("form[data-join] button")
    look(guest.page)
    guest.page.click("[data-open-seat] [value=voice]")
    look(guest.connected().page)
    for path in ("organiser/", "print/", "organisers/", "settings/", "delete/", "guests/"):
        look(page, home + path)
    page.click("[data-planned] a")
    look(page)
