"""Frames: the HTML that brings a page from one sequence number to another."""

import time
from collections.abc import Iterable, Mapping

from games.models import LogEntry
from games.render import fragments, log_entries, regions
from games.tables.visibility import Reader

# How many entries of each stream a page starts with, and loads at a time.
PAGE = {"story": 60, "talk": 40, "record": 20, "boundaries": 100}
LONGEST_CATCH_UP = 200


def now() -> int:
    return time.time_ns() // 1_000_000


def frame(after: int, upto: int, entries: str, parts: Mapping[str, str], mode: str = "push") -> str:
    shown = "".join(f'<div data-region="{name}">{html}</div>' for name, html in parts.items())
    return (
        f'<div data-frame="{mode}" data-from="{after}" data-to="{upto}" data-time="{now()}">'
        f"<ol data-entries>{entries}</ol>{shown}</div>"
    )


def beat(sequence: int, here: Iterable[int]) -> str:
    return (
        f'<div data-frame="beat" data-to="{sequence}" data-here="{",".join(map(str, here))}"></div>'
    )


def writing(seat: int, *, aloud: bool = False) -> str:
    how = ' data-how="aloud"' if aloud else ""
    return f'<div data-frame="writing" data-seat="{seat}"{how}></div>'


def latest(reader: Reader, stream: str, before: int | None = None) -> str:
    """A page of one stream, under a link to the page before it if there is one."""
    entries = reader.entries().filter(stream=stream).order_by("-sequence")
    found: list[LogEntry] = list(
        (entries.filter(sequence__lt=before) if before else entries)[: PAGE[stream] + 1]
    )
    page = found[: PAGE[stream]][::-1]
    more = len(found) > len(page)
    older = (
        fragments.render("table/older.html", stream=stream, before=page[0].sequence) if more else ""
    )
    return older + log_entries.entries(reader, page)


def catch_up(reader: Reader, after: int) -> str:
    """Everything since `after`. Too far behind, or ahead after a restore, a page starts afresh."""
    upto, parts = reader.session.sequence, regions.Regions(reader.table).for_reader(reader)
    changed = list(
        reader.ever_seen().filter(revised__gt=after).order_by("revised")[: LONGEST_CATCH_UP + 1]
    )
    if after > upto or len(changed) > LONGEST_CATCH_UP:
        return frame(0, upto, "".join(latest(reader, stream) for stream in PAGE), parts, "reset")
    changed.sort(key=lambda entry: entry.sequence)
    return frame(after, upto, log_entries.entries(reader, changed), parts, "catch-up")
