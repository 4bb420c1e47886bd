"""Workbooks written as XML, for what programs other than openpyxl put in them."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from games.packs.workbook_parts import MOST_WORK
from games.packs.worksheets import MOST_ROWS, MOST_SHEETS

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(name, xml)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def cell(text):
    """A text, unless it is a cell's XML already."""
    if text.startswith("<c"):
        return text
    return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>' if text else "<c/>"


def row(*cells, attributes=""):
    return f"<row {attributes}>{''.join(map(cell, cells))}</row>"


def sheet(*rows, before="", merged=()):
    areas = "".join(f'<mergeCell ref="{area}"/>' for area in merged)
    return f"{before}<sheetData>{''.join(rows)}</sheetData><mergeCells>{areas}</mergeCells>"


def _links(targets):
    links = (
        f'<Relationship Id="r{number}" Type="{LINKS}/{kind}" Target="{path}"/>'
        for number, (kind, path) in enumerate(targets)
    )
    return f'<Relationships xmlns="{_PACKAGE}">{"".join(links)}</Relationships>'


def workbook(sheets, *, hidden=(), strings=(), number_format="General", styles="", settings=""):
    """`sheets` by name. A cell with s="1" has the number format."""
    entries = "".join(
        f'<sheet name="{name}" state="{"hidden" if name in hidden else "visible"}" r:id="r{number}"/>'
        for number, name in enumerate(sheets)
    )
    paths = [f"sheet{number}.xml" for number in range(len(sheets))]
    targets = [("worksheet", path) for path in paths]
    parts = {
        "_rels/.rels": _links([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _links(
            [*targets, ("sharedStrings", "strings.xml"), ("styles", "/xl/styles.xml")]
        ),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}">'
        f"<sheets>{entries}</sheets>{settings}</workbook>",
        "xl/strings.xml": f'<sst xmlns="{MAIN}">{"".join(f"<si>{s}</si>" for s in strings)}</sst>',
        "xl/styles.xml": f'<styleSheet xmlns="{MAIN}"><numFmts>'
        f'<numFmt numFmtId="164" formatCode={quoteattr(number_format)}/></numFmts>'
        f'<cellXfs><xf/><xf numFmtId="164"/>{styles}</cellXfs></styleSheet>',
    }
    for path, xml in zip(paths, sheets.values(), strict=True):
        parts[f"xl/{path}"] = f'<worksheet xmlns="{MAIN}">{xml}</worksheet>'
    return zipped(parts)


def worst_legal_workbook() -> bytes:
    """One card of loosely spelled blanks, repeated up to the limits of work and of characters."""
    card = row('<c t="s"><v>0</v></c>', '<c t="s"><v>1</v></c>')
    cards = (MOST_WORK - 1000) // (card.count("<") + 2)
    each = min(cards // MOST_SHEETS, MOST_ROWS - 1)
    sheets = {f"Sheet {n}": sheet(row("Kind", "Text"), card * each) for n in range(MOST_SHEETS)}
    return workbook(sheets, strings=["<t>answer</t>", f"<t>{('{name' + ' -' * 25 + '}') * 2}</t>"])
