"""Finds the row of headers on each sheet, and names the cells below it by their headers."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from itertools import chain

import regex

from games.packs.worksheets import Place, Unclear, Unreadable, Worksheet
from rules.messages import SPACE, _, joined
from rules.refusals import IllegalMove

__all__: list[str] = []

PARTS = ("Text", "Detail", "Road 1", "Road 2", "Road 3")
HEADERS = ("Kind", "Set", *PARTS, "Pack", "About")
_LONGEST_NAME = 60  # of a header, a kind or a blank, however it is spaced
_LATIN = re.compile("[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]*")
_HEAPED_ACCENTS = regex.compile(r"\p{M}{31}")  # no writing has them, and they are slow to sort

Row = tuple[Place, list[str]]
Record = tuple[Place, dict[str, str]]


def key(name: str) -> str:
    """A name without its case, spaces and punctuation."""
    if len(name) > _LONGEST_NAME:
        return name
    letters = re.sub(r"[\W_]+", "", name)
    return unicodedata.normalize("NFKC", letters).lower() if _LATIN.fullmatch(letters) else letters


def composed(text: str) -> str:
    """With each accent joined to its letter, which a Mac may leave apart."""
    return text if _HEAPED_ACCENTS.search(text) else unicodedata.normalize("NFC", text)


_HEADERS = {key(header): header for header in HEADERS}
_ROAD = re.compile(r"road\d+")


def records(sheets: Iterable[Worksheet], kinds: Container[str]) -> Iterator[Record]:
    """From every visible sheet. `kinds` holds the keys of the kinds of card."""
    parted = [(sheet, *_parted(sheet)) for sheet in sheets]
    if not any(below for _sheet, _above, below in parted):
        for _sheet, above, _below in parted:
            for row in above:
                _must_be_split(*row)
        raise IllegalMove(_no_headers([sheet.name for sheet, *_rows in parted if sheet.hidden]))
    for _sheet, above, below in parted:
        for row in above:
            _must_be_split(*row)
            _must_be_no_card(*row, kinds)
        yield from _named(below or (), kinds)


def _parted(sheet: Worksheet) -> tuple[list[Row], Iterator[Row] | None]:
    """The rows above the headers, and the rest if there are headers."""
    passed: list[Row] = []
    for reading in sheet.readings:
        rows = ((Place(sheet.name, n), cells) for n, cells in enumerate(reading, 1) if any(cells))
        above: list[Row] = []
        with suppress(Unreadable):
            for row in rows:
                if _has_headers(row[1]):
                    return above, chain([row], rows)
                above.append(row)
        passed += above
    return passed, None


def _has_headers(cells: Iterable[str]) -> bool:
    return {"kind", "text"} <= set(map(key, set(cells)))


def _no_headers(hidden: list[str]) -> str:
    missing = _(
        "No row has the headers “Kind” and “Text”. Download a pack to see how one is laid out, "
        "and save yours as CSV or as .xlsx."
    )
    unread = hidden and _("Hidden sheets, such as “{sheet}”, are not read.", sheet=hidden[0])
    return joined((missing, unread), SPACE)


def _must_be_split(place: Place, cells: list[str]) -> None:
    """Where Excel expects semicolons, it opens a file with commas as one column."""
    if cells[0].count(",") >= 2 and _has_headers(cells[0].split(",")):
        raise place.refusal(
            _(
                "All the headers are in one cell, so the spreadsheet did not split the CSV file "
                "into columns. Download the pack as .xlsx, and change that instead."
            )
        )


def _must_be_no_card(place: Place, cells: list[str], kinds: Container[str]) -> None:
    """Titles and notes are skipped. Cards get there by sorting, or on a second sheet."""
    if sum(map(bool, cells)) > 1 and any(key(cell) in kinds for cell in set(cells)):
        raise place.refusal(
            _(
                "This looks like a card, but no row above it has the headers “Kind” and “Text”. "
                "Put the headers above it, or move it to a hidden sheet."
            )
        )


def _named(rows: Iterable[Row], kinds: Container[str]) -> Iterator[Record]:
    columns: list[str] = []
    for place, cells in rows:
        kind = dict(zip(columns, cells, strict=False)).get("Kind", "")
        # A pack that is pasted below another brings its own headers, perhaps in another order.
        if key(kind) not in kinds and _has_headers(cells):
            columns = _columns(place, cells)
        else:
            yield place, _record(place, cells, columns)


def _columns(place: Place, cells: list[str]) -> list[str]:
    """Our headers by their proper names, and any others as they are."""
    for cell in cells:
        if isinstance(cell, Unclear) and not key(cell):  # a formula, which might give one of ours
            raise place.refusal(cell.why)
    names = [_HEADERS.get(key(cell), cell) for cell in cells]
    if twice := next((header for header in HEADERS if names.count(header) > 1), None):
        raise place.refusal(_("Two columns are headed “{header}”.", header=twice))
    return names


def _record(place: Place, cells: list[str], columns: list[str]) -> dict[str, str]:
    record = {}
    for index, cell in enumerate(cells):
        if not cell:
            continue
        header = columns[index] if index < len(columns) else ""
        if header and header not in HEADERS:  # the maker's own notes
            if _ROAD.fullmatch(key(header)):
                raise place.refusal(
                    _(
                        "A card has three roads at most, so it has no “{header}”.",
                        header=header[:40],
                    )
                )
            continue
        if isinstance(cell, Unclear):
            raise place.refusal(cell.why)
        # Most often the rest of a sentence, cut off at a comma in a file that was typed by hand.
        if not header:
            raise place.refusal(_("“{text}” is in a column with no header.", text=cell[:40]))
        record[header] = composed(cell)
    return record
