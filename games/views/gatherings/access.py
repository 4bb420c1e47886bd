"""Who may open a gathering's pages. The cookie lets them in, never the address."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from games.gatherings import guests, rounds
from games.gatherings.models import Gathering
from games.gatherings.transaction import GONE
from games.text.language import speak
from games.views.common import View
from games.web import cookies, origins
from rules.messages import _

__all__: list[str] = []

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
        player = cookies.player_of(request)
        if not lets_in(found, player):
            removed = found.guests.filter(player_id=player or 0, removed=True).exists()
            raise PermissionDenied(guests.REMOVED if removed else otherwise)
        rounds.end_a_quiet_night(found)
        return view(request, found, **more)

    return admitted


def for_organiser(view: View) -> View:
    return _only(Gathering.organised_by, NOT_THE_ORGANISER, view)


def for_member(view: View) -> View:
    return _only(Gathering.admits, NOT_A_GUEST, view)


def link(request: HttpRequest, route: str, *args: str) -> str:
    """An address to give to other people."""
    return origins.origin_of(request) + reverse(route, args=args)
