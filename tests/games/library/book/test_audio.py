"""A story's recordings play in its book, and download as one file with chapters."""

import io
import re

import av
import pytest

from games.attachments import mp3
from tests.support import microphones, recordings, sagas
from tests.support.guests import desert, wandering

pytestmark = pytest.mark.django_db(transaction=True)

LINK = "a[data-export=audio]"


def record(guest, move, seconds, **values):
    encoded = mp3.encode(io.BytesIO(recordings.tone(seconds)), 300)
    assert encoded.milliseconds == pytest.approx(1000 * seconds, abs=30)
    return recordings.record(guest, move, encoded.content, encoded.milliseconds, **values)


def download(guest):
    answer = guest.get(guest.page("story/").select_one(LINK)["href"])
    assert answer["Content-Type"] == "audio/mpeg"
    return answer.content


def sounding(content):
    """When each tone starts, and how long it lasts, in seconds."""
    marks = "".join("x" if level > 5000 else " " for level in microphones.loudness(content))
    return [(found.start() / 50, len(found[0]) / 50) for found in re.finditer("x+", marks)]


def near(*pairs):
    return [pytest.approx(pair, abs=0.1) for pair in pairs]


def test_the_file_has_the_books_chapters_where_their_recordings_start():
    gm, ash, *_ = wandering(1)
    assert not gm.page("story/").select(LINK)
    assert gm.get("export.mp3").status_code == 409
    record(ash, "speak", 1)
    record(gm, "narrate", 2)
    record(ash, "speak", 4)
    ash.post("take-back/", {"prompt": ash.page().select_one("#take-back [name=prompt]")["value"]})
    ash.move("add", effect="handle")
    gm.move("call_onward")
    record(gm, "open_crossroad", 3, place="Die Mühle", road_1="On")
    content = download(ash)
    assert sounding(content) == near((0, 1), (1.8, 2), (4.6, 3))
    with av.open(io.BytesIO(content)) as file:
        assert file.metadata["title"] == ash.session.title
        assert file.duration / av.time_base == pytest.approx(8.4, abs=0.1)
        chapters = file.chapters()
    spans = [(c["start"] * c["time_base"], c["end"] * c["time_base"]) for c in chapters]
    assert [tuple(map(float, span)) for span in spans] == near((0, 4.6), (4.6, 8.4))
    assert chapters[1]["metadata"]["title"] == "Crossroad 2 · Die Mühle"


def test_a_public_link_has_only_the_voices_whose_owners_said_yes():
    journeyer, guide, *_ = desert(0)
    record(guide, "narrate", 1)
    theirs = record(journeyer, "narrate", 2)
    stranger = journeyer.share()
    assert len(guide.page("story/").select(".book audio")) == 2
    assert not stranger.page("story/").select(f"audio, {LINK}")
    assert stranger.get("export.mp3").status_code == 409
    journeyer.post("voice/", {"public": "on"})
    (audio,) = stranger.page("story/").select("audio")
    assert audio.find_parent(id=f"e{theirs}")
    assert stranger.get(audio["src"]).status_code == 200
    assert sounding(download(stranger)) == near((0, 2))
    assert "<audio" not in guide.text("export.html")


@pytest.mark.slow
def test_a_sagas_file_has_every_session():
    gm, ash, *_ = sagas.arrived()
    record(ash, "epilogue", 1)
    again = sagas.go_on(gm)
    sagas.go_on(ash)
    sagas.set_out(again)
    record(again, "narrate", 2)
    content = download(again)
    assert sounding(content) == near((0, 1), (1.8, 2))
    with av.open(io.BytesIO(content)) as file:
        titles = [chapter["metadata"]["title"] for chapter in file.chapters()]
    assert [title.split(" · ")[0] for title in titles] == ["Session 1", "Session 2"]


def test_a_shared_book_asks_each_teller_for_their_voice_and_returns_to_it():
    journeyer, guide, *_ = desert(0)
    recordings.record(guide, "narrate")
    assert not guide.page("story/").select("[data-voice]")
    stranger = journeyer.share()
    for silent in (journeyer, stranger):
        assert not silent.page("story/").select("[data-voice]")
    answer = guide.send(guide.page("story/").select_one("[data-voice=private]"))
    assert answer["Location"] == guide.url + "story/#voice"
    assert stranger.page("story/").select("audio")
    answer = guide.send(guide.page("host/").select_one("[data-voice=public]"))
    assert answer["Location"] == guide.url + "host/#voice"
    assert not stranger.page("story/").select("audio")


def test_the_audio_is_offered_before_a_session_is_deleted():
    journeyer, guide, *_ = desert(0)
    assert not journeyer.page("delete/").select(LINK)
    recordings.record(guide, "narrate")
    assert journeyer.page("delete/").select(LINK)
