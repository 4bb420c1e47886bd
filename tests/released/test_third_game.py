"""A game written from the docs/adding-a-game.md of 0ac9683 still plays, with no change to it.

If a test here fails, mend Wayside. The files in third_game/ stand for other people's games.
"""

import hashlib
from importlib import import_module
from pathlib import Path

import pytest

import rules
from games import play
from rules.registry import GAMES
from tests.support.guests import Guest, refusal
from tests.support.sagas import go_on

GAME = Path(__file__).with_name("third_game")
CHECKSUM = "4f35b7b3a6fd621765898222c9d488a4d6ba0658256820dede857e6e3098506a"
SECRET = "I sank the last one"


def test_the_game_has_not_been_edited():
    digest = hashlib.sha256()
    files = [*GAME.rglob("*.py"), *GAME.rglob("*.html")]
    for name in sorted(file.relative_to(GAME).as_posix() for file in files):
        digest.update(f"{name}\0{(GAME / name).read_text('utf-8')}\0".encode())
    assert digest.hexdigest() == CHECKSUM


@pytest.fixture
def installed(db, settings, monkeypatch):
    """As the doc has it: a package in rules/, a folder of templates, an entry in the registry."""
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(GAME / "rules")])
    engine, *others = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], GAME / "templates"]}, *others]
    monkeypatch.setitem(GAMES, "ferry", import_module("rules.ferry.game").FERRY)
    monkeypatch.setattr(play, "roll", lambda count: (6, 5, 1)[-count:])


@pytest.fixture
def table(installed):
    """A calm river, where a steady stroke gains one length and a hard one two."""
    ferrier = Guest("Maya").create("ferry", "ferrier", "Night Crossing")
    passenger = Guest("Sam").join(ferrier.invite("passenger"))
    passenger.move("board", name="Odile", fare=SECRET)
    return ferrier, passenger


def test_it_has_one_link_a_board_and_a_host_with_no_seat(installed):
    host = Guest("Olga").create("ferry", "only-host")
    link = host.invite("any")
    assert "Pays with a secret." in Guest("Sam").text(link)
    ferrier, passenger = Guest("Maya").join(link), Guest("Sam").join(link)
    passenger.move("board", name="Odile", fare=SECRET)
    cross(ferrier, passenger, "my sister waits", "steady")
    for page in (host.text(), ferrier.text("board/")):
        assert "my sister waits" in page
        assert SECRET not in page


def cross(ferrier, passenger, tale, stroke):
    passenger.move("tale", text=tale)
    ferrier.move("row", stroke=stroke)


@pytest.fixture
def finished(table):
    cross(*table, "my sister waits", "steady")
    cross(*table, "the bells are ringing", "hard")
    return table


def shown(guest, path=""):
    """A page's words, without the marks that isolate a name's direction."""
    return " ".join(guest.page(path).text.translate(dict.fromkeys(range(0x2066, 0x206A))).split())


def test_it_is_offered_with_its_own_picture_and_rules(installed):
    visitor = Guest("Maya")
    assert "Pay with a secret, tell a tale" in shown(visitor, "/")
    assert visitor.page("/").select_one("svg .ferry")
    assert "The river has 2 reaches." in shown(visitor, "/rules/ferry/")
    assert "made up for these tests" in shown(visitor, "/rules/ferry/")
    assert "A wild river" in shown(visitor, "/new/ferry/")


def test_its_table_shows_its_own_sentences(table):
    ferrier, passenger = table
    assert (ferrier.moves(), passenger.moves()) == (set(), {"tale"})
    for words in ("Sam boards as Odile.", "Odile sits in the bow.", "0 lengths out"):
        assert words in shown(ferrier)
    passenger.move("tale", text="my sister waits")
    assert "Row steady" in ferrier.form("row").text
    assert "Hush: the oars." in shown(passenger)


def test_its_own_refusal_reaches_the_player(table):
    late = Guest("Ana").join(table[0].invite("passenger"))
    answer = late.send(late.form("board"), name="{Ivo}", fare="{Ivo}")
    assert "is no secret: it is your name." in refusal(answer)


def test_its_private_words_stay_private(finished):
    ferrier, passenger = finished
    ferrier.say("Leaking again", "logbook")
    spectator = ferrier.share()
    for secret in (SECRET, "Leaking again"):
        for path in ("", "export.json"):
            assert secret in ferrier.text(path)
            assert secret not in passenger.text(path)
        assert secret not in spectator.text()


def test_it_plays_to_an_ending_and_is_read_as_a_story(finished):
    ferrier, passenger = finished
    assert ferrier.page().select_one("[data-ending=ashore]")
    assert not passenger.moves()
    for words in ("Reach 2", "On the far bank my sister waits", "The ferry comes ashore."):
        assert words in shown(passenger, "story/")
        assert words in passenger.text("export.md")
        assert words in shown(passenger, "export.html")
    for words in ("The crossing", "Maya gains 1 length.", "Oars {against} river"):
        assert words in shown(passenger, "shape/")
    assert "3 lengths out" in shown(passenger, "replay/?step=99")
    assert "the bells are ringing" in shown(passenger, "search/?q=bells")
    assert "Crossed with Headway 3" in shown(passenger, "/characters/")


def test_its_words_can_be_taken_back_and_struck(table):
    ferrier, passenger = table
    passenger.move("tale", text="a wrong turn")
    passenger.send(passenger.page().select_one("form[action$='take-back/']"))
    assert not ferrier.moves()
    ferrier.post(f"entry/{ferrier.entry('boards as')}/strike/")
    assert "[struck] sits in the bow." in shown(ferrier)
    assert "Odile" not in ferrier.text("export.json")


def imported(export):
    guest = Guest("Importer")
    return guest.sit(guest.upload(export))


def test_each_seats_export_comes_back_the_same(finished):
    for guest in finished:
        export = guest.export()
        assert export["crossing"] == {"gains": [1, 2]}
        again = imported(export)
        assert again.export() == export | {"imported": True}
        assert "The ferry comes ashore." in shown(again, "story/")


def test_its_own_checks_refuse_an_altered_export(finished):
    export = finished[0].export()
    export["state"]["reach"] = 9
    assert "the ferry has left the river" in refusal(Guest("Importer").upload(export))


@pytest.mark.slow
def test_it_goes_on_as_a_saga_that_starts_afresh(finished):
    ferrier, passenger = (go_on(guest) for guest in finished)
    assert passenger.moves() == {"board"}
    assert SECRET not in ferrier.text("export.json")
    for path in ("story/", "export.html", "search/?q=bells"):
        assert "bells" in shown(passenger, path)
    assert passenger.get("export.epub").content.startswith(b"PK")
