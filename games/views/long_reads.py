"""Pages and files that take a whole log to make. A child process draws each version once."""

import gzip
import sys
from collections.abc import Callable, Hashable
from hashlib import blake2b
from pathlib import Path
from typing import Any, Protocol, cast

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response, patch_vary_headers
from django.utils.safestring import SafeString

from games.heavy import children
from games.heavy.once import once
from games.library.book.volumes import Plan
from games.support.base_path import below
from games.tables.visibility import Reader
from games.text import names
from games.views import downloads

__all__: list[str] = []

ALLOWANCE = children.Allowance(seconds=120, megabytes=1500)
MOST_HELD = 24 * 2**20  # bytes. A page is copied several times on its way out.
HTML = "text/html; charset=utf-8"

Draw = Callable[..., str | bytes]  # at the top level of its module, since it is pickled


class Versioned(Protocol):
    """A reader, or the plan of a volume."""

    @property
    def version(self) -> Hashable: ...


def _as_bytes(draw: Draw, *args: object) -> bytes:
    """Text is kept gzipped, as it will mostly be sent. Empty if it is too large to hold."""
    drawn = draw(*args)
    if sys.getsizeof(drawn) > MOST_HELD:
        return b""
    return zipped(drawn.encode()) if isinstance(drawn, str) else drawn


def _write(path: Path, draw: Draw, *args: object) -> None:
    drawn = draw(*args)
    path.write_bytes(drawn.encode() if isinstance(drawn, str) else drawn)


def _drawn(reader: Versioned, draw: Draw, *args: Hashable) -> bytes:
    key = (reader.version, draw, args)
    return once(key, lambda: children.run(ALLOWANCE, _as_bytes, draw, reader, *args))


def zipped(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def takes_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


def fragment(reader: Versioned, draw: Callable[..., str], *args: Hashable) -> str:
    """The HTML that `draw(reader, *args)` gives."""
    if not (drawn := _drawn(reader, draw, *args)):
        return render_to_string("story/too_long.html")
    return SafeString(gzip.decompress(drawn).decode())


def respond(request: HttpRequest, content: bytes, kind: str) -> HttpResponse:
    """`content` is gzipped if its kind is text. A browser that already has it gets a 304."""
    tag = f'W/"{blake2b(content, digest_size=16).hexdigest()}"'
    response = HttpResponse(content, kind, headers={"ETag": tag})
    if kind.startswith("text/"):
        patch_vary_headers(response, ["Accept-Encoding"])
        if takes_gzip(request):
            response["Content-Encoding"] = "gzip"
        else:
            response.content = gzip.decompress(content)
    # What a link shows is no secret from its reader's own cache, which must ask each time.
    if below(request.path).startswith("/watch/"):
        response["Cache-Control"] = "private, no-cache"
    return get_conditional_response(request, etag=tag, response=response) or response


def _file(
    request: HttpRequest, source: Versioned, kind: str, name: str, draw: Draw, *args: Hashable
) -> Any:
    if drawn := _drawn(source, draw, *args):
        response = respond(request, drawn, kind)
    else:
        response = downloads.streamed(_write, draw, source, *args, kind=kind, headers={})
    if name:
        for header, value in downloads.saved_as(name).items():
            response[header] = value
    return response


def file(
    request: HttpRequest, reader: Reader, kind: str, extension: str, draw: Draw, *args: Hashable
) -> HttpResponse:
    """What `draw(reader, *args)` gives. With an extension, it is a download."""
    name = extension and f"{names.file_name(reader.table.title)}.{extension}"
    return cast(HttpResponse, _file(request, reader, kind, name, draw, *args))


def volume_file(
    request: HttpRequest, plan: Plan, kind: str, extension: str, draw: Draw, *args: Hashable
) -> HttpResponse:
    name = extension and f"{names.file_name(plan.title)}.{extension}"
    return cast(HttpResponse, _file(request, plan, kind, name, draw, *args))
