"""D32: a recorded passage counts as told once it is sent."""

import pytest

from games.actions import spoken
from games.attachments import limits, recordings
from games.attachments.models import Attachment
from games.attachments.shown import AWAITED
from games.models import LogEntry
from games.quotas.paying import Payer, paid_by
from games.web.cookies import digest
from tests.games.actions.test_sequels import again
from tests.support import actions
from tests.support.guests import Guest, desert, refusal, soup, wandering
from tests.support.recordings import PITCH, address, heard, post, record, tone


def entry(guest, sequence):
    return guest.page().select_one(f'[data-entry="{sequence}"]')


def hear(guest, sequence, text):
    with actions.changing(guest) as writer:
        spoken.write(writer, writer.session.log.get(sequence=sequence), text)


def test_a_form_with_a_recording_counts_once_and_another_player_can_play_it(monkeypatch):
    maya, sam, _ = desert()
    form, before = sam.form("narrate"), sam.session.sequence
    assert post(sam, form, tone()).status_code == 302
    monkeypatch.delattr(recordings.sealed, "run")  # nor is it encoded again
    assert post(sam, form, tone()).status_code == 302
    assert sam.session.sequence == before + 1
    fetched = maya.get(address(maya, before + 1))
    assert fetched["Content-Type"] == "audio/mpeg"
    assert heard(fetched.content) == pytest.approx((1, PITCH), rel=0.05)
    assert b"Harbour" not in fetched.content


def test_a_bad_file_makes_no_move_and_gives_the_typed_words_back():
    _, sam, _ = desert()
    before = sam.session.sequence
    response = post(sam, sam.form("narrate"), b"%PDF-1.7 " * 99, text="The door was open.")
    assert response.status_code == 422
    assert "not a recording" in refusal(response)
    assert "The door was open." in soup(response).text
    assert sam.session.sequence == before


@pytest.mark.parametrize(
    ("content", "why"), [(b"", "empty"), (b"x" * 101, "too large")], ids=["empty", "large"]
)
@pytest.mark.slow
def test_a_file_of_the_wrong_size_is_refused_unread(content, why, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UPLOAD_BYTES", 100)
    _, sam, _ = desert()
    response = post(sam, sam.form("narrate"), content, htmx=True)
    assert (response.status_code, response["Wayside-Field"]) == (422, "recording")
    assert why in refusal(response)


def test_the_guides_call_carries_a_recording_as_it_does_typed_words():
    maya, sam, _ = desert()
    told = record(sam, "call")
    assert LogEntry.objects.get(sequence=told).kind == "narration"
    assert "pick_challenge" in maya.moves()


def test_traits_and_places_are_always_typed():
    gm, ash, _ = wandering()
    with pytest.raises(Exception, match="needs a few words"):
        record(ash, "add", attribute="0", effect="handle")
    with pytest.raises(Exception, match="no passage to record"):
        record(gm, "add_road", road="The weir")
    assert not Attachment.objects.exists()


def test_words_that_come_later_are_searched_and_never_replace_a_tellers_own():
    maya, sam, _ = desert()
    told = record(sam, "narrate")
    hear(sam, told, "The ferry had gone")
    assert "The ferry had gone" in maya.text("search/?q=ferry").replace(
        "<mark>ferry</mark>", "ferry"
    )
    assert not LogEntry.objects.get(sequence=told).edited
    sam.post(f"entry/{told}/correct/", {f"{told}.text": "The ferry had come"})
    hear(sam, told, "The fairy had gum")
    assert "The ferry had come" in entry(maya, told).text
    assert LogEntry.objects.get(sequence=told).heard == ""


@pytest.mark.parametrize("recorded", [True, False])
@pytest.mark.slow
def test_only_the_teller_is_invited_to_add_a_line(recorded):
    maya, sam, _ = desert()
    if recorded:
        told = record(sam, "narrate")
    else:
        actions.move(sam, "narrate", text="", aloud="on")
        told = sam.session.sequence
    assert not entry(maya, told).select("[data-add-line]")
    assert maya.post(f"entry/{told}/correct/", {f"{told}.text": "Mine"}).status_code == 422
    form = sam.page(entry(sam, told).select_one("[data-add-line]")["href"]).select_one("form.stack")
    assert form.textarea.text == ""
    assert sam.send(form, **{form.textarea["name"]: "The ferry had gone."}).status_code == 302
    assert "The ferry had gone." in entry(maya, told).text
    assert "edited" not in entry(maya, told).text
    assert not entry(sam, told).select("[data-add-line]")


def test_nobody_is_asked_for_a_line_while_a_machine_is_listening():
    _, sam, _ = desert()
    told = record(sam, "narrate")
    LogEntry.objects.filter(sequence=told).update(heard=AWAITED)
    assert not entry(sam, told).select("[data-add-line]")


@pytest.mark.slow
def test_a_voices_long_line_can_be_corrected():
    _, _, voice = desert()
    told = record(voice, "speak")
    hear(voice, told, "the wind " * 60)
    voice.post(f"entry/{told}/correct/", {f"{told}.text": "the sand " * 60})
    assert "the sand the sand" in entry(voice, told).text


@pytest.mark.parametrize("by", ["host", "operator"])
@pytest.mark.slow
def test_recordings_can_be_turned_off_and_old_ones_stay(by, settings):
    maya, sam, _ = desert()
    told = record(sam, "narrate")
    if by == "host":
        maya.send(maya.page("host/").select_one("[data-attachments]"), target="recordings:off")
    else:
        settings.RECORDINGS = False
    assert "turned off" in refusal(post(sam, sam.form("narrate"), tone()))
    assert maya.get(address(maya, told)).status_code == 200


@pytest.mark.parametrize(
    ("setting", "why"), [("TABLE_BYTES", "A table holds"), ("QUOTA_BYTES", "for each player")]
)
@pytest.mark.slow
def test_storage_has_a_limit_and_removing_makes_room(setting, why, settings):
    _, sam, _ = desert()
    setattr(settings, setting, 100_000)
    told = record(sam, "narrate", b"x" * 60_000)
    with (
        pytest.raises(Exception, match=why),
        paid_by(Payer(digest(sam.client.cookies["wayside"].value), "")),
    ):
        record(sam, "narrate", b"x" * 60_000)
    assert sam.session.sequence == told
    sam.post(f"entry/{told}/silence/")
    assert record(sam, "narrate", b"x" * 60_000)


@pytest.mark.slow
def test_only_the_host_turns_them_off_and_the_next_table_and_a_copy_keep_it_so():
    maya, sam, _ = desert()
    assert sam.host("allow_attachments", "pictures:off").status_code == 403
    maya.host("allow_attachments", "pictures:off")
    maya.host("allow_attachments", "paused:on")
    assert maya.page("host/").select("[value='pictures:on']")
    noor = Guest("Noor")
    noor.sit(noor.upload(maya.export()))
    maya.host("abandon")
    for session in (maya.session, noor.session, maya.sit(again(maya)).session):
        assert (session.recordings, session.pictures, session.paused) == (True, False, False)
