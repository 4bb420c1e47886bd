"""A session as Markdown, as JSON, and as a game file."""

import gzip
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse

from games.heavy import children
from games.library.exports.format import stream_json, to_game_file
from games.library.exports.markdown import to_markdown
from games.tables.visibility import Reader
from games.views import long_reads
from games.views.common import attachment, count, for_reader, must_sit
from games.web.lanes import LONG_READS, TRANSFERS, in_lane

_CHUNK = 2**18
_FOR_JSON = long_reads.ALLOWANCE._replace(seconds=600)


class _Streamed(StreamingHttpResponse):
    @cached_property
    def content(self) -> bytes:  # type: ignore[override]
        """For a caller in this process, which reads it whole as it does any other download."""
        return b"".join(self)


def _write_json(reader: Reader, path: Path) -> None:
    with gzip.open(path, "wb", compresslevel=3) as file:
        file.writelines(stream_json(reader))


def _json_chunks(reader: Reader, *, zipped: bool) -> Iterator[bytes]:
    """By way of a file, since JSON repeats the state with each entry and can be very large.

    The first chunk is empty, and comes once that file is whole.
    """
    path = Path(mkdtemp(prefix="wayside-"), "export.json.gz")
    try:
        children.run(_FOR_JSON, _write_json, reader, path)
        yield b""
        with path.open("rb") if zipped else gzip.open(path) as file:
            while chunk := file.read(_CHUNK):
                yield chunk
    finally:
        rmtree(path.parent)


@in_lane(TRANSFERS)
@for_reader
def export_json(request: HttpRequest, reader: Reader) -> Any:
    must_sit(reader)
    count(request, "long reads")
    zipped = long_reads.takes_gzip(request)
    chunks = _json_chunks(reader, zipped=zipped)
    next(chunks)  # so that a failure is answered as one, and not by a file cut short
    headers = attachment(reader, "json") | ({"Content-Encoding": "gzip"} if zipped else {})
    return _Streamed(chunks, "application/json; charset=utf-8", headers=headers)


@in_lane(LONG_READS)
@for_reader
def export_game_file(request: HttpRequest, reader: Reader) -> HttpResponse:
    must_sit(reader)
    count(request, "long reads")
    # Not as gzip, which some browsers would unpack and rename.
    return long_reads.file(request, reader, "application/octet-stream", "wayside", to_game_file)


def _draw_markdown(reader: Reader, talk: bool) -> str:
    return to_markdown(reader, talk=talk)


@in_lane(LONG_READS)
@for_reader
def export_markdown(request: HttpRequest, reader: Reader) -> HttpResponse:
    count(request, "long reads")
    kind, talk = "text/markdown; charset=utf-8", request.GET.get("talk") == "on"
    return long_reads.file(request, reader, kind, "md", _draw_markdown, talk)
