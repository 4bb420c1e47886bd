"""The language of pages outside a table: the one that was picked here, or else the browser's."""

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import translation

from games.text.language import current
from games.web import cookies
from rules.messages import _
from rules.refusals import IllegalMove

_COOKIE_SECONDS = 365 * 86400


def _picked(request: HttpRequest) -> str:
    code = (
        request.GET.get("language", "")
        if "language=" in request.META.get("QUERY_STRING", "")
        else ""
    )
    return code if code in dict(settings.LANGUAGES) else ""


def preferred(request: HttpRequest) -> str:
    if (
        "HTTP_ACCEPT_LANGUAGE" not in request.META
        and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES
    ):
        return _picked(request) or settings.LANGUAGE_CODE
    return _picked(request) or translation.get_language_from_request(request)


def remember(request: HttpRequest, response: HttpResponseBase) -> None:
    if code := _picked(request):
        cookies.keep(response, settings.LANGUAGE_COOKIE_NAME, code, _COOKIE_SECONDS)


def for_new_table(request: HttpRequest) -> str:
    code = request.POST.get("language", "")
    if code and code not in dict(settings.LANGUAGES):
        raise IllegalMove(_("Wayside does not speak that language. Pick one from the list."))
    return code or current()
