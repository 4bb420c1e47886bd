"""The operator's page and metrics, and readers' reports."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from games.heavy import children
from games.oversight import expiring, figures, links, reports, showing
from games.text.language import say
from games.views import long_reads
from games.views.common import as_typed, count, count_post
from games.web import cookies, origins
from games.web.lanes import LONG_READS, in_lane
from rules import offers
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []


@in_lane(LONG_READS)
@require_safe
def page(request: HttpRequest, token: str) -> HttpResponse:
    count(request, "long reads")
    if not links.opens(token):
        raise Http404(_("This link has lapsed. For a new one, run: wayside status"))
    taken = children.run(long_reads.ALLOWANCE, figures.take)
    context = {
        "sections": showing.sections(taken),
        "reports": taken.reports,
        "origin": origins.origin_of(request),
    }
    return render(request, "oversight/page.html", context)


@in_lane(LONG_READS)
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    count(request, "long reads")
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token, settings.METRICS_TOKEN):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    taken = children.run(long_reads.ALLOWANCE, figures.take)
    return HttpResponse(showing.for_prometheus(taken), CONTENT_TYPE_PLAIN_0_0_4)


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest) -> HttpResponse:
    address, refusal = request.GET.get("address", ""), ""
    kind = reports.target_of(address).kind
    if request.method == "POST":
        count(request, "reports")
        try:
            reports.add(address, offers.read((reports.REASON,), request.POST.dict())["reason"])
            return redirect(f"{request.get_full_path()}&sent")
        except IllegalMove as error:
            refusal = say(error)
    context = {
        "address": address,
        "kind": kind,
        "field": as_typed(request, reports.REASON)[0],
        "sent": "sent" in request.GET,
        "refusal": refusal,
    }
    return render(request, "oversight/report.html", context, status=422 if refusal else 200)


@require_POST
def keep(request: HttpRequest) -> HttpResponse:
    count_post(request)
    expiring.keep(cookies.player_of(request) or 0)
    return redirect("home")
