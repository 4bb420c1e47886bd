"""A table's own names, which the model is shown so that it spells them as the players do."""

from collections import Counter

import regex

from games.attachments.shown import BY_MACHINE
from games.tables.entries import decode_event
from games.tables.table import Table

__all__: list[str] = []

_FIRST_ENTRIES, _LATEST_ENTRIES = 40, 160
_MOST_LETTERS = 250  # a longer prompt is slower, and leaves the model less room for its answer
_NAME = regex.compile(
    r"(?<=[\p{L},;] )\p{Lu}\p{Ll}{2,}(?:[ -]\p{Lu}\p{Ll}+){0,2}|[\p{Katakana}ー]{2,}"
)


def names(table: Table) -> list[str]:
    """The players', then those that they have typed most.

    The model may repeat a name, so none comes from an entry that some reader can't see.
    Nor from its own words, or it would keep to its mistakes.
    """
    story = table.session.log.filter(stream="story", audience="", withdrawn=False)
    rows = story.exclude(heard=BY_MACHINE).values_list("data", flat=True)
    first, latest = rows.order_by("sequence"), rows.order_by("-sequence")
    found = [seat.name for seat in table.seats if seat.player_id and not table.nameless(seat)]
    typed: Counter[str] = Counter()
    for data in dict.fromkeys([*latest[:_LATEST_ENTRIES], *first[:_FIRST_ENTRIES]]):
        for field, words in decode_event(table.game, data).written():
            if words and field.kind == "name":
                found.append(words.text)
            elif words:
                typed.update(_NAME.findall(words.text))
    kept, room = [], _MOST_LETTERS
    for name in dict.fromkeys([*found, *(name for name, _count in typed.most_common())]):
        if regex.search(r"\p{L}", name) and len(name) + 2 <= room:
            kept.append(name)
            room -= len(name) + 2
    return kept


def prompt(names: list[str], language: str) -> str:
    """The model copies its punctuation too."""
    comma, stop = ("、", "。") if language == "ja" else (", ", ".")
    return comma.join(names) + stop if names else ""
