"""The words by which the contents list a chapter that has no title."""

import re
from collections.abc import Iterable
from itertools import takewhile

from django.utils.text import Truncator

from games.tables.telling import Told
from games.text.prose import to_text
from rules import questions
from rules.words import STRUCK

__all__: list[str] = []

_MOST, _FEWEST = 70, 35  # characters
_CLOSING = "[\"'”’»«“」』)]*"
_SENTENCE = re.compile(rf".+?(?:[.!?؟]+{_CLOSING}(?:\s+|$)|[。！？]+{_CLOSING}|$)")
_CLAUSE = re.compile(rf".{{{_FEWEST},{_MOST}}}(?=[,;:]\s|[、،])")


def _sentences(body: str) -> list[str]:
    return _SENTENCE.findall(" ".join(to_text(body).split()))


def only_asks(body: str) -> bool:
    return all(map(questions.ends_with_one, _sentences(body)))


def _shortened(sentences: Iterable[str]) -> str:
    text = ""
    for sentence in sentences:
        if len(text) >= _FEWEST and len((text + sentence).rstrip()) > _MOST:
            break
        text += sentence
    text = text.rstrip()
    if len(text) <= _MOST:
        return text
    if clause := _CLAUSE.match(text):
        return f"{clause[0]}…"
    # Back to a word's end, unless the script has no spaces to go back to.
    return re.sub(r"\s\S{0,20}…$", "…", Truncator(text).chars(_MOST, truncate="…"))


def first_words(story: Iterable[Told]) -> str:
    """Its opening, or failing that what came of it. A question would make no sense on its own."""

    def rank(told: Told) -> tuple[bool, ...]:
        return not told.passage.opening, told.passage.style != "realization", told.dealt

    passages = (t for t in story if t.passage.style in ("prose", "realization"))
    for told in sorted((t for t in passages if t.passage.body not in ("", STRUCK)), key=rank):
        sentences = _sentences(told.passage.body)
        if words := _shortened(takewhile(lambda one: not questions.ends_with_one(one), sentences)):
            return words
    return ""
