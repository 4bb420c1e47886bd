"""The real model, which the first of these tests downloads."""

import io
import os
import random
import signal
from array import array
from itertools import pairwise
from pathlib import Path

import pytest

from benchmarks.voices import mistakes, synthetic
from games.attachments import mp3
from games.speech.child import Child
from tests.support import speech
from tests.support.remote import remote, remote_gm
from tests.support.server import Server, wait_for
from tests.support.voices import RATE, Clip, clips, joined, needs_voices, passage, silence

pytestmark = [
    pytest.mark.slow,
    pytest.mark.xdist_group("speech"),
    needs_voices,
    speech.needs_the_extra,
]


def serving(tmp_path, **env):
    return Server(tmp_path / "data", **{"WAYSIDE_SPEECH_MODEL": ""} | env)


def noise(seconds):
    rng = random.Random(1)
    return Clip(array("h", (int(rng.gauss(0, 3000)) for _ in range(seconds * RATE))).tobytes(), "")


def wrong(heard, clip):
    count, total = mistakes(heard, clip.words)
    return count / total


def is_running(pid):
    stat = Path(f"/proc/{pid}/stat")
    return stat.exists() and ") Z " not in stat.read_text()


def test_speech_gets_words_and_silence_and_noise_get_none(tmp_path):
    opening = synthetic(
        "I remember when I walked to Thornmere with Kaelith.",
        "espeak-ng",
        "-s",
        "140",
        "-v",
        "en-us",
        "-w",
    )
    with serving(tmp_path) as server:
        teller = remote(server).create("desert-journey", "journeyer")
        remote(server, "Kaelith").join(teller.invite("guide"))
        teller.move("sheet", name="Noor", city="see Thornmere", desert="the chair")
        heard = speech.words(teller, speech.send(teller, "open_scene", opening), 900)
        assert heard == opening.words.strip()
        assert os.getpriority(os.PRIO_PROCESS, speech.model_process(server)) == 19
        for nothing in (silence(5), noise(5)):
            assert speech.words(teller, speech.send(teller, "narrate", nothing)) == ""
        assert len(teller.page().select("[data-add-line]")) == 2
        refrain = joined([clips()[1], silence(0.5)] * 3)
        assert wrong(speech.words(teller, speech.send(teller, "narrate", refrain)), refrain) <= 0.1
    assert "WARNING" not in server.log


def test_a_long_recording_is_whole_after_the_child_and_the_server_are_killed(tmp_path):
    long = passage(50)
    with serving(tmp_path) as server:
        gm = remote_gm(server)
        told = speech.send(gm, "narrate", long)
        first = wait_for(lambda: speech.model_process(server), "the model", 900)
        os.kill(first, signal.SIGKILL)
        wait_for(lambda: not is_running(first), "its end")
        second = wait_for(lambda: speech.model_process(server), "another child", 60)
        server.kill()
        wait_for(lambda: not is_running(second), "the child to follow the server")
        server.start()
        assert wrong(speech.words(gm, told), long) <= 0.05

        speech.send(gm, "narrate", long)
        third = speech.model_process(server)
        server.process.terminate()
        assert server.process.wait(10) == 0
        wait_for(lambda: not is_running(third), "the child to end")


def test_a_model_is_downloaded_once_with_progress_or_read_from_a_folder(tmp_path):
    home = {"HF_HOME": str(tmp_path / "hub"), "HF_ASSETS_CACHE": str(tmp_path / "hub/assets")}
    home["HF_HUB_CACHE"] = str(tmp_path / "hub/cache")
    with serving(tmp_path, WAYSIDE_SPEECH_MODEL="openai/whisper-tiny", **home) as server:
        wait_for(lambda: "speech model is ready" in server.log, "the download", 600)
    assert "Speech model: 50% of 151 MB" in server.log
    [folder] = (tmp_path / "hub").rglob("ready")
    for model in ("openai/whisper-tiny", str(folder)):
        with serving(tmp_path, WAYSIDE_SPEECH_MODEL=model, HF_HUB_OFFLINE="1", **home) as server:
            gm = remote_gm(server)
            assert "young man" in speech.words(gm, speech.send(gm, "narrate", clips()[1]))
        assert "Downloading" not in server.log


def test_a_folder_with_no_model_is_reported_and_the_teller_is_asked_for_a_line(tmp_path):
    (tmp_path / "empty").mkdir()
    with serving(
        tmp_path, WAYSIDE_SPEECH_MODEL=str(tmp_path / "empty"), HF_HOME=str(tmp_path)
    ) as server:
        wait_for(lambda: "it is not a Whisper model" in server.log, "the warning", 60)
        gm = remote_gm(server)
        assert speech.words(gm, speech.send(gm, "narrate", clips()[1])) == ""
        assert gm.page().select_one("[data-add-line]")


def test_five_minutes_are_cut_in_pauses_and_nothing_is_dropped():
    import numpy as np

    from games.speech import whisper

    def samples(clip):
        return np.frombuffer(clip.samples, np.int16).astype(np.float32)

    whole = samples(passage(300, pause=0.3))
    pieces = whisper.cut_at_pauses(whole)
    assert np.array_equal(np.concatenate(pieces), whole)
    assert all(whisper.SHORTEST <= len(piece) <= 30 * RATE for piece in pieces)
    assert not any(
        piece[-800:].any() or following[:800].any() for piece, following in pairwise(pieces)
    )

    late = joined([silence(40), clips()[0], silence(40)])
    [voiced] = whisper.pieces(mp3.encode(io.BytesIO(late.wav), 300).content)
    assert 6.5 < len(voiced) / RATE < 8.5


def test_the_child_stays_between_pieces_and_leaves_when_idle():
    child = Child(idle_seconds=1)
    try:
        first = child.ask(os.getpid)
        assert child.ask(os.getpid) == first
        wait_for(lambda: not is_running(first), "the child to leave")
        assert child.ask(os.getpid) != first
    finally:
        child.stop()
