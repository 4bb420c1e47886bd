"""A spreadsheet file to rows of text, and back. It knows nothing of cards."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from games.packs.worksheets import MOST_COLUMNS as MOST_COLUMNS
from games.packs.worksheets import MOST_ROWS as MOST_ROWS
from games.packs.worksheets import MOST_SHEETS as MOST_SHEETS
from games.packs.worksheets import MOST_UNZIPPED as MOST_UNZIPPED
from games.packs.worksheets import NOT_A_SPREADSHEET, TOO_LONG, Place, Worksheet, guarded, unguarded
from games.packs.worksheets import Rows as Rows
from games.packs.worksheets import Unreadable as Unreadable
from rules.messages import _
from rules.refusals import IllegalMove

__all__ = ["MOST_BYTES", "TOO_MANY_BYTES", "as_csv", "readings", "split"]

MOST_BYTES = 1024 * 1024
TOO_MANY_BYTES = _("A pack’s file can be {most} MB at most.", most=MOST_BYTES >> 20)

_ZIP = b"PK\x03\x04"
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
# What XML can't hold, and the start of whatever would be read as a workbook's escape for that.
_TO_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_NARROWEST, _WIDEST = 14, 50  # a column, in characters


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """With the byte order mark that Excel needs to take a CSV file as Unicode."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_workbook(rows: Sequence[Sequence[str]], title: str) -> bytes:
    """Whole columns are formatted as text, so that nothing typed later turns into a date either."""
    from openpyxl import Workbook  # slow to load, and few requests need it
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, file = Workbook(), io.BytesIO()
    sheet, wrapped = book.worksheets[0], Alignment(wrap_text=True, vertical="top")
    sheet.title, sheet.freeze_panes = title, "A2"
    for column, texts in enumerate(zip(*rows, strict=True), 1):
        whole = sheet.column_dimensions[get_column_letter(column)]
        whole.width = min(max(_NARROWEST, *(len(text) + 2 for text in texts)), _WIDEST)
        whole.number_format, whole.alignment = "@", wrapped
        for row, text in enumerate(texts, 1):
            if text:
                cell = sheet.cell(row, column, _TO_ESCAPE.sub(_escape, text))
                cell.data_type = "s"  # or openpyxl makes a formula of "=1", and an error of "#N/A"
                cell.number_format, cell.alignment = "@", wrapped
        sheet.cell(1, column).font = Font(name="Calibri", size=11, bold=True)
    book.save(file)
    return file.getvalue()


def _escape(found: re.Match[str]) -> str:
    return f"_x{ord(found[0]):04X}_"


def sheets(data: bytes) -> list[Worksheet]:
    if len(data) > MOST_BYTES:
        raise IllegalMove(TOO_MANY_BYTES)
    if data.startswith(_COMPOUND_FILE):
        raise IllegalMove(
            _(
                "That is an old .xls file, or a workbook with a password. "
                "Save it as .xlsx with no password, or as CSV."
            )
        )
    if data.startswith(_ZIP):
        from games.packs import workbooks  # it loads openpyxl

        return workbooks.sheets(data)
    text = _decoded(data)
    return [Worksheet("", [_checked(split(text, separator)) for separator in ",;\t"])]


def readings(data: bytes) -> Iterator[Rows]:
    """Each table that the file may hold: a workbook's sheets, or text split at each separator."""
    return (rows for sheet in sheets(data) for rows in sheet.readings)


def _decoded(data: bytes) -> str:
    import chardet  # slow to load, and only an upload needs it

    encoding = chardet.detect(data, prefer_superset=True, max_bytes=MOST_BYTES)["encoding"]
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeError:
        raise IllegalMove(NOT_A_SPREADSHEET) from None


def _checked(rows: Rows) -> Rows:
    for number, row in enumerate(rows, 1):
        cells = [unguarded(cell.strip()) for cell in row]
        if number <= MOST_ROWS:
            yield cells
        elif any(cells):
            raise Place("", number).refusal(TOO_LONG)


def split(text: str, separator: str) -> Rows:
    read = 0
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True):
            read += 1
            yield row
    except csv.Error:
        raise Unreadable(
            _(
                "Row {row}: a cell’s quotation marks don’t pair up, or it is far too long.",
                row=read + 1,
            )
        ) from None
