"""Refusals: a sentence, and whatever the player had typed."""

import logging
import re

from django.conf import settings
from django.core.exceptions import (
    BadRequest,
    DisallowedHost,
    RequestDataTooBig,
    SuspiciousOperation,
)
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import is_valid_path

from games.text.language import say
from games.web import cookies
from rules.messages import _
from rules.words import UNSTORABLE

log = logging.getLogger("wayside")

_TITLES = {
    403: _("Not your seat"),
    404: _("Nothing but sand"),
    413: _("Too much to carry"),
    429: _("A little slower"),
    500: _("Something broke"),
    503: _("A moment, please"),
}
_NO_COOKIE = _("Cookies are off")
_NOT_TYPED = {
    "csrfmiddlewaretoken",
    "key",
    "move",
    "prompt",
    "channel",
    "to",
    "tool",
    "target",
    "pass_phrase",
}
_SECRET_LINK = re.compile(r".*?/[a-z]+/[0-9a-f]{32}(?![0-9a-f])")


def typed(request: HttpRequest) -> list[str]:
    try:
        values = [request.POST.get(name, "") for name in request.POST if name not in _NOT_TYPED]
    except (BadRequest, SuspiciousOperation, MultiPartParserError, UnreadablePostError):
        return []
    return [UNSTORABLE.sub("", value) for value in values if value.strip() and value != "on"]


def refuse(request: HttpRequest, message: str, status: int, title: str = "") -> HttpResponse:
    template = "forms/refusal.html" if "HX-Request" in request.headers else "error.html"
    title = title or _TITLES.get(status, _("That didn’t work"))
    context = {"refusal": message, "title": title, "typed": typed(request)}
    return HttpResponse(render_to_string(template, context), status=status)


def too_large() -> str:
    size = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024
    return _("That is too large: a form can hold {size} KB.", size=size)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        log.info("refused a host name that is not ours: see --public-url and WAYSIDE_ALLOWED_HOSTS")
        message = _(
            "This server does not answer to that host name. If you run it, start it with "
            "--public-url and the address in your browser, or with --host 0.0.0.0 for your own network."
        )
        return refuse(request, message, 400, _("Wrong address"))
    if isinstance(exception, RequestDataTooBig):
        return refuse(request, too_large(), 413)
    return refuse(request, _("The form was damaged, or had too many fields. Reload the page."), 400)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    title = _NO_COOKIE if isinstance(exception, cookies.NotKept) else ""
    return refuse(request, say(exception), 403, title)


def forged(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Over plain http, the cookies of an https server are missing for another reason.
    at_our_address = not settings.HTTPS or request.headers.get("Origin") == settings.PUBLIC_URL
    if reason == REASON_NO_CSRF_COOKIE and not cookies.sent(request) and at_our_address:
        return refuse(request, cookies.NOT_KEPT, 403, _NO_COOKIE)
    if settings.PUBLIC_URL:
        message = _(
            "That form could not be verified. Allow cookies, reload the page, and use {address}.",
            address=settings.PUBLIC_URL + settings.BASE_PATH,
        )
    else:
        message = _(
            "That form could not be verified. Allow cookies, reload the page, and use "
            "the server’s own address (behind a proxy it needs --public-url)."
        )
    return refuse(request, message, 403, _("That didn’t work"))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Chat apps take the bracket, stop or space after a link for a part of it.
    link = _SECRET_LINK.match(request.path)
    junk = link and not re.match("/$|/[a-z]", request.path[link.end() :])
    if link and junk and is_valid_path(f"{link[0]}/"):
        return redirect(f"{link[0]}/")
    said = exception.args[0] if exception.args and isinstance(exception.args[0], str) else ""
    default = _(
        "There is no page at this address. If it came in a message, check that you have all of it."
    )
    return refuse(request, said or default, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(request, _("The server made a mistake. Your game is as it was. Try again."), 500)
