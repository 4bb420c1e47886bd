"""The game file carries recordings and pictures, and imports whole."""

import io
import json
import zipfile
from functools import cache

import pytest
from PIL import Image

from games.actions import attaching, spoken
from games.attachments import contents
from games.attachments.models import COVER, PORTRAIT, SCENE, Attachment, Chunk
from games.attachments.shown import BY_MACHINE
from games.heavy.in_sealed import Encoded
from games.models import GameSession
from tests.support import actions
from tests.support.guests import Guest, desert, refusal, wandering
from tests.support.recordings import PITCH, address, heard, record, tone

pytestmark = pytest.mark.slow


@cache
def jpeg():
    Image.new("RGB", (64, 48), "teal").save(file := io.BytesIO(), "JPEG")
    return Encoded(file.getvalue(), "image/jpeg", 0, 64, 48)


def attach(guest, kind, **more):
    with actions.changing(guest) as writer:
        attaching.attach(writer, writer.table.seat(guest.number), kind, jpeg(), **more)


@pytest.fixture
def file():
    maya, sam, _ = desert()
    record(sam, "narrate", tone(1, "mp3", "libmp3lame", 24_000))
    return maya.get("export.wayside").content


def altered(file, change):
    with zipfile.ZipFile(io.BytesIO(file)) as source:
        members = {name: source.read(name) for name in source.namelist()}
    game = json.loads(members.pop("game.json"))
    change(game, members)
    with zipfile.ZipFile(made := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target:
        for name, content in {"game.json": json.dumps(game), **members}.items():
            target.writestr(name, content)
    return made.getvalue()


def test_every_kind_comes_back_in_its_place_and_no_voice_is_public():
    maya, sam, _ = desert()
    told = record(sam, "narrate", tone(2, "mp3", "libmp3lame", 24_000))
    sam.post("voice/", {"public": "on"})
    with actions.changing(sam) as writer:
        spoken.write(writer, writer.session.log.get(sequence=told), "The ferry had gone")
    attach(sam, SCENE, sequence=told, description="An empty quay")
    attach(maya, PORTRAIT)
    attach(maya, COVER)
    noor = Guest("Noor")
    noor.sit(noor.upload(maya.get("export.wayside").content))
    columns = "kind", "seat", "sequence", "description", "width", "height"
    before, after = (g.session.attachments.order_by("pk").values(*columns) for g in (maya, noor))
    assert list(after) == list(before)
    assert heard(noor.get(address(noor, told)).content) == pytest.approx((2, PITCH), rel=0.05)
    assert 'class="matches"' in noor.text("search/?q=quay")
    assert noor.session.log.get(sequence=told).heard == BY_MACHINE
    assert noor.session.attachments.get(kind=COVER).token in noor.session.attached
    assert not noor.session.attachments.get(kind="recording").public
    assert noor.export()["attachments"][1:] == maya.export()["attachments"][1:]


def test_a_seats_file_lacks_what_that_seat_may_not_see():
    gm, ash, _ = wandering()
    actions.move(gm, "draft_crossroad", place="A weir", conflict="High water", road_1="Over")
    attach(gm, SCENE, sequence=gm.session.sequence)
    assert jpeg().content in gm.get("export.wayside").content
    assert not zipfile.is_zipfile(io.BytesIO(ash.get("export.wayside").content))
    assert ash.export()["attachments"] == []


def test_a_json_export_imports_with_its_passages_and_without_their_recordings():
    maya, sam, _ = desert()
    told, noor = record(sam, "narrate"), Guest("Noor")
    noor.sit(noor.upload(maya.export()))
    assert address(noor, told) is None
    assert noor.entry("Told aloud") == str(told)


def test_what_is_stored_is_this_servers_own_encoding(file):
    noor = Guest("Noor")
    noor.sit(noor.upload(file))
    assert b"Harbour" in file
    assert b"Harbour" not in contents.read(noor.session.attachments.get().token)


def only(members):
    return next(iter(members))


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda game, members: members.clear(), "damaged"),
        (lambda game, members: members.update({only(members): b"<html>"}), "not a recording"),
        (lambda game, members: game["attachments"][0].update(entry=999), "out of place"),
        (lambda game, members: game["attachments"][0].update(seat=1), "out of place"),
        (lambda game, members: game["attachments"].extend(game["attachments"]), "out of place"),
        (lambda game, members: game["attachments"][0].update(kind="film"), "altered"),
    ],
    ids=["missing", "no sound", "no entry", "another seat", "twice", "kind"],
)
def test_an_altered_file_is_refused_and_leaves_nothing(file, change, why):
    assert why in refusal(Guest("Noor").upload(altered(file, change)))
    assert [model.objects.count() for model in (GameSession, Attachment, Chunk)] == [1, 1, 1]


def test_a_file_that_is_cut_short_or_has_no_room_is_refused(file, settings):
    assert "Download it again" in refusal(Guest("Noor").upload(file[:-40]))
    settings.QUOTA_BYTES = 100
    assert "for each player" in refusal(Guest("Noor").upload(file))
    assert GameSession.objects.count() == 1


def test_a_server_without_recordings_imports_the_rest(file, settings):
    settings.RECORDINGS = False
    noor = Guest("Noor")
    assert not noor.sit(noor.upload(file)).session.attachments.exists()
