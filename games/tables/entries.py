"""Events to and from the rows of the log."""

from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from msgspec.structs import replace

from games.attachments import shown
from games.attachments.models import SCENE
from games.attachments.shown import Attached
from games.models import LogEntry
from games.storage.encoding import encode
from games.tables import events
from games.text.folding import fold, searchable
from rules.core import Game
from rules.events import RECORD, Event, Passage
from rules.registry import GAMES

__all__ = ["SEATED", "decode_event", "event_type", "store"]

SEATED = "table"  # the audience of talk that is open to every seat, but not to spectators


@cache
def event_type(slug: str) -> Any:
    return reduce(or_, GAMES[slug].event_types + events.EVENT_TYPES)


@cache
def _event_decoder(slug: str) -> msgspec.json.Decoder[Event]:
    return msgspec.json.Decoder(event_type(slug))


def decode_event(game: Game[Any], data: str) -> Event:
    return _event_decoder(game.slug).decode(data)


def audience_of(event: Event) -> str:
    return event.audience or ("" if event.stream == "story" else SEATED)


def may_have_had(game: Game[Any], event: Event, audience: str) -> bool:
    """Whether any release could have given this event that audience.

    A game can move a kind of event between its story and its record. An entry that was written
    before the move keeps the readers that it had.
    """
    movable = isinstance(event, game.event_types) and event.stream in ("story", RECORD)
    if movable and not event.audience:
        return audience in ("", SEATED)
    return audience == audience_of(event)


def store(entry: LogEntry, event: Event, game: Game[Any] | None = None) -> LogEntry:
    """Set every column of a new entry that follows from its event."""
    entry.kind = str(event.__struct_config__.tag)
    entry.stream, entry.audience = event.stream, audience_of(event)
    return store_words(entry, event, game)


def store_words(entry: LogEntry, event: Event, game: Game[Any] | None = None) -> LogEntry:
    """Set the columns that hold the event's words. Search gets them in the active language."""
    entry.data = encode(event)
    entry.folded = for_search(event, entry.author, game, shown.on(entry, SCENE))
    return entry


def sought(
    event: Event, author: str, game: Game[Any] | None, picture: Attached | None = None
) -> Passage:
    """What search finds in an entry. Of a chapter's title that is the title alone, as in the book."""
    if isinstance(event, events.Titled):
        return Passage("chapter", event.text.text if event.text else "")
    passage = events.passage(game, event, author) if game else event.tell(author)
    return replace(passage, details=(*passage.details, picture.description)) if picture else passage


def for_search(
    event: Event, author: str, game: Game[Any] | None, picture: Attached | None = None
) -> str:
    return fold(searchable(sought(event, author, game, picture)))


def keep_audience(entry: LogEntry, audience: str) -> LogEntry:
    """For an imported entry whose kind has changed streams since: see `may_have_had`."""
    if audience != entry.audience:
        entry.audience, entry.stream = audience, RECORD if audience else "story"
    return entry
