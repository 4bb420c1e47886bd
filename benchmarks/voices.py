"""Speech with known words, in each language, and how to count the mistakes in what was heard."""

import gzip
import re
import subprocess
import tempfile
from pathlib import Path

from tests.support.sound import decoded
from tests.support.voices import RATE, Clip, joined, silence

_GERMAN = """Als ich ein Kind war, wohnten wir in einem kleinen Haus am Fluss.
Meine Schwester wartete jeden Abend auf die letzte Fähre.
Eines Tages kam der Regen über den Hügel, und niemand sprach mehr von ihr.
Ich habe den Schlüssel noch immer in meiner Tasche.
Die Stadt liegt hinter der Wüste, und der Weg dorthin ist weit.
Wir haben kein Wasser mehr, aber wir gehen trotzdem weiter.
Am Morgen sehe ich zum ersten Mal die Türme im Licht."""
_JAPANESE = """子供の頃、私たちは川の近くの小さな家に住んでいました。
姉は毎晩、最後の船を待っていました。
ある日、山の向こうから雨が来て、誰も姉の話をしなくなりました。
私は今でもその鍵をポケットに入れています。
町は砂漠の向こうにあり、そこまでの道は遠いです。
水はもうありませんが、それでも私たちは歩き続けます。
朝になって、初めて光の中に塔が見えました。"""
_DICTIONARY = "/var/lib/mecab/dic/open-jtalk/naist-jdic"


def _read(file: Path, words: str) -> Clip:
    return Clip(decoded(file.read_bytes(), RATE).tobytes(), words)


def _with_pauses(clips: list[Clip]) -> Clip:
    return joined([part for clip in clips for part in (clip, silence(0.4))])


def telephone(language: str, seconds: float) -> Clip:
    """Asterisk's longer prompts, in the order of their list: a real voice, at 8 kHz.

    Left out are those with digits, addresses or notes, which can be written in several ways.
    """
    script = Path(f"/usr/share/doc/asterisk-core-sounds-{language}/core-sounds-{language}.txt.gz")
    clips: list[Clip] = []
    for line in gzip.decompress(script.read_bytes()).decode().splitlines():
        name, _, words = line.partition(": ")
        file = Path(f"/usr/share/asterisk/sounds/{language}/{name}.wav")
        if len(words) > 70 and not re.search(r"[\d\[(<]|www", words) and file.is_file():
            clips.append(_read(file, words))
            if _with_pauses(clips).seconds >= seconds:
                break
    return _with_pauses(clips)


def synthetic(sentences: str, *command: str) -> Clip:
    """The command reads a sentence, and writes a WAV file to the path that is added to it."""
    clips = []
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "sentence.wav")
        for sentence in sentences.splitlines():
            subprocess.run([*command, file], input=sentence.encode(), check=True)
            clips.append(_read(file, sentence))
    return _with_pauses(clips)


def german() -> Clip:
    return synthetic(_GERMAN, "espeak-ng", "-v", "de", "-s", "150", "-w")


def japanese(voice: str) -> Clip:
    return synthetic(_JAPANESE, "open_jtalk", "-x", _DICTIONARY, "-m", voice, "-ow")


def _units(text: str, language: str) -> list[str]:
    text = re.sub(r"\bmr\b", "mister", text.casefold())
    if language == "es":  # Asterisk's script leaves out most accents
        text = text.translate(str.maketrans("áéíóúñ", "aeioun"))
    return re.findall(r"\w" if language == "ja" else r"[\w']+", text)


def mistakes(heard: str, said: str, language: str = "en") -> tuple[int, int]:
    """Words changed, missing or added, and words said. For Japanese, characters."""
    got, wanted = _units(heard, language), _units(said, language)
    row = list(range(len(got) + 1))
    for place, word in enumerate(wanted, 1):
        above, row = row, [place]
        for at, other in enumerate(got):
            row.append(min(above[at + 1] + 1, row[at] + 1, above[at] + (word != other)))
    return row[-1], len(wanted)
