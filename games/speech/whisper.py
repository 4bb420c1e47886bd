"""Cutting a recording into pieces, and hearing one of them."""

import io
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import Any

import av
import numpy as np
from faster_whisper import WhisperModel
from faster_whisper.vad import VadOptions, get_speech_timestamps

from games.speech.fetching import fetch

__all__: list[str] = []

RATE = 16_000
LONGEST, SHORTEST = 29 * RATE, 3 * RATE  # of a piece. Whisper hears 30 seconds at a time.
_PAUSE = RATE // 4
_MOST_GAIN = 30
# Whisper invents words where there are none, so it gets only what Silero takes for a voice.
_VOICED = VadOptions(min_speech_duration_ms=150, min_silence_duration_ms=1000, speech_pad_ms=400)
_PHRASES = VadOptions(min_silence_duration_ms=250, speech_pad_ms=0)
# Speech gives about 15 bytes of text a second, in Latin letters and in Japanese alike.
_FEWEST_BYTES = 9 / RATE
_LONG_ENOUGH_TO_TELL, _SHORTEST_PHRASE = 4 * RATE, 2 * RATE


def _quietest(samples: Any) -> int:
    """The middle of the quietest quarter of a second."""
    energy = np.cumsum(np.square(samples, dtype=np.float64))
    return int(np.argmin(energy[_PAUSE:] - energy[:-_PAUSE])) + _PAUSE // 2


def cut_at_pauses(samples: Any) -> list[Any]:
    """Every sample is in exactly one piece."""
    found = []
    while len(samples) > LONGEST:
        earliest, latest = LONGEST * 2 // 3, min(LONGEST, len(samples) - SHORTEST)
        cut = earliest + _quietest(samples[earliest:latest])
        found.append(samples[:cut])
        samples = samples[cut:]
    return [*found, samples]


def _decoded(recording: bytes) -> Any:
    """Only ever an MP3 that the server has encoded itself."""
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(io.BytesIO(recording), "r", "mp3") as sound:
        frames = chain(sound.decode(audio=0), [None])
        return np.concatenate(
            [new.to_ndarray()[0] for old in frames for new in resampler.resample(old)]
        )


@lru_cache(maxsize=2)
def pieces(recording: bytes) -> list[Any]:
    samples = _decoded(recording)
    samples /= max(np.abs(samples).max(initial=0), 1 / _MOST_GAIN)
    voiced = [samples[at["start"] : at["end"]] for at in get_speech_timestamps(samples, _VOICED)]
    return cut_at_pauses(np.concatenate(voiced)) if voiced else []


@cache
def _load(model: str) -> Any:
    return WhisperModel(str(fetch(model)), "cpu", compute_type="int8", cpu_threads=1)


def _segments(model: str, samples: Any, language: str, prompt: str) -> list[Any]:
    whisper = _load(model)
    known = language in whisper.supported_languages
    if not known and whisper.supported_languages == ["en"]:
        raise ValueError("it knows only English")
    segments, _info = whisper.transcribe(
        samples,
        language=language if known else None,
        hotwords=prompt,
        condition_on_previous_text=False,
        beam_size=3,
        # A doubtful piece is tried once more, and not five times.
        temperature=(0, 0.4),
        best_of=2,
    )
    return list(segments)


def _has_skipped(segments: list[Any], phrases: list[dict[str, int]]) -> bool:
    """Whether some stretch has far fewer words than its voice would make."""
    starts = [0, *(segment.end * RATE for segment in segments[:-1])]
    texts = [segment.text for segment in segments] or [""]
    for text, (start, end) in zip(texts, pairwise([*starts, LONGEST]), strict=True):
        voiced = sum(max(min(at["end"], end) - max(at["start"], start), 0) for at in phrases)
        if voiced > _LONG_ENOUGH_TO_TELL and len(text.encode()) < voiced * _FEWEST_BYTES:
            return True
    return False


def _by_phrase(piece: Any, phrases: list[dict[str, int]]) -> list[Any]:
    cuts = [0]
    for before, after in pairwise(phrases):
        cut = (before["end"] + after["start"]) // 2
        if min(cut - cuts[-1], len(piece) - cut) >= _SHORTEST_PHRASE:
            cuts.append(cut)
    return list(np.split(piece, cuts[1:]))


def hear(model: str, piece: Any, language: str, prompt: str) -> str:
    segments = _segments(model, piece, language, prompt)
    text = "".join(segment.text for segment in segments)
    # Whisper leaves out a sentence that it has just heard, such as a refrain. Alone, it does not.
    phrases = get_speech_timestamps(piece, _PHRASES)
    if _has_skipped(segments, phrases) and len(parts := _by_phrase(piece, phrases)) > 1:
        again = "".join(s.text for part in parts for s in _segments(model, part, language, prompt))
        return again if len(again) > 1.1 * len(text) else text  # or else they just speak slowly
    return text
