"""How large a request's body may be, and the page for one that is larger."""

import io
import re
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParser, MultiPartParserError
from django.template.loader import render_to_string

from games.attachments import limits
from games.library.exports import unpacking
from games.packs import spreadsheets
from games.views import errors
from rules.messages import SPACE, _, joined

__all__: list[str] = []

FILE = "wayside.body"  # in a request's scope: its body, if that is already in a file

# deploy/nginx.conf has the same addresses.
_TAKES_AN_ATTACHMENT = re.compile(rb"/s/[^/]+/[0-9]+/(.+/)?(move|picture|portrait|cover)/")


class Limit(NamedTuple):
    most: int
    refusal: str
    has_words: bool = False  # typed ones, which come before its file


def _import_too_large() -> str:
    attached = _(
        "A game file can also carry {most} MB of recordings and pictures.",
        most=settings.TABLE_BYTES // limits.MB,
    )
    return joined((unpacking.too_large(), attached), SPACE)


def limit_at(path: bytes, content_type: str) -> Limit:
    form = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    has_file = content_type.startswith("multipart/")
    if path == b"/import/":
        largest = max(unpacking.most_bytes(), settings.IMPORT_BYTES + settings.TABLE_BYTES)
        return Limit(form + largest * has_file, _import_too_large())
    if path.startswith(b"/packs/"):
        return Limit(form + spreadsheets.MOST_BYTES, spreadsheets.TOO_MANY_BYTES)
    if has_file and _TAKES_AN_ATTACHMENT.fullmatch(path):
        return Limit(form + limits.MOST_UPLOAD_BYTES, limits.TOO_LARGE, has_words=True)
    return Limit(form, errors.too_large())


def refusal(limit: Limit, content_type: str, start: bytes) -> bytes:
    """With whatever was typed in the start of the body."""
    request, headers = HttpRequest(), {"CONTENT_TYPE": content_type, "CONTENT_LENGTH": len(start)}
    with suppress(MultiPartParserError, SuspiciousOperation, ValueError):
        request.POST = MultiPartParser(headers, io.BytesIO(start), [], "utf-8").parse()[0]
    context = {"title": "Too much to carry", "refusal": limit.refusal}
    return render_to_string("error.html", context | {"typed": errors.typed(request)}).encode()
