"""Recordings at the real server: large bodies, waiting, backups and the disk."""

import io
import os
import random
import signal
import sqlite3
import threading
import wave
from contextlib import closing

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.support.guests import filled, refusal
from tests.support.recordings import PITCH, address, heard, tone
from tests.support.remote import remote, remote_gm
from tests.support.server import Server, wait_for, wayside

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("recordings") / "data") as started:
        yield started


def send(guest, path, values, **files):
    files = {name: SimpleUploadedFile("file", content) for name, content in files.items()}
    return guest.client.post(
        path, encode_multipart(BOUNDARY, values | files), MULTIPART_CONTENT, {}
    )


def narrate(gm, content, text=""):
    form = gm.form("narrate")
    return send(gm, form["action"], filled(form) | {"text": text}, recording=content)


def latest(gm):
    return gm.page().select("[data-log=story] [data-entry]")[-1]["data-entry"]


def test_five_minutes_of_stereo_wav_are_taken_and_come_back_in_the_game_file(server):
    gm = remote_gm(server)
    assert narrate(gm, tone(300, "wav", "pcm_s16le", layout="stereo")).status_code == 302
    stored = gm.get(address(gm, latest(gm))).content
    assert heard(stored) == pytest.approx((300, PITCH), rel=0.01)
    assert len(stored) < 1.25e6

    noor = remote(server, "Noor")
    form = noor.page("/import/").select_one("form[data-import]")
    noor.sit(send(noor, "/import/", filled(form), file=gm.get("export.wayside").content))
    copy = noor.get(address(noor, latest(noor))).content
    assert heard(copy) == pytest.approx((300, PITCH), rel=0.01)


def test_a_file_past_the_limit_is_refused_and_the_typed_words_come_back(server):
    gm = remote_gm(server)
    response = narrate(gm, bytes(65 * 2**20), "The bridge is out, schön")
    assert (response.status_code, "64 MB" in refusal(response)) == (413, True)
    assert "The bridge is out, schön" in response.content.decode()
    assert send(gm, gm.url + "say/", {}, recording=bytes(2**20)).status_code == 413


def test_a_move_does_not_wait_for_an_encoding_even_at_its_own_table(server):
    gm, long = remote_gm(server), tone(300, "wav", "pcm_u8", 8000)
    before = set(server.children)
    speaker = threading.Thread(target=narrate, args=[gm, long, "Spoken at length"])
    speaker.start()
    wait_for(lambda: set(server.children) - before, "the encoder")
    [encoder] = set(server.children) - before
    os.kill(encoder, signal.SIGSTOP)
    try:
        gm.move("narrate", text="Typed meanwhile")
    finally:
        os.kill(encoder, signal.SIGCONT)
    speaker.join()
    assert int(gm.entry("Typed meanwhile")) < int(gm.entry("Spoken at length"))


def test_a_backup_holds_a_recording_and_erasing_takes_it_off_the_disk(server, tmp_path):
    gm, erasers = remote_gm(server), ("entry/{}/strike/", "entry/{}/silence/", "delete/")

    def on_disk(sound):
        files = [file.read_bytes() for file in server.data_dir.glob("wayside.sqlite3*")]
        pieces = (sound[start : start + 64] for start in range(1000, len(sound) - 1000, 500))
        return any(piece in file for piece in pieces for file in files)

    for seed, eraser in enumerate(erasers):
        noise = io.BytesIO()
        with wave.open(noise, "wb") as file:
            file.setparams((1, 2, 16_000, 0, "NONE", ""))
            file.writeframes(random.Random(seed).randbytes(96_000))
        narrate(gm, noise.getvalue())
        sound = gm.get(address(gm, told := latest(gm))).content
        assert on_disk(sound)
        if not seed:
            assert not wayside(server.data_dir, "backup", tmp_path / "copy").returncode
            with closing(sqlite3.connect(tmp_path / "copy")) as backup:
                assert (sound,) in backup.execute("SELECT content FROM games_chunk").fetchall()
        gm.post(eraser.format(told))
        assert not on_disk(sound)
