"""Sound files as browsers and phones save them."""

import io
import math
from array import array
from functools import cache
from itertools import pairwise

import av

from tests.support.sound import decoded

PITCH = 400
# What MediaRecorder writes: no length in the header, and pieces that can each be played.
LIVE = {
    "webm": {"live": "1", "cluster_time_limit": "500"},
    "mp4": {"movflags": "empty_moov+default_base_moof", "frag_duration": "500000"},
    "ogg": {"page_duration": "500000"},
}


@cache
def tone(seconds=1, container="webm", codec="libopus", rate=48_000, layout="mono", live=True):
    second = array("h", (int(9000 * math.sin(math.tau * PITCH * n / rate)) for n in range(rate)))
    file, options = io.BytesIO(), LIVE.get(container, {}) if live else {}
    with av.open(file, "w", container, container_options=options) as target:
        target.metadata["title"] = "Recorded at 12 Harbour Street"
        stream = target.add_stream(codec, rate, layout=layout)
        for n in range(seconds):
            frame = av.AudioFrame("s16", "mono", rate)
            frame.planes[0].update(second.tobytes())
            frame.rate, frame.pts = rate, n * rate
            target.mux(stream.encode(frame))
        target.mux(stream.encode(None))
    return file.getvalue()


def heard(content):
    """The seconds that a file lasts once decoded, and the pitch of its tone."""
    samples = decoded(content, 8000)
    middle = samples[len(samples) // 4 : -len(samples) // 4]
    rises = sum(a < 0 <= b for a, b in pairwise(middle))
    return len(samples) / 8000, rises * 8000 / len(middle)
