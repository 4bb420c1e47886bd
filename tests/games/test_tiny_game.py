"""The game that docs/adding-a-game.md opens with, played from the listing itself."""

import re
import sys
from dataclasses import MISSING, fields, replace
from pathlib import Path
from types import ModuleType

import msgspec
import pytest

from rules.core import Game
from rules.registry import GAMES
from tests.support.gatherings import room
from tests.support.guests import Guest

DOC = Path(__file__).parents[2] / "docs" / "adding-a-game.md"


@pytest.fixture(scope="module")
def listed():
    module = sys.modules["relay"] = ModuleType("relay")
    exec(re.findall(r"```python\n(.*?)```", DOC.read_text("utf-8"), re.DOTALL)[0], vars(module))
    yield module.RELAY
    del sys.modules["relay"]


@pytest.fixture
def tellers(db, listed, monkeypatch):
    monkeypatch.setitem(GAMES, "relay", listed)
    first = Guest("Maya").create("relay", "teller", "The Salt Road")
    return first, Guest("Sam").join(first.invite("teller"))


def test_it_is_played_to_its_end_and_read(tellers):
    for turn in range(6):
        teller, listener = tellers[turn % 2], tellers[1 - turn % 2]
        assert (teller.moves(), listener.moves()) == ({"tell"}, set())
        teller.move("tell", text=f"passage number {turn}")
    assert tellers[1].page().select_one("[data-ending=told]")
    for path in ("story/", "replay/?step=6", "search/?q=number", "export.md", "export.html"):
        assert "number" in tellers[1].text(path), path
    for path in ("shape/", "export.epub", "host/", "again/", "/", "/rules/relay/", "/new/relay/"):
        assert tellers[0].get(path).status_code == 200, path


def test_it_has_talk_strikes_and_imports(tellers):
    maya, sam = tellers
    maya.move("tell", text="a ship of glass")
    sam.say("Lovely")
    sam.post(f"entry/{sam.entry('ship of glass')}/strike/")
    importer = Guest("Importer")
    page = importer.sit(importer.upload(maya.export())).text()
    assert "Lovely" in page
    assert "[struck]" in page
    assert "ship of glass" not in page


def test_it_is_played_on_one_device(tellers):
    alone = Guest("Ana")
    alone.sit(alone.post("/new/relay/one-device/"))
    assert alone.session.seats.filter(player__isnull=False).count() == 2
    assert alone.moves() == {"tell"}


def test_a_host_with_no_seat_can_open_a_game_that_fixes_none(db, listed, monkeypatch):
    [teller] = listed.roles({})
    roles = (msgspec.structs.replace(teller, fixed=0, most=2),)
    monkeypatch.setitem(GAMES, "relay", replace(listed, roles=lambda options: roles))
    host = Guest("Olga").create("relay", "only-host")
    for path in ("", "host/", "board/", "story/", "/"):
        assert host.page(path), path
    assert Guest("Sam").join(host.invite("any")).moves() == {"tell"}


def test_a_game_needs_only_eight_fields():
    assert sum(f.default is MISSING and f.default_factory is MISSING for f in fields(Game)) == 8


def test_a_game_with_secrets_must_say_how_to_hide_them(listed):
    with pytest.raises(TypeError, match="redact"):
        replace(listed, audiences=lambda options, seat: frozenset({"gm"}))


@pytest.mark.slow
def test_a_gathering_can_play_it(db, listed, monkeypatch):
    monkeypatch.setitem(GAMES, "relay", listed)
    organiser, *guests = room(3, "relay", kind="class")
    assert len(organiser.page().select("[data-table]")) == len({g.session_id for g in guests})
    assert any(guest.moves() for guest in guests)
