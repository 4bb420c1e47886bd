"""A story's recordings, as one file to download."""

from typing import Any

from django.http import HttpRequest

from games.library import sagas
from games.library.book import audio
from games.tables.visibility import Reader
from games.text.language import say
from games.views import downloads
from games.views.common import count, download_headers, for_reader
from games.views.errors import refuse
from games.web.lanes import TRANSFERS, in_lane
from rules.messages import _

__all__: list[str] = []


@in_lane(TRANSFERS)
@for_reader
def export_audio(request: HttpRequest, reader: Reader) -> Any:
    count(request, "long reads")
    saga = sagas.plan(reader)
    readers = [source.reader for source in saga.sources] if saga else [reader]
    if not any(audio.heard_by(each).exists() for each in readers):
        return refuse(request, say(_("This story has no recording that you can hear.")), 409)
    headers = download_headers(readers[0], "mp3")
    return downloads.streamed(audio.write, saga or reader, kind="audio/mpeg", headers=headers)
