"""What this server keeps, and a player's ways to take theirs or have it go."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.own_data import download, forgetting
from games.views import downloads
from games.views.common import count
from games.views.errors import refuse
from games.web import cookies
from games.web.lanes import TRANSFERS, in_lane
from rules.messages import _

__all__: list[str] = []


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "notice": settings.NOTICE,
        "unstarted_days": settings.UNSTARTED_DAYS,
        "untouched_days": settings.UNTOUCHED_DAYS,
    }
    return render(request, "devices/privacy.html", context)


@in_lane(TRANSFERS)
@require_safe
def everything(request: HttpRequest) -> Any:
    count(request, "downloads")
    return downloads.streamed(
        download.write,
        cookies.player_of(request) or 0,
        kind="application/zip",
        headers=downloads.saved_as("wayside.zip"),
    )


@in_lane(TRANSFERS)
@require_POST
def forget_me(request: HttpRequest) -> HttpResponse:
    count(request, "joins")
    words = request.POST.get("words")
    if words not in ("keep", "strike"):
        return refuse(request, _("Choose what happens to your words first."), 422)
    if player := cookies.player_of(request):
        forgetting.forget(player, strike=words == "strike")
    return redirect("forgotten")


@require_safe
def forgotten(request: HttpRequest) -> HttpResponse:
    """Its script clears what this browser has kept, so a link alone must not lead here."""
    if cookies.player_of(request):
        return redirect("devices")
    return render(request, "devices/forgotten.html")
