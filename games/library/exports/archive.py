"""The game file of a session that has recordings or pictures: a ZIP of the game and those files."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings

from games.attachments import contents, limits, pictures, recordings
from games.attachments.models import RECORDING
from games.heavy.in_sealed import Encoded
from games.library.exports import unpacking
from games.library.exports.format import AttachmentRecord, game_json
from games.library.exports.unpacking import BadFile
from games.support import temporary
from games.tables import attachments
from games.tables.visibility import Reader
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

GAME = "game.json"
_ZIP = b"PK\x03\x04"
_DAMAGED = _("The file is damaged. Download it again.")


def write(path: Path, reader: Reader) -> None:
    with zipfile.ZipFile(path, "w") as file:
        carried = []
        for one in attachments.visible(reader).order_by("pk"):
            if content := contents.read(one.token):  # unless it was erased just now
                file.writestr(AttachmentRecord.of(one).file, content)
                carried.append(one)
        file.writestr(GAME, game_json(reader, carried), zipfile.ZIP_DEFLATED)


@contextmanager
def _or_damaged() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise BadFile(_DAMAGED) from None


class Archive:
    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file

    def _member(self, name: str, most: int, *, missing: str, too_large: str) -> IO[bytes]:
        try:
            member = self._file.getinfo(name)
        except KeyError:
            raise BadFile(missing) from None
        if member.file_size > most:  # zipfile gives no more than that, whatever it holds
            raise BadFile(too_large)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadFile(_DAMAGED)
        return self._file.open(member)

    def game(self) -> bytes:
        reasons = {"missing": unpacking.NOT_OURS, "too_large": unpacking.too_large()}
        with _or_damaged(), self._member(GAME, settings.IMPORT_BYTES, **reasons) as member:
            return member.read(settings.IMPORT_BYTES)

    def encoded(self, record: AttachmentRecord) -> Encoded:
        """A file is a stranger's, whatever it says of itself, so it is encoded as an upload is."""
        reasons = {"missing": _DAMAGED, "too_large": limits.TOO_LARGE}
        with temporary.path() as path:
            with (
                _or_damaged(),
                self._member(record.file, limits.MOST_UPLOAD_BYTES, **reasons) as member,
                path.open("wb") as copy,
            ):
                shutil.copyfileobj(member, copy)
            try:
                if record.kind == RECORDING:
                    return recordings.encode(path)
                return pictures.encode(path, record.kind)
            except IllegalMove as refusal:
                why = _("In “{name}”: {why}", name=record.file, why=refusal.args[0])
                raise BadFile(why) from None


@contextmanager
def opened(path: Path) -> Iterator[tuple[bytes, Archive | None]]:
    """The game that any imported file holds, and its archive if it is one."""
    with path.open("rb") as file:
        if file.read(len(_ZIP)) != _ZIP:
            file.seek(0)
            yield file.read(unpacking.most_bytes() + 1), None
            return
        with _or_damaged():
            archive = Archive(zipfile.ZipFile(file))
        yield archive.game(), archive
