"""Speech for tests: a stand-in for the model, and ways to reach the real one."""

import time
from importlib.util import find_spec
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from games.speech.in_child import Heard
from tests.support.browsing import filled, refusal
from tests.support.server import wait_for

MODEL = "openai/whisper-small"
needs_the_extra = pytest.mark.skipif(
    not find_spec("faster_whisper"), reason="needs the extra `speech`"
)


class Listener:
    """In place of the child. A recording holds its own words, with | between its pieces."""

    def __init__(self):
        self.asked = []  # the text, language and prompt of each piece
        self.meanwhile = []  # each is called during one piece

    def ask(self, _hear, _model, recording, number, language, prompt, seconds):
        left = self.words_of(recording).split("|")[number:]
        self.asked.append((left[0], language, prompt))
        if self.meanwhile:
            self.meanwhile.pop(0)()
        return Heard(left[0], len(left) == 1)

    def words_of(self, recording):
        return recording.decode()


def send(guest, move, clip):
    """A recorded move at a real server. Returns the sequence number of its entry."""
    form = guest.form(move)
    values = filled(form, words="") | {"recording": SimpleUploadedFile("voice.wav", clip.wav)}
    body = encode_multipart(BOUNDARY, values)
    answer = guest.client.post(form["action"], body, MULTIPART_CONTENT, {})
    assert answer.status_code == 302, refusal(answer)
    entries = guest.page().select("[data-entry]:has(audio)")
    return int(entries[-1]["data-entry"])


def words(guest, sequence, seconds=240):
    """Waits for the machine to finish. Empty if it heard none."""

    def settled():
        entry = guest.page().select_one(f'[data-entry="{sequence}"]')
        if entry.select_one("[data-awaits-words]"):
            return time.sleep(0.5)
        return entry

    prose = wait_for(settled, "the words", seconds).select_one(".prose")
    return prose.text.strip() if prose else ""


def model_process(server):
    """The id of the child that has loaded the model, on Linux."""
    maps = ((pid, Path(f"/proc/{pid}/maps")) for pid in server.children)
    return next((pid for pid, file in maps if "ctranslate2" in file.read_text()), None)
