"""Wayside as an app on a home screen, which is the only place where iOS allows web push."""

import re
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.alerts import tickets
from games.models import Device
from games.text.language import say
from games.views.common import count
from games.web import cookies
from rules.messages import _

# Other systems' apps share their browser's cookies. An iPad calls itself a Macintosh.
_KEEPS_COOKIES_APART = re.compile("iPhone|iPad|Macintosh")
_LINK = re.compile(r"/(?:me|join)/[0-9a-f]{32}\b")
_GROUND = "#1d1836"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    start = home = reverse("home")
    if _KEEPS_COOKIES_APART.search(request.headers.get("User-Agent", "")):
        device = Device.objects.filter(key=cookies.digest(cookies.cookie(request))).first()
        start = f"{reverse('app')}?ticket={tickets.issue(device) if device else ''}"
    icons = [
        {"src": static(f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    described = {
        "id": home,
        "name": "Wayside",
        "start_url": start,
        "scope": home,
        "display": "standalone",
        "background_color": _GROUND,
        "theme_color": _GROUND,
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """From the root, because a worker can reach only the pages below its own address."""
    source = Path(str(finders.find("js/notify-worker.js"))).read_bytes()
    return HttpResponse(source, "text/javascript; charset=utf-8")


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    """Where the app opens, every time. It has no address bar, so a link can be pasted here."""
    token, refusal = request.GET.get("ticket", ""), ""
    holder, mine = tickets.holder(token), cookies.player_of(request)
    if request.method == "POST":
        count(request, "joins")
        if link := _LINK.search(request.POST.get("link", "")):
            return redirect(f"{settings.BASE_PATH}{link[0]}/")
        if "link" in request.POST:
            refusal = say(_("That is neither a private link nor an invite. Copy all of it."))
        elif mine is None and holder and tickets.spend(token):
            cookies.move_in(request, holder)
            mine = holder.pk
    if mine and "ticket" in request.GET:
        if holder:  # the cookie came along after all
            tickets.spend(token)
        return redirect("home")
    context = {"ticket": holder, "refusal": refusal, "link": request.POST.get("link", "")}
    return render(request, "alerts/app.html", context, status=422 if refusal else 200)
