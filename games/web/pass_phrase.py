"""The operator's pass phrase, which is asked once in each browser that starts or uploads anything."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.utils.crypto import constant_time_compare, salted_hmac

from games.text.folding import fold
from games.views.common import count
from games.web import cookies
from rules.messages import _

__all__: list[str] = []

FIELD = "pass_phrase"
# Posts to these routes need it. Nothing that an invited guest does is among them.
ROUTES = frozenset(
    {"create", "one-device", "solo", "gathering-create", "import", "packs", "pack", "copy-pack"}
)
_COOKIE, _COOKIE_SECONDS = "wayside_pass", 365 * 86400


def _proof(request: HttpRequest, phrase: str) -> str:
    """It holds for one browser and one phrase. A phone's capitals and accents don't matter."""
    browser = cookies.cookie(request)
    return salted_hmac("pass phrase", browser, fold(phrase) or "-", algorithm="sha256").hexdigest()


def is_needed(request: HttpRequest) -> bool:
    if not settings.PASS_PHRASE:
        return False
    kept = request.COOKIES.get(_COOKIE, "")
    return not constant_time_compare(kept, _proof(request, settings.PASS_PHRASE))


def context(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    """For a form with a file, which asks at once, since a file can't be carried to another page."""
    return {"needs_pass_phrase": lambda: is_needed(request)}


def _ask(request: HttpRequest, refusal: str) -> HttpResponse:
    """In a form that sends the same post again, so that nothing typed is lost."""
    carried = [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in (FIELD, "csrfmiddlewaretoken")
    ]
    context = {"carried": carried, "files": list(request.FILES), "refusal": refusal}
    return render(request, "oversight/pass_phrase.html", context, status=403)


class PassPhrase:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if proof := request.META.get(_COOKIE):
            cookies.keep(response, _COOKIE, proof, _COOKIE_SECONDS)
        return response

    def process_view(self, request: HttpRequest, *_view: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if request.method != "POST" or route not in ROUTES or not is_needed(request):
            return None
        if not (given := request.POST.get(FIELD)):
            return _ask(request, "")
        count(request, "pass phrases")
        if not constant_time_compare(_proof(request, given), _proof(request, settings.PASS_PHRASE)):
            return _ask(request, _("That is not the pass phrase."))
        request.META[_COOKIE] = _proof(request, given)
        return None
