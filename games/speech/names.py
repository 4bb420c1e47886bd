"""A table's own names, which the model is shown so that it spells them as the players do."""

from collections import Counter

import regex

from games.attachments.shown import BY_MACHINE
from games.tables.entries import decode_event
from games.tables.table import Table

__all__: list[str] = []

_FIRST_ENTRIES, _LATEST_ENTRIES = 40, 160
_MOST_LETTERS = 250  # a longer prompt is slower, and leaves the model less room for its answer
_WITHIN_A_SENTENCE = regex.compile(
    r"(?<=[\p{L},;] )\p{Lu}\p{Ll}{2,}(?:[ -]\p{Lu}\p{Ll}+){0,2}|[\p{Katakana}ー]{2,}"
)
_LONG_WORD = regex.compile(r"\p{L}{5,}")


def _names_in(texts: list[str]) -> list[str]:
    """The surest first. A word that starts a sentence is a name only if it is never written small."""
    text = "\n".join(texts)
    sure, words = Counter(_WITHIN_A_SENTENCE.findall(text)), Counter(_LONG_WORD.findall(text))
    maybe = (w for w, _count in words.most_common() if w.istitle() and w.lower() not in words)
    return [*(name for name, _count in sure.most_common()), *maybe]


def names(table: Table) -> list[str]:
    """The characters', the players', then those that they have typed most.

    The model may repeat a name, so none comes from an entry that some reader can't see.
    Nor from its own words, or it would keep to its mistakes.
    """
    story = table.session.log.filter(stream="story", audience="", withdrawn=False)
    rows = story.exclude(heard=BY_MACHINE).values_list("data", flat=True)
    first, latest = rows.order_by("sequence"), rows.order_by("-sequence")
    found: list[str] = []
    texts = [] if table.untitled else [table.title]
    for data in dict.fromkeys([*latest[:_LATEST_ENTRIES], *first[:_FIRST_ENTRIES]]):
        for field, words in decode_event(table.game, data).written():
            if words:
                (found if field.name == "name" else texts).append(words.text)
    found += [seat.name for seat in table.seats if seat.player_id and not table.nameless(seat)]
    kept, room = [], _MOST_LETTERS
    for name in dict.fromkeys([*found, *_names_in(texts)]):
        if regex.search(r"\p{L}", name) and len(name) + 2 <= room:
            kept.append(name)
            room -= len(name) + 2
    return kept


def prompt(names: list[str], language: str) -> str:
    """The model copies its punctuation too."""
    comma, stop = ("、", "。") if language == "ja" else (", ", ".")
    return comma.join(names) + stop if names else ""
