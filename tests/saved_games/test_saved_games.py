"""What earlier releases stored opens whole, and plays on."""

import json
import random
from pathlib import Path

import pytest

from tests.support import stored
from tests.support.guests import Guest, filled, play
from tests.support.remote import remote
from tests.support.tones import heard

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
SESSIONS = [
    f"{game}-{stage}"
    for game in ("desert-journey", "wanderers")
    for stage in ("finished", "running")
]


def holds(new, old):
    """Everything in the old export is in the new one. A later format may add keys."""
    if isinstance(old, dict):
        return all(
            key in ("format", "imported") or holds(new[key], value) for key, value in old.items()
        )
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def seated(server, folder, name):
    guests = []
    for url, cookie in json.loads((folder / "seats.json").read_text())[name].items():
        guests.append(guest := remote(server))
        guest.url, guest.client.cookies["wayside"] = url, cookie
    return guests


@pytest.mark.parametrize(
    "way",
    [
        pytest.param(stored.in_place, marks=pytest.mark.slow),
        pytest.param(stored.as_a_backup, marks=pytest.mark.slow),
        pytest.param(stored.on_postgresql, marks=pytest.mark.deployment),
    ],
)
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_database_opens_and_plays_on(folder, way, tmp_path):
    rng = random.Random(1)
    with way(folder / "wayside.sqlite3", tmp_path / "data") as server:
        for name in SESSIONS:
            for guest in (guests := seated(server, folder, name)):
                for view in ("", "story/?talk=on", "replay/?step=9", "shape/", "/characters/"):
                    guest.page(view)
            before = guests[0].export()
            assert holds(before, json.loads((folder / f"{name}.json").read_bytes()))
            # A finished game has an epilogue left to write.
            for _ in range(1 if "finished" in name else 4):
                lead = (
                    ".lead form[data-move]"
                    if "finished" in name
                    else "#move:has([data-due]) .lead form"
                )
                guest, form = next((g, f) for g in guests if (f := g.page().select_one(lead)))
                assert guest.post(form["action"], filled(form, rng)).status_code == 302
            assert guests[0].export()["entries"] > before["entries"]


@pytest.mark.django_db
@pytest.mark.parametrize("name", SESSIONS)
@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_export_opens_and_plays_on(folder, name):
    data, host = (folder / f"{name}.json").read_bytes(), Guest("Importer")
    assert holds(host.sit(host.upload(data)).export(), json.loads(data))
    assert bool(host.session.ending) == ("finished" in name)
    if "running" in name:
        vacant = host.session.invites.exclude(seat=None)
        assert play([host, *(Guest("New").join(f"/join/{invite.token}/") for invite in vacant)])


@pytest.mark.django_db
@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("format-*/*-*.wayside")), ids=lambda file: file.stem
)
def test_a_stored_game_file_opens_as_its_export(file):
    host = Guest("Importer")
    host.sit(host.upload(file.read_bytes()))
    assert holds(host.export(), json.loads(file.with_suffix(".json").read_bytes()))


def holds_the_sagas_attachments(guest):
    page = guest.page()
    assert heard(guest.get(page.select_one("[data-entry] audio")["src"]).getvalue())[
        0
    ] == pytest.approx(2, abs=0.1)
    for picture in ("img[data-portrait]", '[data-entry] img[alt="A dry ford at dusk"]'):
        assert guest.get(page.select_one(picture)["src"])["Content-Type"] == "image/jpeg"
    assert "Raised by ferrymen" in page.text


@pytest.mark.slow
@pytest.mark.django_db
def test_what_format_3_added_opens_too(tmp_path):
    folder, importer = Path(__file__).with_name("format-3"), Guest("Importer")
    holds_the_sagas_attachments(
        importer.sit(importer.upload((folder / "saga.wayside").read_bytes()))
    )
    with stored.in_place(folder / "wayside.sqlite3", tmp_path / "data") as server:
        gm, *_party = seated(server, folder, "saga")
        holds_the_sagas_attachments(gm)
        assert holds(gm.export(), json.loads((folder / "saga.json").read_bytes()))
        assert "A toll bridge" in gm.text("story/")  # from the session before
        organiser, *guests = seated(server, folder, "gathering")
        assert "The Thursday Club" in organiser.text()
        assert all(guest.page().select("main[data-role]") for guest in guests)
