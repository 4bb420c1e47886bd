"""Sound as browsers and phones save it, and files that only claim to be."""

import io
import random
import sys

import av
import pytest

from games.attachments import mp3, recordings
from games.heavy import children, sealed
from games.heavy.in_sealed import Refused
from rules.refusals import IllegalMove
from tests.support.recordings import PITCH, heard, tone

SAVED = {
    "Chrome": ("webm", "libopus"),
    "Firefox": ("ogg", "libopus"),
    "Safari": ("mp4", "aac", 44_100, "stereo"),
    "voice memo": ("ipod", "aac", 44_100),
    "lossless voice memo": ("ipod", "alac", 44_100),
    "aac": ("adts", "aac", 32_000),
    "mp3": ("mp3", "libmp3lame", 44_100, "stereo"),
    "wav": ("wav", "pcm_s24le", 96_000, "stereo"),
    "caf": ("caf", "pcm_s16be"),
    "aiff": ("aiff", "pcm_s16be"),
    "flac": ("flac", "flac"),
}


@pytest.fixture
def encode(tmp_path):
    def encoded(content):
        (tmp_path / "upload").write_bytes(content)
        return recordings.encode(tmp_path / "upload")

    return encoded


@pytest.mark.slow
@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_each_becomes_a_small_mp3_that_knows_its_length(encode, saved):
    made = encode(tone(2, *saved))
    assert heard(made.content) == pytest.approx((2, PITCH), rel=0.05)
    assert made.milliseconds == pytest.approx(2000, rel=0.05)
    assert len(made.content) < 9500
    with av.open(io.BytesIO(made.content)) as file:
        assert (file.format.name, file.duration / 1e6) == ("mp3", pytest.approx(2, rel=0.08))
    assert b"Harbour" not in made.content


def repacked(content, container, *, pause=0, film=False):
    """The same sound in another container, after a pause halfway or beside a picture."""
    with (
        av.open(io.BytesIO(content)) as source,
        av.open(made := io.BytesIO(), "w", container) as target,
    ):
        sound = target.add_stream_from_template(source.streams.audio[0], opaque=True)
        if film:
            picture = target.add_stream("mpeg4", 1, width=64, height=64)
            target.mux([*picture.encode(av.VideoFrame(64, 64, "yuv420p")), *picture.encode(None)])
        packets = [packet for packet in source.demux() if packet.size]
        for n, packet in enumerate(packets):
            packet.pts = packet.dts = packet.pts + (n > len(packets) / 2) * int(
                pause / packet.time_base
            )
            packet.stream = sound
            target.mux(packet)
    return made.getvalue()


# FFmpeg has no encoder for Android's old format. These are two seconds of its 12.2 kb/s frames.
AMR = b"#!AMR\n" + (b"\x3c" + bytes(range(31))) * 100
OTHERS = {
    "amr": lambda: AMR,
    "3gp": lambda: repacked(AMR, "3gp"),
    "film": lambda: repacked(tone(2, "ipod", "aac"), "mp4", film=True),
    "paused": lambda: repacked(tone(2), "webm", pause=20),
}


@pytest.mark.slow
@pytest.mark.parametrize("other", OTHERS.values(), ids=OTHERS)
def test_others_keep_their_length(encode, other):
    assert encode(other()).milliseconds == pytest.approx(2000, rel=0.05)


@pytest.mark.parametrize("browser", ["Chrome", "Firefox", "Safari"])
def test_one_that_is_cut_off_anywhere_is_kept_so_far(browser):
    whole = tone(4, *SAVED[browser])
    for share in (0.41, 0.63, 0.87):
        made = mp3.encode(io.BytesIO(whole[: int(share * len(whole))]), 300)
        assert made.milliseconds / 1000 == pytest.approx(4 * share, abs=0.7)


def test_a_change_of_microphone_on_the_way_loses_nothing():
    two = tone(1, "adts", "aac", 48_000) + tone(1, "adts", "aac", 16_000, "stereo")
    assert heard(mp3.encode(io.BytesIO(two), 300).content) == pytest.approx((2, PITCH), rel=0.08)


@pytest.mark.slow
def test_five_minutes_is_the_limit_whatever_the_header_says(encode):
    with pytest.raises(IllegalMove, match="five minutes"):
        encode(tone(310, "webm", "libopus", 8000))


def scrambled(content):
    third = len(content) // 3
    return content[:third] + random.Random(1).randbytes(third) + content[2 * third :]


BAD = {
    "noise": lambda: random.Random(1).randbytes(50_000),
    "a header alone": lambda: tone(2, "wav", "pcm_s16le")[:90],
    "a memo without its end": lambda: tone(2, "ipod", "aac")[:5000],
    "a memo with a hole": lambda: scrambled(tone(4, "ipod", "aac")),
    "a WebM with a hole": lambda: scrambled(tone(9)),
    "an Ogg with a hole": lambda: scrambled(tone(9, "ogg")),
    "an unexpected codec": lambda: tone(2, "matroska", "ac3"),
}


@pytest.mark.slow
@pytest.mark.parametrize("bad", BAD.values(), ids=BAD)
def test_a_bad_file_is_refused(encode, bad):
    with pytest.raises(IllegalMove, match="damaged, or is not a recording"):
        encode(bad())


def test_a_list_of_other_files_is_not_followed(tmp_path):
    """Unsealed, so that this shows the decoder's own guard, which is all that Windows has."""
    (tmp_path / "other.wav").write_bytes(tone(1, "wav", "pcm_s16le"))
    playlist = (
        f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{tmp_path}/other.wav\n#EXT-X-ENDLIST\n"
    )
    for listed in (f"ffconcat version 1.0\nfile '{tmp_path}/other.wav'\n", playlist):
        with pytest.raises(av.FFmpegError):
            mp3.encode(io.BytesIO(listed.encode()), 300)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has every limit")
class TestTheSeal:
    @pytest.fixture
    def run(self, tmp_path, monkeypatch):
        (tmp_path / "upload").write_bytes(b"an upload")
        monkeypatch.setenv("DATABASE_URL", "a secret")
        return lambda name, seconds=20: sealed.run(
            children.Allowance(seconds, 100), f"tests.support.decoders.{name}", tmp_path / "upload"
        )

    def test_it_has_its_file_and_can_open_nothing_else(self, run):
        assert run("look_around").content == b"an upload; no file; no socket; no secret"

    @pytest.mark.slow
    @pytest.mark.parametrize(("name", "seconds"), [("hoard", 20), ("dawdle", 1)])
    def test_it_is_held_to_its_memory_and_time(self, run, name, seconds):
        with pytest.raises(Refused, match="heavy"):
            run(name, seconds)

    def test_a_crash_is_a_refusal(self, run):
        with pytest.raises(Refused, match="damaged"):
            run("crash")
