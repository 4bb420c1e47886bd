"""Moving to another device by a private link."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.models import Player, Seat
from games.views.common import count
from games.web import cookies, origins
from rules.messages import _


def _which_link(request: HttpRequest) -> str:
    """Names the private link in a form without giving it away."""
    mine = Player.objects.filter(pk=cookies.player_of(request) or 0)
    return cookies.digest("link", mine.values_list("link", flat=True).first())


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    """The link is in the page only once asked for, so a shared screen can't give it away."""
    context: dict[str, object] = {}
    if request.method == "POST":
        count(request, "joins")
        shown = _which_link(request)
        player = cookies.ensure_player(request)
        if "replace" in request.POST and request.POST.get("link", shown) != shown:
            context["refusal"] = _("Your link was already replaced, so nothing was done again.")
        elif "replace" in request.POST:
            cookies.replace_link(request, player, sign_out_others="sign_out" in request.POST)
            context["replaced"] = True
        else:
            origin = origins.origin_of(request)
            context["link"] = origin + reverse("move-in", args=[Player.objects.get(pk=player).link])
            context["local"] = origins.is_local(origin)
    context["which"] = _which_link(request)
    return render(
        request, "devices/page.html", context, status=409 if "refusal" in context else 200
    )


@require_http_methods(["GET", "HEAD", "POST"])
def move_in(request: HttpRequest, token: str) -> HttpResponse:
    player = Player.objects.filter(link=token).first()
    if player is None:
        raise Http404(
            _(
                "This private link is mistyped or has been replaced. Get the new one from your other device."
            )
        )
    if request.method == "POST":
        count(request, "joins")
        cookies.move_in(request, player)
        return redirect("home")
    mine = cookies.player_of(request)
    merges = mine not in (None, player.pk) and Seat.objects.filter(player_id=mine).exists()
    return render(request, "devices/move_in.html", {"merges": merges})


@require_safe
def cookie_check(request: HttpRequest) -> HttpResponse:
    """A browser's first page asks this, to learn whether the cookie that came with it was kept."""
    if cookies.sent(request):
        return HttpResponse()
    return render(request, "returning/no_cookie.html", {"refusal": cookies.NOT_KEPT})
