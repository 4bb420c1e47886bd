"""A file that comes with a post to a table. It is encoded before the table is locked."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from django.http import HttpRequest

from games.attachments import limits
from games.heavy.in_sealed import Encoded
from games.storage import queries
from games.tables.visibility import Reader
from games.views.common import count
from games.web import cookies
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []


class FileInput(NamedTuple):
    field: str
    kind: str
    encode: Callable[[Path], Encoded]

    def digests(self, request: HttpRequest) -> list[bytes]:
        """For the form's one-time key."""
        files: list[Any] = request.FILES.getlist(self.field)
        return [hashlib.file_digest(file, "sha256").digest() for file in files]

    def encoded(self, request: HttpRequest, session: str, number: int, key: str) -> Encoded | None:
        """None if there is no file, or if this very form has been accepted before."""
        file: Any = request.FILES.get(self.field)
        if file is None:
            return None
        reader = Reader.admit(cookies.player_of(request), session, number)
        if reader.seat is None or queries.seat_that_sent(session, key) is not None:
            return None
        count(request, "uploads")
        try:
            limits.must_be_allowed(reader.session, self.kind)
            if file.size > limits.MOST_UPLOAD_BYTES:
                raise IllegalMove(limits.TOO_LARGE)
            if not file.size:
                raise IllegalMove(_("That file is empty."))
            return self.encode(Path(file.temporary_file_path()))
        except IllegalMove as refusal:
            refusal.field = self.field
            raise
