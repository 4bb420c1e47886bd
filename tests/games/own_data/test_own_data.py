"""Downloading what is mine, and being forgotten."""

import io
import json
import re
from zipfile import ZipFile

import pytest
from django.apps import apps

from games.attachments.models import Attachment
from games.gatherings.models import Gathering
from games.models import Character, Device, GameSession, Player, Upload
from tests.support.guests import Guest, desert, hurry, wandering
from tests.support.recordings import record

pytestmark = pytest.mark.django_db

VIEWS = ("", "story/?talk=on", "replay/?step=99", "export.md?talk=on", "export.json", "host/", "/")


def forget(guest, words):
    answer = guest.send(guest.page("/me/").select_one("form[data-forget-me]"), words=words)
    assert guest.page(answer["Location"]).select("[data-forgotten]")


def everything_stored():
    return str([list(model.objects.values()) for model in apps.get_models()]).lower()


def busy_host():
    maya, sam, voice = desert()
    maya.say("my own whisper-free talk")
    sam.say("what Sam said")
    record(sam, "narrate", b"his voice")
    record(maya, "narrate", b"her voice")
    maya.post("/packs/high-water/copy/")
    return maya, sam, voice


def test_the_download_holds_what_is_mine_and_its_games_import():
    maya, sam, _ = busy_host()
    sam.say("a note of the Guide", "notes")
    file = ZipFile(
        io.BytesIO(maya.get(maya.page("/me/").select_one("[data-my-data]")["href"]).content)
    )
    inside = {name.rpartition(".")[2]: file.read(name) for name in file.namelist()}
    assert (len(file.namelist()), inside["mp3"]) == (5, b"her voice")
    assert b"my own whisper-free talk" in inside["md"]
    assert b"note of the Guide" not in inside["md"]
    assert b"opening" in inside["csv"]
    assert json.loads(inside["json"])["characters"][0]["name"] == "Noor"
    assert Player.objects.first().link.encode() not in inside["json"]
    assert ZipFile(io.BytesIO(inside["wayside"])).read("game.json")
    assert (
        json.loads(
            ZipFile(io.BytesIO(Guest("New").get("/me/everything.zip").content)).read("me.json")
        )["sessions"]
        == []
    )


@pytest.mark.parametrize("words", ["keep", "strike"])
def test_a_forgotten_host_leaves_a_table_that_plays_on(words):
    maya, sam, voice = busy_host()
    spectator, seat = maya.share(), maya.url
    maya.sit(maya.post("/new/wanderers/solo/"))
    forget(maya, words)
    assert maya.get(seat).status_code == 403
    counts = [
        m.objects.count() for m in (Player, Device, Character, Upload, GameSession, Attachment)
    ]
    assert counts == [2, 2, 0, 0, 1, 1]
    assert "maya" not in everything_stored()
    for mine in ("stood in the rain", "finish the boat", "whisper-free"):
        assert (
            (mine in everything_stored()) == (mine in sam.text("export.json")) == (words == "keep")
        )
    assert "what Sam said" in sam.text()
    assert {guest.get(view).status_code for guest in (sam, voice) for view in VIEWS} == {200}
    assert "Player" not in spectator.page("story/").select_one(".byline").text
    copy = Guest("Importer")
    copy.sit(copy.upload(sam.export()))
    assert hurry([Guest("Ines").join(sam.invite("journeyer")), sam, voice])


def test_words_at_a_seat_that_was_lost_go_too_but_never_the_next_holders():
    gm, first, other = wandering()
    first.say("from the first holder")
    gm.host("hand_over", first.number)
    invite = gm.session.invites.get(seat__number=first.number, revoked=False)
    second = Guest("Second").join(f"/join/{invite.token}/")
    second.say("from the second holder")
    mine = ZipFile(io.BytesIO(first.get("/me/everything.zip").content))
    assert (mine.namelist(), b"from the first holder" in mine.read("me.json")) == (
        ["me.json"],
        True,
    )
    forget(first, "strike")
    assert "player 1" not in everything_stored()
    assert ["from the first" in other.text(), "from the second" in other.text()] == [False, True]
    assert second.get().status_code == 200


def test_a_finished_story_a_saga_and_a_next_table_open_for_the_others():
    gm, goes, stays = party = wandering()
    hurry(party)
    first = stays.url
    gm.sit(gm.send(gm.page().select_one("form[data-continue]")))
    forget(goes, "strike")
    assert not re.findall("player 1|ash 1", everything_stored())
    assert {g.get(view).status_code for g in (gm, stays) for view in (*VIEWS, "export.epub")} == {
        200
    }
    Guest("Importer").sit(Guest("Importer").upload(stays.get(first + "export.wayside").content))


def test_a_host_with_no_seat_and_an_organiser_can_go():
    host = Guest("Hosting").create("wanderers", "only-host")
    gm = Guest("Gil").join(host.invite("gm"))
    host.sit(host.send(host.page("/new/gathering/").select_one("form[data-gathering]")))
    forget(host, "keep")
    assert not Gathering.objects.exists()
    assert "'hosting'" not in everything_stored()
    assert gm.share().get().status_code == 200


def test_the_page_on_privacy_has_the_operators_words_as_text(settings):
    settings.NOTICE, settings.CONTACT = "Run by <the club>.", "https://example.org/us"
    settings.UNTOUCHED_DAYS = 400
    page = Guest("").page("/privacy/")
    assert page.select_one("[data-notice]").text.strip() == "Run by <the club>."
    assert page.select_one("[data-contact] a")["href"] == "https://example.org/us"
    assert "removed after 400 days" in page.text
