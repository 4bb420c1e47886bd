"""Real speech: five sentences of "Sense and Sensibility", read for LibriVox (public domain).

They come from Debian's pocketsphinx-testdata, as WAV files of 16 kHz, 16 bits and one channel.
"""

import itertools
import re
import wave
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.sound import as_wav

FOLDER = Path("/usr/share/pocketsphinx/test/data/librivox")
RATE = 16_000

needs_voices = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs pocketsphinx-testdata")


class Clip(NamedTuple):
    samples: bytes
    words: str  # in lower case, without punctuation

    @property
    def seconds(self):
        return len(self.samples) / 2 / RATE

    @property
    def wav(self):
        return as_wav(self.samples, RATE)


def clips():
    """Of 7.1, 3.0, 5.3, 6.0 and 3.3 seconds."""
    found = []
    for words, name in re.findall(
        r"<s> (.*) </s> \((.*)\)", (FOLDER / "transcription").read_text()
    ):
        with wave.open(str(FOLDER / f"{name}.wav")) as sound:
            found.append(Clip(sound.readframes(sound.getnframes()), words))
    return found


def silence(seconds):
    return Clip(bytes(2 * round(seconds * RATE)), "")


def joined(parts):
    words = " ".join(part.words for part in parts if part.words)
    return Clip(b"".join(part.samples for part in parts), words)


def passage(seconds, pause=0.4):
    """Whole sentences, over and over, until they last at least that long."""
    parts, sentences = [], itertools.cycle(clips())
    while sum(part.seconds for part in parts) < seconds:
        parts += [next(sentences), silence(pause)]
    return joined(parts)
