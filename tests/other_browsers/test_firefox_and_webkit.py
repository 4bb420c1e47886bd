"""A whole game of each kind, a reconnect and a draft, in the engines that Chromium is not."""

import pytest

from tests.support import other_browsers
from tests.support.card import ONWARD, walk
from tests.support.other_browsers import ENTER
from tests.support.remote import remote
from tests.support.server import Server

pytestmark = pytest.mark.slow

LIVE = "main[data-connection=live]"
TALK = "[data-say=table] textarea"
NARRATION = "[data-move=narrate] textarea"
FIRST_FOUND = "return arguments[0].map((css) => document.querySelector(css)).find(Boolean).id"
MOVED_ON = """const main = document.querySelector("main[data-connection=live]");
const waits = Object.keys(localStorage).some((key) => /^wayside:(outbox|followed):/.test(key));
const due = document.querySelector("[data-due], [data-ending]");
return main && due && !waits && main.dataset.sequence !== arguments[0];"""
SAID = "return document.querySelector(arguments[0]).textContent.split(arguments[1]).length - 1"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as server:
        yield server
    assert " ERROR " not in server.log


@pytest.fixture(scope="module", params=[other_browsers.firefox, other_browsers.webkit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


@pytest.fixture
def guide(browser, server):
    """In the first scene of a journey."""
    journeyer = remote(server).create("desert-journey", "journeyer")
    browser.go(server.url + journeyer.invite("guide"))
    browser.type("[name=name]", "Sam" + ENTER)
    browser.find(LIVE)
    journeyer.move("sheet")
    journeyer.move("open_scene")
    browser.find(NARRATION)
    return browser


def move_onward(browser):
    form = f"[id='{browser.run(FIRST_FOUND, ONWARD)}']"
    wanted = {"road_1_arrives": "on", "challenge": "endgame"}

    def run(script, argument):
        return browser.run(f"return ({script})(arguments[0])", argument)

    walk(run, browser.press, browser.type, form, values=wanted)


@pytest.mark.parametrize("game", ["desert-journey", "wanderers"])
def test_a_whole_game(browser, server, game):
    browser.go(server.url)
    browser.press(f"form[action*='{game}/one-device'] button")
    at = None
    for _move in range(300):
        browser.until(MOVED_ON, at)
        if browser.read("[data-ending]", "nodeName"):
            break
        at = browser.run("return document.querySelector('main').dataset.sequence")
        move_onward(browser)
    assert browser.read("[data-ending]", "offsetHeight")
    assert browser.read("#story", "offsetWidth") > 200


def test_a_reconnect_sends_what_waited(guide, server):
    server.kill()
    guide.find("main[data-connection=reconnecting]")
    guide.type(TALK, "Anyone there?" + ENTER)
    guide.find("#unsent p")
    server.start()
    guide.find(LIVE)
    assert guide.until(SAID, "[data-log=talk]", "Anyone there?") == 1


def test_a_draft_outlives_a_reload_and_goes_with_the_call(guide):
    guide.type(NARRATION, "The wind rose.")
    guide.reload()
    guide.find(LIVE)
    assert guide.read(NARRATION, "value") == "The wind rose."
    guide.press("button[name=as]", times=2)
    assert guide.until(SAID, "[data-log=story]", "The wind rose.") == 1
    guide.until("return !document.querySelector('button[name=as], [data-kept], .refusal')")


def test_the_talk_box_grows_with_its_words(guide):
    one_line = guide.read(TALK, "offsetHeight")
    guide.type(TALK, "The sand goes on. " * 5 + "Three lines.")
    assert guide.read(TALK, "offsetHeight") > 1.5 * one_line
    guide.type(TALK, ENTER)
    guide.until(SAID, "[data-log=talk]", "Three lines.")
    assert guide.read(TALK, "offsetHeight") == one_line
