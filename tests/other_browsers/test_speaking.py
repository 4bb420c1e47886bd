"""Speech that Firefox records from a microphone comes out of Firefox's and WebKit's loudspeakers."""

import pytest

from tests.support import microphones, other_browsers
from tests.support.other_browsers import ENTER
from tests.support.remote import remote
from tests.support.server import Server
from tests.support.voices import needs_voices, passage

pytestmark = [pytest.mark.slow, needs_voices]

LIVE = "main[data-connection=live]"
PAST = "return document.querySelector(arguments[0])?.textContent >= arguments[1]"


def played(browser, room):
    def play():
        browser.press("[data-log=story] [data-play]")
        browser.until(PAST, ".elapsed", "0:02")
        browser.until("return !document.querySelector('.elapsed')")

    return room.overhear(play)


def test_speech_goes_from_firefox_to_webkit(tmp_path_factory):
    folder, first, second = (tmp_path_factory.mktemp(name) for name in ("room", "one", "two"))
    spoken = passage(20).wav
    with Server(folder / "data") as server, microphones.room(folder) as room:
        journeyer = remote(server).create("desert-journey", "journeyer")
        room.admit(first)
        with other_browsers.firefox(first, {"media.navigator.permission.disabled": True}) as guide:
            guide.go(server.url + journeyer.invite("guide"))
            guide.type("[name=name]", "Sam" + ENTER)
            guide.find(LIVE)
            journeyer.move("sheet")
            journeyer.move("open_scene")
            guide.press("[data-move=narrate] [data-aloud=record]")
            guide.find("[role=timer]")
            with room.speaking(spoken):
                guide.until(PAST, "[role=timer]", "0:05")
                guide.press("[data-move=narrate] .main")
                guide.find("[data-log=story] audio")
            assert microphones.likeness(played(guide, room), spoken) > 0.8
        room.admit(second)
        with other_browsers.webkit(second) as voice:
            voice.go(server.url + journeyer.invite("voice"))
            voice.type("[name=name]", "Ines" + ENTER)
            voice.find(LIVE)
            assert microphones.likeness(played(voice, room), spoken) > 0.8
    assert " ERROR " not in server.log
