"""Fetching a recording or a picture."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response

from games.attachments import contents, shown
from games.attachments.models import Attachment
from games.library import sagas
from games.tables import attachments
from games.tables.visibility import Reader
from games.views.common import for_reader
from rules.messages import _

__all__: list[str] = []

_GONE = _("There is no such recording or picture. It may have been removed.")


def _range(request: HttpRequest, tag: str, size: int) -> range | None:
    """The one run of bytes that is asked for. Any other request gets the whole, as HTTP allows."""
    asked = re.fullmatch("bytes=([0-9]{0,18})-([0-9]{0,18})", request.headers.get("Range", ""))
    if not asked or not any(asked.groups()) or request.headers.get("If-Range", tag) != tag:
        return None
    first, last = asked.groups()
    if not first:
        return range(max(size - int(last), 0), size)
    if last and int(last) < int(first):
        return None
    return range(int(first), min(int(last or size) + 1, size))


@for_reader
def fetch(request: HttpRequest, reader: Reader, token: str, extension: str) -> HttpResponse:
    # A class's organiser must look at what was struck, to answer the strike.
    seen = reader.session.attachments if reader.oversees else attachments.visible(reader)
    return respond(request, seen.filter(token=token).first(), extension)


@for_reader
def fetch_missed(
    request: HttpRequest, reader: Reader, episode: int, token: str, extension: str
) -> HttpResponse:
    seen = attachments.visible(sagas.missed(reader, episode))
    return respond(request, seen.filter(token=token).first(), extension)


def respond(request: HttpRequest, found: Attachment | None, extension: str) -> HttpResponse:
    if found is None or shown.EXTENSIONS[found.media_type] != extension:
        raise Http404(_GONE)
    tag = f'"{found.token}"'
    # A browser may keep it, but must ask each time, so that a strike holds at once.
    headers = {"ETag": tag, "Accept-Ranges": "bytes", "Cache-Control": "private, no-cache"}
    response = HttpResponse(content_type=found.media_type, headers=headers)
    if (answer := get_conditional_response(request, tag, response=response)) is not response:
        return answer or response
    part = _range(request, tag, found.size)
    if part is None:
        part = range(found.size)
    elif part:
        response.status_code = 206
        response["Content-Range"] = f"bytes {part.start}-{part.stop - 1}/{found.size}"
    else:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{found.size}"})
    response.content = contents.read(found.token, part.start, part.stop)
    if len(response.content) != len(part):  # erased just now
        raise Http404(_GONE)
    return response
