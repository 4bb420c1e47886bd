"""A session as Markdown, as JSON, and as a game file."""

import gzip
from pathlib import Path
from typing import Any

from django.http import HttpRequest, HttpResponse

from games.library import sagas
from games.library.exports import archive
from games.library.exports.format import stream_json, to_game_file
from games.library.exports.markdown import to_markdown
from games.tables import attachments
from games.tables.visibility import Reader
from games.views import downloads, long_reads, volumes
from games.views.common import attachment, count, for_reader, must_sit
from games.web.lanes import LONG_READS, TRANSFERS, in_lane

_GAME_FILE = "application/octet-stream"  # not gzip or zip, which some browsers would unpack


def _write_json(path: Path, reader: Reader) -> None:
    with gzip.open(path, "wb", compresslevel=3) as file:
        file.writelines(stream_json(reader))


@in_lane(TRANSFERS)
@for_reader
def export_json(request: HttpRequest, reader: Reader) -> Any:
    must_sit(reader)
    count(request, "long reads")
    zipped = long_reads.takes_gzip(request)
    return downloads.streamed(
        _write_json,
        reader,
        kind="application/json; charset=utf-8",
        headers=attachment(reader, "json") | ({"Content-Encoding": "gzip"} if zipped else {}),
        opener=open if zipped else gzip.open,
    )


@in_lane(LONG_READS)
@for_reader
def export_game_file(request: HttpRequest, reader: Reader) -> Any:
    must_sit(reader)
    count(request, "long reads")
    if attachments.visible(reader).exists():
        headers = attachment(reader, "wayside")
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
