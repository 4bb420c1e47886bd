"""Sound as plain samples, of 16 bits and one channel."""

import io
import wave
from array import array

import av


def decoded(content, rate):
    samples, resampler = array("h"), av.AudioResampler("s16", "mono", rate)
    with av.open(io.BytesIO(content)) as source:
        for frame in source.decode(audio=0):
            for part in resampler.resample(frame):
                samples.frombytes(bytes(part.planes[0])[: 2 * part.samples])
    return samples


def as_wav(samples, rate):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(samples)
    return file.getvalue()
