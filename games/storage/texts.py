"""Players' texts in stored JSON. Past states hold `{"#": N}` in place of each, for a row of Text.

The queries are plain SQL, so that a migration can use them whatever the models have become.
"""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from django.db import connection

from games.storage.encoding import encode
from games.storage.queries import rows

__all__ = [
    "entries_showing", "home", "key", "note_mentions", "replace_stored", "replaced", "size_without",
    "with_references", "with_texts",
]  # fmt: skip

DIFFERENCE = "+"  # before a stored difference, to tell it from a whole state
_BATCH = 300


def _is_text(value: Mapping[str, Any]) -> bool:
    """The JSON of a `Words`. One with an empty id is the game's own, which nobody can amend."""
    return value.keys() == {"id", "text"} and isinstance(value["id"], str) and value["id"] != ""


def _is_reference(value: Mapping[str, Any]) -> bool:
    return value.keys() == {"#"}


class _Parsed:
    """Stored JSON, with the objects in it that pass a test. Change them, then ask for the `json`."""

    def __init__(self, stored: str, wanted: Callable[[Mapping[str, Any]], bool]) -> None:
        self.found: list[dict[str, Any]] = []
        self._stored, self._wanted = stored, wanted
        self._value = json.loads(stored.removeprefix(DIFFERENCE) or "null", object_hook=self._note)

    def _note(self, value: dict[str, Any]) -> dict[str, Any]:
        if self._wanted(value):
            self.found.append(value)
        return value

    def json(self) -> str:
        if not self.found:
            return self._stored
        return DIFFERENCE * self._stored.startswith(DIFFERENCE) + encode(self._value)


def _become(value: dict[str, Any], other: Mapping[str, Any]) -> None:
    value.clear()
    value.update(other)


def _row(text: Mapping[str, Any]) -> str:
    """As the table Text keeps it."""
    return encode({"id": text["id"], "text": text["text"]})


def key(words_id: str) -> str:
    """Short enough for an index, whatever id an imported file gave."""
    return words_id[:100]


def home(words_id: str) -> int:
    """The entry that a text's id names. Any other entry that shows it has a Mention."""
    number = re.match("[0-9]{0,9}", words_id)
    return int(number[0] or 0) if number else 0


def _batches(items: Sequence[Any]) -> Iterable[Sequence[Any]]:
    return (items[start : start + _BATCH] for start in range(0, len(items), _BATCH))


def _insert(into: str, values: Sequence[tuple[Any, Any, Any]], returning: str) -> list[Any]:
    return [
        row
        for batch in _batches(values)
        for row in rows(
            f"INSERT INTO {into} VALUES {', '.join(['(%s, %s, %s)'] * len(batch))} "
            f"RETURNING {returning}",
            *(value for row in batch for value in row),
        )
    ]


def _stored(session_id: str, ids: Iterable[str]) -> list[tuple[str, int]]:
    return [
        row
        for batch in _batches(sorted(set(map(key, ids))))
        for row in rows(
            "SELECT words, id FROM games_text "
            f'WHERE session_id = %s AND "key" IN ({", ".join(["%s"] * len(batch))})',
            session_id,
            *batch,
        )
    ]


def size_without(stored: str) -> int:
    """About how long this JSON would be with references for its texts."""
    parsed = _Parsed(stored, _is_text)
    for text in parsed.found:
        _become(text, {"#": 1000})
    return len(parsed.json())


def with_references(session_id: str, values: Sequence[str]) -> list[str]:
    """These JSON values with references for their texts, storing any text that is new."""
    parsed = [_Parsed(value, _is_text) for value in values]
    texts = [(text, _row(text)) for each in parsed for text in each.found]
    ids = {row: text["id"] for text, row in texts}
    numbers = dict(_stored(session_id, ids.values()))
    new = [(session_id, key(ids[row]), row) for row in ids if row not in numbers]
    numbers.update(_insert('games_text (session_id, "key", words)', new, "words, id"))
    for text, row in texts:
        _become(text, {"#": numbers[row]})
    return [each.json() for each in parsed]


def with_texts(session_id: str, values: Sequence[str]) -> list[str]:
    """These JSON values with the texts that their references stand for."""
    parsed = [_Parsed(value, _is_reference) for value in values]
    references = [reference for each in parsed for reference in each.found]
    wanted = ",".join({f"{reference['#']:d}" for reference in references})
    # Without the session in the query, the database goes straight to each row by its id.
    found = rows(f"SELECT id, session_id, words FROM games_text WHERE id IN ({wanted or 0})")
    texts = {pk: msgspec.json.decode(row) for pk, owner, row in found if owner == session_id}
    for reference in references:
        _become(reference, texts[reference["#"]])
    return [each.json() for each in parsed]


def note_mentions(session_id: str, entries: Iterable[tuple[int, str]]) -> None:
    """`entries` are pairs of a sequence number and an event's JSON."""
    mentions = {
        (session_id, key(text["id"]), sequence)
        for sequence, data in entries
        for text in _Parsed(data, _is_text).found
        if home(text["id"]) != sequence
    }
    _insert('games_mention (session_id, "key", sequence)', sorted(mentions), "id")


def replaced(stored: str, texts: Mapping[str, str]) -> str:
    """JSON with new texts in place of those of the same ids."""
    parsed = _Parsed(stored, lambda value: _is_text(value) and value["id"] in texts)
    for text in parsed.found:
        text["text"] = texts[text["id"]]
    return parsed.json()


def renamed(stored: str, rename: Callable[[str], str]) -> str:
    """JSON whose texts have other ids."""
    parsed = _Parsed(stored, _is_text)
    for text in parsed.found:
        text["id"] = rename(text["id"])
    return parsed.json()


def held_in(stored: str) -> dict[str, str]:
    """Its texts, by id."""
    return {text["id"]: text["text"] for text in _Parsed(stored, _is_text).found}


def replace_stored(session_id: str, texts: Mapping[str, str]) -> None:
    """Changes these texts in every past state at once."""
    with connection.cursor() as cursor:
        for words, number in _stored(session_id, texts):
            cursor.execute(
                "UPDATE games_text SET words = %s WHERE id = %s", [replaced(words, texts), number]
            )


def entries_showing(session_id: str, ids: Collection[str]) -> set[int]:
    mentions = rows(
        "SELECT sequence FROM games_mention "
        f'WHERE session_id = %s AND "key" IN ({", ".join(["%s"] * len(ids))})',
        session_id,
        *map(key, ids),
    )
    return {*map(home, ids), *(sequence for (sequence,) in mentions)}
