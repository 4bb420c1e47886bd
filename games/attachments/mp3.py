"""From sound as browsers and phones save it to Wayside's MP3. This runs in a sealed process.

MP3 plays on iOS 16, which lacks Opus, and in browsers that are built without AAC. At a constant
rate, any moment is found by its place in the file, and recordings can be joined as they are.
"""

import io
from collections import deque
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, BinaryIO

import av
import av.subtitles.stream  # which PyAV would import later, when no file can be opened
from av.container import InputContainer

from games.heavy.in_sealed import DAMAGED, TOO_LONG, Encoded, Refused

__all__: list[str] = []

RATE, BITS_A_SECOND = 24_000, 32_000

# FFmpeg knows hundreds, and some of those are lists of other files to open.
_CONTAINERS = "aac,aiff,amr,caf,flac,matroska,mov,mp3,ogg,wav"
_CODECS = (
    "aac", "adpcm_ima_qt", "adpcm_ima_wav", "adpcm_ms", "alac", "amrnb", "amrwb", "flac",
    "mp3float", "opus", "vorbis", "pcm_alaw", "pcm_mulaw", "pcm_u8", "pcm_s16be", "pcm_s16le",
    "pcm_s24be", "pcm_s24le", "pcm_s32be", "pcm_s32le", "pcm_f32be", "pcm_f32le",
)  # fmt: skip
_ONLY = {
    "format_whitelist": _CONTAINERS,
    "codec_whitelist": ",".join(_CODECS),
    "protocol_whitelist": "none",
}
_MOST_BAD_PACKETS = 10  # a few are a click. More are words lost, which the teller should be told


def _has_a_hole(before: "av.Packet[Any]", after: "av.Packet[Any]") -> bool:
    """FFmpeg skips what it can't read. A recorder that pauses skips time too, but no bytes."""
    if before.pts is None or after.pts is None or before.pos is None or after.pos is None:
        return False
    seconds = (after.pts - before.pts - (before.duration or 0)) * (after.time_base or 0)
    return seconds > 1 and after.pos - before.pos - before.size > 2000


def _decoded(source: InputContainer) -> Iterator[av.AudioFrame]:
    """As far as it goes, since a phone call cuts a recording off anywhere."""
    stream = next((s for s in source.streams.audio if s.codec_context), None)
    if stream is None or stream.codec_context.name not in _CODECS:
        raise Refused(DAMAGED)
    bad = 0
    recent: deque[av.Packet[Any]] = deque(
        maxlen=2
    )  # in Ogg, time jumps a packet after the place does
    try:
        for packet in source.demux(stream):
            if recent and _has_a_hole(recent[0], packet):
                raise Refused(DAMAGED)
            recent.append(packet)
            try:
                yield from packet.decode()
            except av.InvalidDataError:
                bad += 1
                if bad > _MOST_BAD_PACKETS:
                    raise Refused(DAMAGED) from None
    except (av.InvalidDataError, av.EOFError):
        return


def _in_mono(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """A headset that connects can change the rate or the channels on the way."""
    shape, resampler = None, av.AudioResampler()
    for frame in frames:
        if shape != (now := (frame.format.name, frame.layout.name, frame.rate)):
            yield from resampler.resample(None)
            shape, resampler = now, av.AudioResampler("s16p", "mono", RATE)
        frame.pts = None
        yield from resampler.resample(frame)
    yield from resampler.resample(None)


def encode(file: BinaryIO, most_seconds: int) -> Encoded:
    source = av.open(file, "r", container_options=_ONLY, metadata_errors="ignore")
    made, samples = io.BytesIO(), 0
    with source, av.open(made, "w", "mp3", container_options={"id3v2_version": "0"}) as target:
        stream = target.add_stream("libmp3lame", RATE, layout="mono", bit_rate=BITS_A_SECOND)
        for frame in _in_mono(_decoded(source)):
            frame.pts, frame.time_base = samples, Fraction(1, RATE)
            samples += frame.samples
            if samples > most_seconds * RATE:
                raise Refused(TOO_LONG)
            target.mux(stream.encode(frame))
        if not samples:
            raise Refused(DAMAGED)
        target.mux(stream.encode(None))
    return Encoded(made.getvalue(), "audio/mpeg", milliseconds=1000 * samples // RATE)
