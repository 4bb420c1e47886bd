"""The log's entries, as a table's page and its pushes show them."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from games.models import LogEntry
from games.render.fragments import render
from games.tables import aloud, open_cards
from games.tables.entries import decode_event
from games.tables.table import Table
from games.tables.telling import for_public, tell
from games.tables.visibility import Reader

__all__: list[str] = []


class Looker(NamedTuple):
    """All that an entry's HTML depends on, of whoever is looking at it."""

    tools: bool
    own: bool  # they told it aloud
    oversees: bool  # a class's organiser, who can strike but has no say over cards

    @classmethod
    def of(cls, reader: Reader, logged: LogEntry) -> "Looker":
        own = reader.wrote(logged) and bool(
            logged.attached
            or logged.heard
            or aloud.wordless(decode_event(reader.table.game, logged.data))
        )
        return cls(reader.seat is not None, own, reader.oversees)


def entry(
    table: Table, logged: LogEntry, *, tools: bool, own: bool = False, oversees: bool = False
) -> str:
    if logged.withdrawn and not (tools or oversees):  # a spectator's page drops what was taken back
        return render("story/withdrawn.html", sequence=str(logged.sequence))
    told = tell(table.game, logged)
    if own:
        told = replace(told, own=True)
    elif not (tools or oversees):
        told = for_public(told)
    if tools and logged.stand_in and logged.sequence > table.played_to(table.session.sequence):
        card = table, logged, decode_event(table.game, logged.data)
        rewritable = told.dealt and open_cards.is_open(*card)
        swappable = open_cards.can_be_swapped(*card)  # also one whose words were struck
        told = replace(told, rewritable=rewritable, swappable=swappable)
    return render("story/entry.jinja", entry=told, tools=tools or oversees)


def entries(reader: Reader, logged: Iterable[LogEntry]) -> str:
    return "".join(entry(reader.table, e, **Looker.of(reader, e)._asdict()) for e in logged)
