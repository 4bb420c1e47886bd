"""A passage that was told aloud, and has no words yet."""

from msgspec.structs import replace

from rules.events import Event
from rules.offers import Field
from rules.words import UNWRITTEN, Words

__all__: list[str] = []


def wordless(event: Event) -> Field | None:
    """The field that its words would fill, if it is such a passage."""
    empty = [
        field
        for field, words in event.written()
        if (words.unwritten if words else getattr(event, field.name, "") is None)
    ]
    return empty[0] if empty and event.tell("").aloud else None


def with_room(event: Event, sequence: int) -> Event:
    """One that was only marked as told has no `Words`, which a line to remember it by needs."""
    field = wordless(event)
    if field is None or getattr(event, field.name, "") is not None:
        return event
    return replace(event, **{field.name: Words(f"{sequence}.{field.name}", UNWRITTEN)})
