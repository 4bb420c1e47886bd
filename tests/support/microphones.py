"""Real speech for a browser's microphone, and a way to tell that it came through."""

import math
import os
import statistics
import subprocess
from contextlib import contextmanager

from tests.support.server import wait_for
from tests.support.sound import as_wav, decoded

RATE, STEP = 8000, 160  # loudness is taken every 20 ms


def loudness(content):
    samples = decoded(content, RATE)
    return [math.hypot(*samples[at : at + STEP]) for at in range(0, len(samples) - STEP, STEP)]


def seconds(content):
    return len(loudness(content)) * STEP / RATE


def likeness(content, spoken):
    """How closely its loudest stretch rises and falls with any stretch of `spoken`, up to 1."""
    heard, said, size = loudness(content), loudness(spoken) * 2, RATE // STEP * 3 // 2

    def stretches(levels):
        every = (levels[at : at + size] for at in range(len(levels) - size))
        return [stretch for stretch in every if len(set(stretch)) > 1]

    loudest = max(stretches(heard), key=sum)
    return max(statistics.correlation(loudest, stretch) for stretch in stretches(said))


class Room:
    """What is played in it is what its microphone hears."""

    def __init__(self, folder):
        self.folder, self.address = folder, f"unix:{folder}/pulse.socket"

    def admit(self, home):
        """For a browser that will run with this home folder."""
        (home / ".config/pulse").mkdir(parents=True)
        (home / ".config/pulse/client.conf").write_text(f"default-server = {self.address}\n")

    @contextmanager
    def running(self, *command, **more):
        env = {"HOME": str(self.folder), "PATH": os.environ["PATH"]}
        with subprocess.Popen(command, env=env, **more) as process:
            try:
                yield process
            finally:
                process.terminate()

    def speaking(self, wav):
        (self.folder / "speech.wav").write_bytes(wav)
        return self.running("paplay", "-s", self.address, self.folder / "speech.wav")

    def overhear(self, act):
        """What sounds in the room until `act()` returns, as a WAV file."""
        shape = ("--format=s16le", "--channels=1", f"--rate={RATE}", "--latency-msec=50")
        raw = self.folder / "heard.raw"
        with raw.open("wb") as file, self.running("parec", "-s", self.address, *shape, stdout=file):
            act()
        return as_wav(raw.read_bytes(), RATE)


@contextmanager
def room(folder):
    """A PulseAudio of its own, since Firefox's built-in fake microphone gives only a tone."""
    made = Room(folder)
    modules = (
        "module-null-sink sink_name=room norewinds=1",
        "module-remap-source master=room.monitor source_name=microphone",
        f"module-native-protocol-unix auth-anonymous=1 socket={folder}/pulse.socket",
    )
    server = ("pulseaudio", "-n", "--exit-idle-time=-1", "--disable-shm", "--use-pid-file=no")
    with made.running(*server, *(f"--load={each}" for each in modules), stderr=subprocess.DEVNULL):
        wait_for((folder / "pulse.socket").exists, "PulseAudio", 60)
        yield made
