"""Whose quota a request counts against: see games/quotas/paying.py."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from games.quotas import paying
from games.text.language import say
from games.views.errors import refuse
from games.web import cookies

__all__: list[str] = []


class Payers:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST":
            return self.get_response(request)
        device, address = cookies.digest(cookies.cookie(request)), request.META.get("REMOTE_ADDR")
        with paying.paid_by(paying.Payer(device, address or "")):
            return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """For a view that has no form of its own to show the refusal in."""
        return refuse(request, say(error), 413) if isinstance(error, paying.NoRoom) else None
