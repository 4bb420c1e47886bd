"""From what the model heard to a passage with exactly one ritual opening."""

from collections.abc import Collection
from difflib import SequenceMatcher
from itertools import islice

import regex

from games.text.folding import fold
from games.text.language import say
from rules.offers import Field
from rules.words import PROSE, UNSTORABLE, after_opening, around_the_gap, with_opening

__all__: list[str] = []

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー"
_WORD = regex.compile(rf"[{_UNSPACED}]|[[\w'’]--[{_UNSPACED}]]+", regex.V1)
_JOINT = regex.compile(rf"(?<=[{_UNSPACED}、。！？]) (?=[{_UNSPACED}「])")
_ALIKE = 0.7
# What may come before an opening without being part of the story.
_HESITATION = regex.compile(
    r"(?i)\G(?:(?:u+[hm]+|e+r+m?|[aäeo]+h+m?|h*m+|ok(?:ay)?|so|well|and|yeah|yes|(?:al)?right"
    r"|also|ja|na|gut|und|bueno|pues|vale|y|sí)\b|えー*っ?と|あのー?|ええ|うーん|はい)[\s,.!…、。-]*"
)
_MOST_HESITATIONS = 6
# Other ways to spell what was said, which no measure of likeness would find.
_SPELLINGS = {
    "わたし": "私",
    "おぼえ": "覚え",
    "憶え": "覚え",
    "貴方": "あなた",
    "おもいだ": "思い出",
}
# German gives every noun a capital, so there only these words are known to need none.
_GERMAN_SMALL = regex.compile(
    r"(?i)d(?:er|ie|as|e[mns]|u|i[cr]h?|a(?:nn|mals|ss)?|ort|ies\w*)|[dkms]?ein(?:e[mnrs]?|mal|st)?"
    r"|ich|e[rs]|sie|wir|ih[mnr]\w{0,2}|mi[cr]h?|uns\w*|man|als|a[mn]|i[mn]|au[fs]|beim?|mit|nach"
    r"|vo[mnr]|zu[mr]?|über|unter|und|aber|we(?:nn|il)|wie|nie|noch|früher|jede[mnrs]?|alle[ins]*"
)


def _letters(text: str) -> str:
    for spelling, usual in _SPELLINGS.items():
        text = text.replace(spelling, usual)
    return regex.sub(r"\W", "", fold(text))


def _closest_start(phrase: str, text: str) -> tuple[float, str, str]:
    """How much the start of the text can sound like the phrase, that start, and what follows it."""
    hesitations = islice(_HESITATION.finditer(text), _MOST_HESITATIONS)
    tries = []
    for said in (text, *(text[hesitation.end() :] for hesitation in hesitations)):
        for word in islice(_WORD.finditer(said), 2 * len(_WORD.findall(phrase)) + 1):
            start, rest = said[: word.end()], said[word.end() :]
            likeness = SequenceMatcher(None, _letters(start), _letters(phrase)).ratio()
            tries.append((likeness, start, rest))
    return max(tries, key=lambda tried: tried[0])


def _stands_for(phrase: str, start: str) -> bool:
    """Whether something like the phrase was meant as that, as "Remember when I" is."""
    if start.startswith(("¿", "¡")):  # its pair follows
        return False
    meant, said = _WORD.findall(fold(phrase)), _WORD.findall(fold(start))
    return _letters(start) == _letters(phrase) or (
        len(said) <= len(meant) and said[-1] == meant[-1]
    )


def _continuing(text: str, language: str, names: Collection[str]) -> str:
    """Without the capital that it had only for starting a sentence."""
    word = regex.match(r"\p{Lu}\p{Ll}*\b", text)
    if not word or any(word[0] in name.split() for name in names):
        return text
    if language == "de":
        small = bool(_GERMAN_SMALL.fullmatch(word[0]))
    else:
        titled = regex.match(r"(?:I|Mr|Mrs|Ms|Dr)\b|\w+ (?!I\b)\p{Lu}", text)
        common = word[0] in ("A", "An", "The", "And", "In", "When", "El", "La", "En")
        small = common or not (titled or regex.search(rf"[\p{{Ll}},] {word[0]}\b", text))
    return text[0].lower() + text[1:] if small else text


def _opened(opening: str, text: str, language: str, names: Collection[str]) -> str:
    before = around_the_gap(opening)[0]
    likeness, start, following = _closest_start(before, text)
    if likeness >= _ALIKE:
        if not _stands_for(before, start):
            # "I remember when we": the teller's own form of the opening takes its place.
            return regex.sub(r"\w", lambda first: first[0].upper(), start, count=1) + following
        text = following.lstrip(" ,.:;!?…、。—–-")
    rest = after_opening(opening, text)
    if not _WORD.search(rest):
        return ""
    runs_on = regex.search(r"[\w,] $", before)
    return with_opening(opening, _continuing(rest, language, names) if runs_on else rest)


def _shortened(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    whole_words = (word.end() for word in _WORD.finditer(text) if word.end() < limit)
    return text[: max(whole_words, default=limit - 1)] + "…"


def fitted(field: Field, heard: str, language: str, names: Collection[str] = ()) -> str:
    """Empty if no words were heard. Call it while speaking as the table does."""
    text = _JOINT.sub("", " ".join(UNSTORABLE.sub(" ", heard).replace("\ufffd", "").split()))
    if not _WORD.search(text):
        return ""
    text = _shortened(text, PROSE)  # also for a field of one line, so that nothing is lost
    return _opened(say(field.opening), text, language, names) if field.opening else text
