"""Who may open a gathering's pages. The cookie lets them in, never the address."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from games.gatherings.models import Gathering
from games.text.language import speak
from games.views.common import View
from games.web import cookies
from rules.messages import _

__all__: list[str] = []

GONE = _("There is no such gathering here. Its organiser may have deleted it.")
NOT_A_GUEST = _(
    "This browser is not at this gathering. Ask the organiser for its link or its code."
)
NOT_THE_ORGANISER = _("Only the organiser can do that.")


def _only(lets_in: Callable[[Gathering, int | None], bool], otherwise: str, view: View) -> View:
    @wraps(view)
    def admitted(request: HttpRequest, gathering: str, **more: Any) -> HttpResponse:
        found = Gathering.objects.filter(pk=gathering).first()
        if found is None:
            raise Http404(GONE)
        speak(found.language)
        if not lets_in(found, cookies.player_of(request)):
            raise PermissionDenied(otherwise)
        return view(request, found, **more)

    return admitted


def for_organiser(view: View) -> View:
    return _only(Gathering.organised_by, NOT_THE_ORGANISER, view)


def for_member(view: View) -> View:
    return _only(Gathering.admits, NOT_A_GUEST, view)
