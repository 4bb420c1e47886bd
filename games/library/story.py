"""A session as a story in chapters."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from games.library import credits
from games.models import LogEntry, Seat
from games.tables.entries import decode_event
from games.tables.events import TITLED, Titled
from games.tables.table import Table
from games.tables.telling import Told, for_public, tell
from games.tables.visibility import Reader
from rules.core import Game
from rules.messages import DOT, _, joined

__all__ = ["cast", "chapter_of", "entries", "players", "titles", "told", "whole_cast"]


def entries(reader: Reader, *, talk: bool) -> list[LogEntry]:
    """What was taken back is no part of the story."""
    kept = reader.entries().filter(withdrawn=False)
    shown = kept if talk else kept.filter(stream="story")
    return list((shown | reader.titles()).order_by("sequence"))


def titles(game: Game[Any], logged: Sequence[LogEntry]) -> dict[int, tuple[str, int]]:
    """By the entry that begins a chapter: its title, if it still has one, and the entry that gave it."""
    given = ((decode_event(game, e.data), e.sequence) for e in logged if e.kind == TITLED)
    return {
        event.chapter: (event.text.text if event.text else "", sequence)
        for event, sequence in given
        if isinstance(event, Titled)
    }


def with_titles(game: Game[Any], story: Iterable[Told], logged: Sequence[LogEntry]) -> list[Told]:
    """Each heading among these passages, with the title that the log gives its chapter."""
    given = titles(game, logged)

    def titled(told: Told) -> Told:
        line = joined((told.passage.line, given[told.sequence][0]), DOT)
        return replace(told, passage=replace(told.passage, line=line))

    return [titled(told) if told.sequence in given else told for told in story]


def _as_shown(reader: Reader, story: Iterable[Told]) -> Iterable[Told]:
    return story if reader.hears_talk else map(for_public, story)


def as_told(reader: Reader, passages: Iterable[LogEntry]) -> list[Told]:
    game, given = reader.table.game, list(reader.titles().order_by("sequence"))
    return with_titles(game, _as_shown(reader, (tell(game, e) for e in passages)), given)


def told(reader: Reader, *, talk: bool) -> list[Told]:
    game, logged = reader.table.game, entries(reader, talk=talk)
    story = credits.told(reader.table, (entry for entry in logged if entry.kind != TITLED))
    kept = (one for one in story if not one.passage.procedural)
    return with_titles(game, _as_shown(reader, kept), logged)


def _billed(table: Table, seat: Seat, player: str) -> str:
    role, portrait = table.roles[seat.role].label, table.game.portrait(table.state, seat.in_rules)
    if not player:
        return _("{player} ({role})", player=portrait.name, role=role) if portrait else ""
    if portrait:
        return _(
            "{player} ({role}, as {character})", player=player, role=role, character=portrait.name
        )
    return _("{player} ({role})", player=player, role=role)


def cast(table: Table) -> list[str]:
    people = (seat for seat in table.seats if seat.name and not seat.stand_in)
    named = ((seat, "" if table.nameless(seat) else seat.name) for seat in people)
    return [*filter(None, (_billed(table, seat, name) for seat, name in named))]


def players(table: Table) -> list[tuple[Seat, str]]:
    """With everyone who played a part and has since lost their seat."""
    return [(teller.seat, teller.name) for teller in credits.tellers(table)]


def whole_cast(table: Table) -> list[str]:
    everyone = credits.tellers(table)
    billed = [_billed(table, seat, name) for seat, name in credits.people(table, everyone)]
    return [*filter(None, (*billed, credits.stand_ins(table, everyone)))]


def chapter_of(reader: Reader, sequence: int) -> str:
    """The heading that this passage stands under. The state after it may be in the next chapter."""
    before = reader.entries().filter(stream="story", withdrawn=False, sequence__lte=sequence)
    for entry in before.order_by("-sequence").iterator(chunk_size=50):
        passage = tell(reader.table.game, entry).passage
        if passage.style in ("chapter", "ending"):
            given = titles(reader.table.game, list(reader.titles().order_by("sequence")))
            heading = passage.line if passage.style == "chapter" else _("The ending")
            return joined((heading, given.get(entry.sequence, ("", 0))[0]), DOT)
    return _("The beginning")
