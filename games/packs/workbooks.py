"""An .xlsx file to the rows that its sheets show.

openpyxl would not do: it reads no Strict workbook, can't tell a formula with no result from an empty
cell, and either ignores merging and hiding or builds every cell that a range names.
"""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter
from openpyxl.utils.escape import unescape

from games.packs import number_formats
from games.packs.workbook_parts import Parts, TooLarge, unprefixed
from games.packs.worksheets import (
    COPY_THE_CARDS,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    NOT_A_SPREADSHEET,
    TOO_LONG,
    Place,
    Rows,
    Worksheet,
    unclear,
    unguarded,
)
from rules.messages import SPACE, _, joined
from rules.refusals import IllegalMove

__all__: list[str] = []

_LONGEST_FORMAT = 255  # Excel's own limit
_TRUE = ("1", "true")
_ZERO = re.compile(r"0+(\.0*)?")

Grid = dict[int, dict[int, str]]
"""The cells that hold something, by row and then by column. Both count from 1."""


def sheets(data: bytes) -> list[Worksheet]:
    with _refusing_damage(), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return list(_Workbook(Parts(archive)).sheets())


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        ExpatError,
        LookupError,  # a part, a text or a style that isn't there
        ValueError,
        OverflowError,
        RuntimeError,  # a zip file with a password
    ):
        raise IllegalMove(NOT_A_SPREADSHEET) from None


@contextmanager
def _blaming(cause: str) -> Iterator[None]:
    try:
        yield
    except TooLarge:
        raise IllegalMove(joined((cause, COPY_THE_CARDS), SPACE)) from None


def _unescaped(text: str) -> str:
    """An emoji may be escaped as its two halves."""
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16")


def _text(item: Element) -> str:
    """Runs of rich text are joined. The reading aids over Japanese text (rPh) are left out."""
    return _unescaped("".join(run.findtext("t", "") for run in (item, *item.findall("r"))))


class _Style(NamedTuple):
    code: str  # its number format
    literal: bool  # marked as text, so an apostrophe at its start is meant


def _styles(part: Element) -> list[_Style]:
    codes = dict(BUILTIN_FORMATS)
    for custom in part.findall("numFmts/numFmt"):
        codes[int(custom.attrib["numFmtId"])] = custom.attrib["formatCode"][:_LONGEST_FORMAT]
    styles = []
    for style in part.findall("cellXfs/xf"):
        code = codes.get(int(style.get("numFmtId", 0)), "")
        styles.append(_Style(code, code == "@" or style.get("quotePrefix") in _TRUE))
    return styles


