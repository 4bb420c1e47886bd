"""Joins stored recordings into one MP3 with chapters. Their frames are copied, never encoded again."""

import io
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, islice, repeat
from pathlib import Path

import av
from av.audio.stream import AudioStream

from games.attachments import contents
from games.attachments.mp3 import BITS_A_SECOND, RATE
from games.attachments.shown import Attached

__all__: list[str] = []

_FRAME_MS = 1000 * 576 // RATE
_FRAME = Fraction(_FRAME_MS, 1000)
_PAUSE_MS = 800


def _length(recording: Attached) -> int:
    """In frames, with the pause after it. Chapters stand at the file's start, so this comes first."""
    return (recording.milliseconds + _PAUSE_MS) // _FRAME_MS


def _frames(recording: Attached) -> Iterator[bytes]:
    """None, if it has been struck meanwhile."""
    if content := contents.read(recording.token):
        with av.open(io.BytesIO(content), "r", "mp3") as source:
            yield from (bytes(packet) for packet in source.demux() if packet.size)


def _silence(stream: AudioStream) -> bytes:
    second = av.AudioFrame("s16p", "mono", RATE)
    second.rate = RATE
    second.planes[0].update(bytes(second.planes[0].buffer_size))
    return bytes(stream.encode(second)[0])  # the first frame leans on no other


def join(
    chapters: Sequence[tuple[str, Sequence[Attached]]], tags: Mapping[str, str], path: Path
) -> None:
    # More players read ID3 2.3 than 2.4.
    with av.open(path, "w", "mp3", container_options={"id3v2_version": "3"}) as target:
        target.metadata.update(tags)
        marks: list[av.container.Chapter] = []
        for number, (title, recordings) in enumerate(chapters):
            start = marks[-1]["end"] if marks else 0
            end = start + sum(map(_length, recordings))
            named = {"title": title}
            marks.append(
                {"id": number, "start": start, "end": end, "time_base": _FRAME, "metadata": named}
            )
        target.set_chapters(marks)
        stream = target.add_stream("libmp3lame", RATE, layout="mono", bit_rate=BITS_A_SECOND)
        silence = repeat(_silence(stream))
        in_order = (recording for _title, recordings in chapters for recording in recordings)
        padded = (islice(chain(_frames(one), silence), _length(one)) for one in in_order)
        for place, frame in enumerate(chain.from_iterable(padded)):
            packet = av.Packet(frame)
            packet.stream, packet.time_base, packet.pts, packet.dts = stream, _FRAME, place, place
            target.mux_one(packet)
