"""What any spreadsheet file is read into, and how a refusal points at a row of it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

MOST_UNZIPPED = 4 * 1024 * 1024
MOST_ROWS = 5000  # with the empty ones
MOST_COLUMNS = 100  # of a workbook
MOST_SHEETS = 20  # visible ones

NOT_A_SPREADSHEET = _("That file can’t be read as a spreadsheet. Save it as CSV or as .xlsx.")
COPY_THE_CARDS = _("Copy the cards to a new workbook, or save them as CSV.")
TOO_LONG = _("A pack must end by row {most:,}.", most=MOST_ROWS)

# A spreadsheet runs a CSV file's cell that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")

Rows = Iterator[list[str]]


class Worksheet(NamedTuple):
    name: str  # a CSV file is one sheet with no name
    readings: Iterable[Rows]  # a CSV file has one for each separator, and a hidden sheet has none
    hidden: bool = False


class Place(NamedTuple):
    sheet: str
    row: int

    def refusal(self, problem: object) -> IllegalMove:
        if not self.sheet:
            return IllegalMove(_("Row {row}: {problem}", row=self.row, problem=problem))
        return IllegalMove(
            _(
                "Sheet “{sheet}”, row {row}: {problem}",
                sheet=self.sheet,
                row=self.row,
                problem=problem,
            )
        )


class Unclear(str):
    """A cell that may not show what it stores. That does no harm until a card needs the cell."""

    __slots__ = ("why",)
    why: str


def unclear(stored: str, why: str) -> Unclear:
    cell = Unclear(stored)
    cell.why = why
    return cell


class Unreadable(IllegalMove):
    """The rest of this reading can't be had. Another reading of the file may still be right."""


def guarded(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
