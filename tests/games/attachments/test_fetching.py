"""Who can fetch a recording, and what takes one away."""

import random

import pytest

from games.actions import attaching
from games.attachments.models import COVER, SCENE, Attachment, Chunk
from games.heavy.in_sealed import Encoded
from games.models import LogEntry
from tests.support import actions
from tests.support.guests import Guest, desert, wandering
from tests.support.recordings import address, post, record, tone

SOUND = random.Random(1).randbytes(300_000)


def path(sequence):
    return f"attachment/{Attachment.objects.get(sequence=sequence).token}.mp3"


def picture(guest, kind, sequence=None):
    with actions.changing(guest) as writer:
        seat, made = writer.table.seat(guest.number), Encoded(b"a picture", "image/jpeg", 0, 4, 3)
        attaching.attach(writer, seat, kind, made, sequence=sequence)


def test_ranges_are_answered_byte_for_byte():
    maya, sam, _ = desert()
    url = address(maya, record(sam, "narrate", SOUND))

    def fetch(**headers):
        return maya.get(url, headers={"Accept-Encoding": "gzip", **headers})

    for asked, start, stop in [
        ("0-1", 0, 2),
        ("0-", 0, 300_000),
        ("131071-262144", 131_071, 262_145),
        ("-500", 299_500, 300_000),
        ("299999-999999", 299_999, 300_000),
    ]:
        response = fetch(Range=f"bytes={asked}")
        assert (response.status_code, response.content) == (206, SOUND[start:stop])
        assert response["Content-Range"] == f"bytes {start}-{stop - 1}/300000"
        assert response["Content-Length"] == str(stop - start)
    assert fetch(Range="bytes=300000-").status_code == 416
    for ignored in ("bytes=5-2", "bytes=0-1,4-5", "bytes=-", "pages=1"):
        assert fetch(Range=ignored).content == SOUND
    assert fetch(Range="bytes=0-1", **{"If-Range": '"another"'}).content == SOUND
    assert fetch(**{"If-None-Match": fetch()["ETag"]}).status_code == 304


def test_silence_is_not_gzipped_under_a_range():
    maya, sam, _ = desert()
    url = address(maya, record(sam, "narrate", bytes(5000)))
    response = maya.get(url, headers={"Accept-Encoding": "gzip", "Range": "bytes=0-999"})
    assert response.content == bytes(1000)


def test_no_other_table_and_no_stranger_can_fetch_it():
    maya, sam, _ = desert()
    told, elsewhere = record(sam, "narrate"), wandering()[0]
    assert elsewhere.get(path(told)).status_code == 404
    assert elsewhere.get(maya.url + path(told)).status_code == 403
    assert Guest("Stranger").get(maya.url + path(told)).status_code == 403


@pytest.mark.slow
def test_a_private_entry_keeps_its_attachment_private():
    gm, ash, _ = wandering()
    actions.move(gm, "draft_crossroad", place="A weir", conflict="High water", road_1="Over")
    picture(gm, SCENE, gm.session.sequence)
    url = f"attachment/{Attachment.objects.get().token}.jpg"
    assert [guest.get(url).status_code for guest in (gm, ash, gm.share())] == [200, 404, 404]


def test_a_voice_reaches_the_public_link_only_while_its_owner_says_yes():
    maya, sam, _ = desert()
    first, hers = record(sam, "narrate"), record(maya, "narrate")
    public = maya.share()

    def heard(sequence):
        token = path(sequence)
        fetched = public.get(token).status_code == 200
        assert (token in public.text()) == fetched
        assert fetched or all(token not in public.text(p) for p in ("story/", "replay/?step=99"))
        return fetched

    assert not heard(first)
    sam.send(sam.page(f"entry/{first}/").select_one("form[data-voice=private]"))
    later = record(sam, "narrate")
    assert [heard(one) for one in (first, later, hers)] == [True, True, False]
    sam.send(sam.page("host/").select_one("form[data-voice=public]"))
    assert not heard(first)
    assert not heard(later)


