"""What every request passes through. config/settings.py gives the order."""

import io
import logging
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote_to_bytes

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.templatetags.static import static
from servestatic.middleware import ServeStaticMiddleware

from games.heavy import children
from games.support import assets, outages
from games.support.base_path import below
from games.support.old_files import OLD_SCRIPTS
from games.text import language
from games.views.common import count
from games.views.errors import refuse
from games.web import cookies, languages, rates
from rules.messages import _

__all__ = ["POLICY", "UNSAVED", "StaticFiles", "log"]

log = logging.getLogger("wayside")

Respond = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "media-src 'self' blob:"  # to listen to a recording before it is sent
)
_PACKED = ("audio/", "image/jpeg", "application/octet-stream", "application/zip")
UNSAVED = _(
    "The server’s database isn’t answering, or its disk may be full. "
    "Nothing is lost, and it is safe to try again in a moment."
)
UNREADABLE = _("That holds a NUL byte or broken Unicode, or is not UTF-8, so it can’t be read.")


class Gzip(GZipMiddleware):
    """Leaves out what is compressed already. A range of a recording counts its own bytes, too."""

    def process_response(self, request: HttpRequest, response: Any) -> Any:
        packed = response.get("Content-Type", "").startswith(_PACKED)
        return response if packed else super().process_response(request, response)


class StaticFiles:
    """ServeStatic's files, served in this thread and so through the gzip middleware.

    Its own middleware is async only, and compresses only files that were collected beforehand.
    """

    def __init__(self, get_response: Respond) -> None:
        self.get_response = get_response
        self.files = ServeStaticMiddleware(sync_to_async(get_response)).files

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        path, hashed = assets.unhashed(request.path)
        if moved := OLD_SCRIPTS.get(path.removeprefix(settings.STATIC_URL)):
            return HttpResponseRedirect(static(moved))  # from where its own imports are found
        if path not in self.files:
            return self.get_response(request)
        # Gzip weakens the ETag on its way out, and ServeStatic knows only the strong one.
        asked = {**request.META}
        if "HTTP_IF_NONE_MATCH" in asked:
            asked["HTTP_IF_NONE_MATCH"] = asked["HTTP_IF_NONE_MATCH"].removeprefix("W/")
        found: Any = self.files[path].get_response(request.method or "GET", asked)
        with found.file or io.BytesIO() as file:
            response = HttpResponse(file.read(), status=found.status, headers=dict(found.headers))
        response["Cache-Control"] = assets.FOR_GOOD if hashed else "no-cache"
        return response


def _readable(request: HttpRequest) -> bool:
    """Django would quietly replace broken Unicode; a NUL would reach the database."""
    query = unquote_to_bytes(request.META.get("QUERY_STRING", ""))
    form = request.content_type == "application/x-www-form-urlencoded"
    declared, request.encoding = request.encoding, "utf-8"  # so that a refusal can read the form
    if form and (declared or "utf-8").lower() != "utf-8":
        return False
    try:
        (query + b"&" + (unquote_to_bytes(request.body) if form else b"")).decode()
    except UnicodeDecodeError:
        return False
    return b"\0" not in query


def request_log(get_response: Respond) -> Respond:
    """By route, never by address: links are secret, and a seat's number would say who paused."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started = time.perf_counter()
        response = get_response(request)
        route = request.resolver_match.url_name if request.resolver_match else "unrouted"
        if below(request.path).startswith("/ws/"):
            route = "a socket without its Upgrade header: check the proxy;"
        level = logging.INFO if response.status_code >= 400 else logging.DEBUG
        took = 1000 * (time.perf_counter() - started)
        log.log(level, "%s %s %d %.0f ms", request.method, route, response.status_code, took)
        return response

    return middleware


def may_be_indexed(path: str) -> bool:
    return path == "/" or path.startswith("/rules/")


def privacy_headers(get_response: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "private, no-store")
        if not may_be_indexed(below(request.path)):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware


def player_cookie(get_response: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # A cross-site POST comes without the cookie, and must not be given a new one in its place.
        if (
            (response.status_code < 400 or request.method == "GET")
            and below(request.path) != "/healthz"
            and "HTTP_HX_REQUEST" not in request.META
        ):
            cookies.set_cookie(request, response)
        return response

    return middleware


def browser_language(get_response: Respond) -> Respond:
    """A table's views switch to its language. This keeps that from outlasting the request."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with language.speaking(languages.preferred(request)):
            response = get_response(request)
        languages.remember(request, response)
        return response

    return middleware


def readable_input(get_response: Respond) -> Respond:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        return get_response(request) if _readable(request) else refuse(request, UNREADABLE, 400)

    return middleware


class Limits:
    """Counts each request, and answers for a view that has met a limit of rate, time or memory."""

    def __init__(self, get_response: Respond) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        try:
            count(request, "requests")
        except rates.TooFast as error:
            return self._too_fast(request, error)
        return self.get_response(request)

    def _too_fast(self, request: HttpRequest, error: rates.TooFast) -> HttpResponse:
        response = refuse(request, language.say(error), 429)
        response["Retry-After"] = error.wait
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, children.TooHeavy):
            return refuse(request, language.say(error), 413)
        return self._too_fast(request, error) if isinstance(error, rates.TooFast) else None


class DatabaseOutage:
    """Answers 503 when the database fails, and to the requests that were queued behind that one."""

    def __init__(self, get_response: Respond) -> None:
        self.get_response = get_response
        self._changes, self._reads = outages.Queue(), outages.Queue()

    def _queue(self, request: HttpRequest) -> outages.Queue:
        return self._changes if request.method == "POST" else self._reads

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        doomed = self._queue(request).failed_since(outages.arrival(request))
        if doomed and below(request.path) != "/healthz":
            return refuse(request, UNSAVED, 503)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, outages.Untried):
            return refuse(request, UNSAVED, 503)
        if isinstance(error, OperationalError | InterfaceError | InternalError):
            self._queue(request).fail()
            cause = getattr(error.__cause__, "sqlite_errorname", type(error.__cause__).__name__)
            log.error("the database failed: %s", cause)
            return refuse(request, UNSAVED, 503)
        return None
