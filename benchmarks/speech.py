"""How well and how cheaply recordings get their words, and what another table feels meanwhile.

Every recording is sent to a real server, so the figures include its encoding.
"""

import argparse
import asyncio
import re
import tempfile
from pathlib import Path

from benchmarks import bots, voices
from benchmarks.figures import p95, ratio, report
from benchmarks.processes import processor_seconds
from benchmarks.scratch import empty_wayside
from tests.support.server import Server
from tests.support.voices import RATE, Clip, clips, joined, passage

TURNS, MOVES = 3, 50


class Teller:
    """A GM at a table of their own."""

    def __init__(self, server: Server, language: str) -> None:
        from tests.support.remote import remote

        self.server, self.language = server, language
        self.gm = remote(server).create("wanderers", "gm", language=language)
        remote(server, "Sam").join(self.gm.invite("wanderer")).move("sheet", name="Noor")
        self.gm.move("propose")
        self.gm.move("open_crossroad")

    def send(self, clip: Clip) -> int:
        from tests.support import speech

        return speech.send(self.gm, "narrate", clip)

    def words(self, sequence: int) -> str:
        from tests.support import speech

        return speech.words(self.gm, sequence, seconds=1800)

    def measure(self, what: str, clip: Clip, at_most: int = 0) -> None:
        heard = self.words(self.send(clip))
        wrong, said = voices.mistakes(heard, clip.words, self.language)
        unit = "Characters" if self.language == "ja" else "Words"
        report(
            f"{unit} wrong: {what}",
            f"{wrong} of {said}, in {clip.seconds:.0f} s",
            f"{wrong / said:.1%}",
            f"at most {at_most}%" if at_most else "",
            100 * wrong <= at_most * said,
        )


def _cost(teller: Teller) -> None:
    from tests.support.speech import model_process

    thirty = Clip(passage(30).samples[: 2 * 30 * RATE], "")
    before = processor_seconds(teller.server)
    teller.words(teller.send(thirty))
    took = processor_seconds(teller.server) - before
    what = "Processor time for each second of a 30 s passage"
    report(what, f"{took:.1f} s", f"{took / 30:.2f} s", "at most 0.5 s", took / 30 <= 0.5)
    status = Path(f"/proc/{model_process(teller.server)}/status").read_text()
    peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024
    report("The child’s memory at its peak", "", f"{peak:.0f} MB", "", True)


async def _moves(server: Server, seed: int) -> float:
    async with bots.client() as http:
        table = await (await bots.Table.open(http, [server.url], seed)).connect()
        took = []
        for _ in range(15 + MOVES):
            took.append(await table.move())
            await asyncio.sleep(0.05)
        table.close()
    return p95(took[15:])


def _neighbours(teller: Teller) -> None:
    """The same game is played in calm and while a recording is heard, turn about."""
    clip, turns = passage(100), []
    for turn in range(TURNS):
        calm = asyncio.run(_moves(teller.server, turn))
        sequence = teller.send(clip)
        turns.append((asyncio.run(_moves(teller.server, turn)), calm))
        assert teller.gm.page().select_one("[data-awaits-words]"), "the model finished too soon"
        teller.gm.post(f"entry/{sequence}/strike/")
        teller.words(teller.send(clips()[1]))  # after which the model is at rest
    ratio("A move, p95, while a recording is heard", turns, "ms", 2)


def _accuracy(english: Teller, japanese_voice: str) -> None:
    server = english.server
    english.measure("English, a real voice reading a novel", joined(clips()), 10)
    english.measure("English, a real voice by telephone", voices.telephone("en", 50), 10)
    Teller(server, "es").measure("Spanish, a real voice by telephone", voices.telephone("es", 45))
    Teller(server, "de").measure("German, a synthetic voice", voices.german())
    if japanese_voice:
        Teller(server, "ja").measure("Japanese, a synthetic voice", voices.japanese(japanese_voice))


def main() -> None:
    parts = ["accuracy", "long", "cost", "neighbours"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--model", default="", help="as WAYSIDE_SPEECH_MODEL")
    parser.add_argument("--japanese-voice", default="", help="an .htsvoice file, for Open JTalk")
    asked = parser.parse_args()
    with (
        empty_wayside(),
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), WAYSIDE_SPEECH_MODEL=asked.model) as server,
    ):
        english = Teller(server, "en")
        assert english.words(english.send(clips()[1])), f"Nothing was heard.\n{server.log}"
        if "cost" in asked.only:
            _cost(english)
        if "neighbours" in asked.only:
            _neighbours(english)
        if "accuracy" in asked.only:
            _accuracy(english, asked.japanese_voice)
        if "long" in asked.only:
            english.measure("English, that reading over and over", passage(290), 10)


if __name__ == "__main__":
    main()