@pytest.mark.slow
def test_a_seats_next_holder_has_no_say_over_the_last_ones_voice():
    maya, sam, _ = desert()
    told = record(sam, "narrate")
    maya.host("hand_over", sam.number)
    noor = Guest("Noor").join(maya.invite("guide"))
    noor.post("voice/", {"public": "on"})
    assert noor.post(f"entry/{told}/silence/").status_code == 422
    assert not Attachment.objects.get().public
    assert sam.get(path(told)).status_code == 403


@pytest.mark.slow
def test_a_teller_removes_a_recording_and_keeps_its_words():
    maya, sam, _ = desert()
    told = record(sam, "narrate", text="The ferry had gone.")
    url = address(maya, told)
    assert maya.post(f"entry/{told}/silence/").status_code == 422
    sam.send(sam.page(f"entry/{told}/").select_one("form[data-remove-recording]"))
    assert (address(maya, told), maya.get(url).status_code) == (None, 404)
    assert maya.entry("The ferry had gone.") == str(told)
    assert not Chunk.objects.exists()


@pytest.mark.parametrize("text", ["", "The ferry had gone."])
def test_a_strike_erases_the_passages_recording_and_picture_and_no_other(text):
    maya, sam, voice = desert()
    kept, told = record(maya, "narrate"), record(sam, "narrate", text=text)
    picture(sam, SCENE, told)
    picture(sam, COVER)
    voice.send(voice.page(f"entry/{told}/").select_one("form[action$='strike/']"))
    assert set(Attachment.objects.values_list("sequence", flat=True)) == {kept, None}
    assert Chunk.objects.count() == 2
    assert "[struck]" in maya.page().select_one(f'[data-entry="{told}"]').text


@pytest.mark.slow
def test_striking_only_a_statement_leaves_the_recording_beside_it():
    gm, ash, _ = wandering()
    told = record(ash, "add", attribute="0", statement="I swim", effect="handle")
    gm.post(f"entry/{told}/strike/", {"some": "", f"{told}.statement": "on"})
    assert address(gm, told)
    gm.post(f"entry/{told}/strike/", {"some": "", f"{told}.text": "on"})
    assert not Attachment.objects.exists()


@pytest.mark.slow
def test_what_is_taken_back_leaves_the_public_link_and_goes_with_a_strike_of_its_next_form():
    maya, sam, _ = desert()
    public, told = maya.share(), record(sam, "narrate")
    sam.post("voice/", {"public": "on"})
    assert public.get(path(told)).status_code == 200
    sam.post("take-back/", {"prompt": told})
    assert LogEntry.objects.get(sequence=told).withdrawn
    assert [guest.get(path(told)).status_code for guest in (maya, public)] == [200, 404]
    maya.post(f"entry/{record(sam, 'narrate')}/strike/")
    assert not Attachment.objects.exists()


def test_deleting_the_session_erases_them_all():
    maya, sam, _ = desert()
    record(sam, "narrate")
    picture(sam, COVER)
    maya.post("delete/")
    assert not Attachment.objects.exists()
    assert not Chunk.objects.exists()


@pytest.mark.slow
def test_an_importer_has_no_say_over_the_voice_of_whoever_had_their_seat_before():
    maya, sam, _ = desert()
    post(sam, sam.form("narrate"), tone())
    maya.host("hand_over", sam.number)
    noor = Guest("Noor").join(maya.invite("guide"))
    post(noor, noor.form("narrate"), tone())
    noor.sit(noor.upload(noor.get("export.wayside").content))
    noor.post("voice/", {"public": "on"})
    assert [one.public for one in noor.session.attachments.order_by("sequence")] == [False, True]


@pytest.mark.slow
def test_removing_a_recording_takes_the_copy_that_was_taken_back_before_it():
    _, sam, _ = desert()
    kept, first = record(sam, "narrate"), record(sam, "narrate")
    sam.post("take-back/", {"prompt": first})
    sam.post(f"entry/{record(sam, 'narrate')}/silence/")
    assert [one.sequence for one in Attachment.objects.all()] == [kept]
