"""A session as Markdown, as JSON, and as a game file."""

import gzip
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.library import sagas
from games.library.exports import archive, unpacking
from games.library.exports.format import stream_json, to_game_file
from games.library.exports.markdown import to_markdown
from games.tables import attachments
from games.tables.visibility import Reader
from games.views import downloads, long_reads, volumes
from games.views.common import count, download_headers, for_reader, must_sit
from games.web.lanes import LONG_READS, TRANSFERS, in_lane

_GAME_FILE = "application/octet-stream"  # not gzip or zip, which some browsers would unpack


def _write_json(path: Path, reader: Reader) -> None:
    """It stops as soon as the file is too large to import."""
    size = 0
    with gzip.open(path, "wb", compresslevel=3) as file:
        for chunk in stream_json(reader):
            if (size := size + len(chunk)) > unpacking.most_bytes():
                raise unpacking.BadFile(unpacking.too_large())
            file.write(chunk)
    if size > settings.IMPORT_BYTES:  # then it depends on how much of it is repeated states
        unpacking.unpack(gzip.decompress(path.read_bytes()))


def _too_large(request: HttpRequest, reader: Reader) -> HttpResponse:
    return render(request, "story/too_large.html", {"reader": reader}, status=413)


@in_lane(TRANSFERS)
@for_reader
def export_json(request: HttpRequest, reader: Reader) -> Any:
    must_sit(reader)
    count(request, "long reads")
    zipped = long_reads.takes_gzip(request)
    try:
        return downloads.streamed(
            _write_json,
            reader,
            kind="application/json; charset=utf-8",
            headers=download_headers(reader, "json")
            | ({"Content-Encoding": "gzip"} if zipped else {}),
            opener=open if zipped else gzip.open,
        )
    except unpacking.BadFile:
        return _too_large(request, reader)


@in_lane(LONG_READS)
@for_reader
def export_game_file(request: HttpRequest, reader: Reader) -> Any:
    must_sit(reader)
    count(request, "long reads")
    if attachments.visible(reader).exists():
        headers = download_headers(reader, "wayside")
        return downloads.streamed(archive.write, reader, kind=_GAME_FILE, headers=headers)
    return long_reads.file(request, reader, _GAME_FILE, "wayside", to_game_file)


def _draw_markdown(reader: Reader, talk: bool) -> str:
    return to_markdown(reader, talk=talk)


@in_lane(LONG_READS)
@for_reader
def export_markdown(request: HttpRequest, reader: Reader) -> HttpResponse:
    count(request, "long reads")
    kind, talk = "text/markdown; charset=utf-8", request.GET.get("talk") == "on"
    if saga := sagas.plan(reader):
        return volumes.download(request, saga, "md", talk=talk)
    return long_reads.file(request, reader, kind, "md", _draw_markdown, talk)