class _Workbook:
    def __init__(self, parts: Parts) -> None:
        path = dict(parts.links("").values())["officeDocument"]
        self._parts, self._root, self._links = parts, parts.read(path), parts.links(path)
        paths = dict(self._links.values())
        strings = parts.read(paths["sharedStrings"]) if "sharedStrings" in paths else ()
        self._strings = [_text(item) for item in strings if item.tag == "si"]
        with _blaming(_("That workbook has too many styles.")):
            styles = _styles(parts.read(paths["styles"])) if "styles" in paths else []
        self._styles = styles or [_Style("General", False)]
        # A program that can't calculate stores 0 for each formula, and asks for this.
        self._uncalculated = any(
            asked.get("fullCalcOnLoad") in _TRUE for asked in self._root.findall("calcPr")
        )

    def sheets(self) -> Iterator[Worksheet]:
        entries, visible = self._root.findall("sheets/sheet"), 0
        if not entries:
            raise IllegalMove(NOT_A_SPREADSHEET)
        for entry in entries:
            about = {unprefixed(name): value for name, value in entry.items()}
            name, (kind, path) = _unescaped(about["name"])[:40], self._links[about["id"]]
            if kind != "worksheet":  # a chart
                continue
            if about.get("state", "visible") != "visible":
                yield Worksheet(name, (), hidden=True)
                continue
            if (visible := visible + 1) > MOST_SHEETS:
                raise IllegalMove(
                    _(
                        "A workbook can show {most} sheets at most, and “{sheet}” is one too many. "
                        "Hide or delete those without cards.",
                        most=MOST_SHEETS,
                        sheet=name,
                    )
                )
            excess = _(
                "The sheet “{sheet}” has too much in it, counting empty cells that are formatted.",
                sheet=name,
            )
            with _blaming(excess):
                rows = self._rows(name, self._parts.read(path))
            yield Worksheet(name, [rows])

    def _rows(self, name: str, sheet: Element) -> Rows:
        grid: Grid = defaultdict(dict)
        hidden_rows, row = set(), 0
        for line in sheet.findall("sheetData/row"):
            row, column = int(line.get("r", row + 1)), 0
            if _is_hidden(line, "ht"):
                hidden_rows.add(row)
            for cell in line.findall("c"):
                column = _position(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
                if shown := self._shown(cell, get_column_letter(column)):
                    _must_be_within_limits(Place(name, row), column)
                    grid[row][column] = shown
        for merged in sheet.findall("mergeCells/mergeCell"):
            self._merge(grid, merged.attrib["ref"])
        _mark_hidden(grid, hidden_rows, self._hidden_columns(sheet))
        rows = []
        for row in range(1, max(grid, default=0) + 1):
            cells = grid.get(row, {})
            width = max(cells, default=0)
            self._parts.spend(width, sum(map(len, cells.values())))
            rows.append([cells.get(column, "") for column in range(1, width + 1)])
        return iter(rows)

    def _hidden_columns(self, sheet: Element) -> set[int]:
        hidden: set[int] = set()
        for span in sheet.findall("cols/col"):
            if _is_hidden(span, "width"):
                first, last = int(span.attrib["min"]), int(span.attrib["max"])
                columns = range(max(first, 1), min(last, MOST_COLUMNS) + 1)
                self._parts.spend(len(columns))
                hidden.update(columns)
        return hidden

    def _merge(self, grid: Grid, area: str) -> None:
        """Each row beside a merged cell has its text, once. Whatever the cell covers isn't shown."""
        corners = area.split(":")
        (top, left), (bottom, right) = _position(corners[0]), _position(corners[-1])
        text = grid.get(top, {}).get(left, "")
        for row in range(top, min(bottom, MOST_ROWS) + 1):
            cells = grid.get(row, {})
            self._parts.spend(1 + len(cells))
            for covered in [column for column in cells if left <= column <= right]:
                del cells[covered]
            if text and (cells or row == top):
                cells[left] = text

    def _shown(self, cell: Element, column: str) -> str:
        kind, stored = cell.get("t", "n"), cell.findtext("v")
        if cell.find("f") is not None and (
            stored is None
            or (not stored and kind != "str")
            or (stored == "0" and self._uncalculated)
        ):
            why = _(
                "The formula in column {column} has no saved result. "
                "Open the workbook in a spreadsheet, recalculate it and save it again.",
                column=column,
            )
            return unclear("=", why)
        if kind == "inlineStr":
            stored = "".join(map(_text, cell.findall("is")))
        elif kind == "s" and stored:
            stored = self._strings[int(stored)]
        elif kind == "str" and stored:
            stored = _unescaped(stored)
        if not stored:
            return ""
        self._parts.spend(0, len(stored) if kind == "s" else 0)
        return _formatted(stored.strip(), kind, self._styles[int(cell.get("s", 0))], column)


def _formatted(stored: str, kind: str, style: _Style, column: str) -> str:
    if kind == "b":
        return "TRUE" if stored in _TRUE else "FALSE"
    if kind == "e":
        why = _("Column {column} shows the error {error}.", column=column, error=stored[:40])
        return unclear(stored, why)
    if kind == "n" and (number := number_formats.number(stored, style.code)):
        return number
    if kind == "d" or (kind == "n" and is_date_format(style.code[:40])):
        why = _(
            "Column {column} holds a date or a time, which each computer shows in its own way. "
            "Format the cell as text, and type it again.",
            column=column,
        )
    elif kind == "n" or not number_formats.leaves_text_alone(style.code):
        why = _(
            "What column {column} shows depends on the cell’s format. "
            "Format the cell as text, and type it again.",
            column=column,
        )
    else:
        # A downloaded CSV file keeps its apostrophes when a spreadsheet saves it as a workbook.
        return stored if style.literal else unguarded(stored)
    return unclear(stored, why)


def _position(reference: str) -> tuple[int, int]:
    if not re.fullmatch(r"[A-Za-z]{1,3}[1-9][0-9]*", reference):
        raise IllegalMove(NOT_A_SPREADSHEET)
    return coordinate_to_tuple(reference)


def _is_hidden(line: Element, size: str) -> bool:
    return line.get("hidden") in _TRUE or bool(_ZERO.fullmatch(line.get(size, "")))


def _must_be_within_limits(place: Place, column: int) -> None:
    if place.row < 1:
        raise IllegalMove(NOT_A_SPREADSHEET)
    if place.row > MOST_ROWS:
        raise place.refusal(TOO_LONG)
    if column > MOST_COLUMNS:
        raise place.refusal(
            _(
                "Column {column} holds something, but a pack must end by column {last}.",
                column=get_column_letter(column),
                last=get_column_letter(MOST_COLUMNS),
            )
        )


def _mark_hidden(grid: Grid, rows: set[int], columns: set[int]) -> None:
    """A filter hides cards that are wanted, and a person hides ones that aren't. We can't tell which."""
    for row, cells in grid.items():
        for column, text in cells.items():
            if row in rows:
                why = _("This row is hidden or filtered out. Show it, or delete it.")
            elif column in columns:
                why = _(
                    "Column {column} is hidden. Show it, or delete it.",
                    column=get_column_letter(column),
                )
            else:
                continue
            cells[column] = unclear(text, why)
