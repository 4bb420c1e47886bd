"""The XML parts in a workbook's zip file. A small file can ask for endless work, so work is counted."""

import posixpath
import zipfile
from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from games.packs.worksheets import MOST_UNZIPPED, NOT_A_SPREADSHEET
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

MOST_WORK = 300_000  # tags parsed and cells laid out; the largest pack takes a fifth of this
_TOO_LARGE = _("That workbook is too large. Save the sheet of cards alone, as CSV.")


class TooLarge(IllegalMove):
    """Whoever knows which part was being read can say more."""


class Parts:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._work, self._characters = archive, 0, 0
        self._members = {member.filename.lower(): member for member in archive.infolist()}
        if sum(member.file_size for member in archive.infolist()) > MOST_UNZIPPED:
            raise TooLarge(_TOO_LARGE)
        if "content.xml" in self._members:
            raise IllegalMove(
                _("That is an OpenDocument file, such as .ods. Save it as .xlsx or as CSV.")
            )

    def spend(self, work: int, characters: int = 0) -> None:
        self._work += work
        self._characters += characters
        # The characters count once as XML, and again in each cell that shows them.
        if self._work > MOST_WORK or self._characters > 2 * MOST_UNZIPPED:
            raise TooLarge(_TOO_LARGE)

    def read(self, path: str) -> Element:
        member = self._members[path.lower()]
        # zipfile unpacks the other methods without a bound, and no workbook uses them.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise IllegalMove(NOT_A_SPREADSHEET)
        with self._archive.open(member) as file:
            xml = file.read(member.file_size)
        self.spend(xml.count(b"<"), len(xml))
        return _parsed(xml)

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by id."""
        folder, name = posixpath.split(path)
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self.read(posixpath.join(folder, "_rels", f"{name}.rels"))
        }


def unprefixed(name: str) -> str:
    return name.rpartition(":")[2]


def _parsed(xml: bytes) -> Element:
    """Without namespaces: a Strict workbook has the same names in other ones."""
    tree, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_entities
    parser.StartElementHandler = lambda tag, attributes: tree.start(unprefixed(tag), attributes)
    parser.EndElementHandler = lambda tag: tree.end(unprefixed(tag))
    parser.CharacterDataHandler = tree.data
    parser.Parse(xml, True)
    return tree.close()


def _refuse_entities(*_doctype: object) -> NoReturn:
    raise IllegalMove(NOT_A_SPREADSHEET)
