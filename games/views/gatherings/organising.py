"""The organiser's page, and what is pressed on it."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from games.gatherings import (
    bulletins,
    codes,
    deleting,
    guests,
    latecomers,
    progress,
    rounds,
    settings,
)
from games.gatherings.models import Gathering
from games.gatherings.transaction import locked
from games.support.numbers import whole
from games.text.language import say
from games.views.common import NO_SUCH_TOOL, as_typed, count, count_post, wants_fragment
from games.views.gatherings.access import for_organiser, link
from games.web import origins
from games.web.lanes import LONG_READS, in_lane
from rules.messages import _
from rules.offers import Field
from rules.refusals import IllegalMove

__all__: list[str] = []

Values = Mapping[str, str]
ANNOUNCEMENT = Field("text", _("Tell every table"), required=False)
MOST_MINUTES = 600
_EARLIER_TABLES = 100


def _announce(gathering: Gathering, values: Values) -> None:
    bulletins.announce(gathering, ANNOUNCEMENT.read(values.get("text", "")))


def _set_clock(gathering: Gathering, values: Values) -> None:
    minutes = whole(values.get("minutes", "").strip())
    if not 0 < minutes <= MOST_MINUTES:
        raise IllegalMove(_("Set the clock in whole minutes, from 1 to {most}.", most=MOST_MINUTES))
    bulletins.set_clock(gathering, minutes)


def _new_code(gathering: Gathering, values: Values) -> None:
    with locked(gathering):
        codes.renew(gathering)


TOOLS: dict[str, Callable[[Gathering, Values], None]] = {
    "begin_round": lambda gathering, values: rounds.begin_round(gathering, values.get("stage", "")),
    "seat_latecomers": lambda gathering, values: latecomers.seat_all(gathering),
    "end_night": lambda gathering, values: rounds.end_night(gathering, whole(values.get("night"))),
    "announce": _announce,
    "set_clock": _set_clock,
    "stop_clock": lambda gathering, values: bulletins.set_clock(gathering, 0),
    "pause_all": lambda gathering, values: bulletins.pause_all(gathering),
    "resume_all": lambda gathering, values: bulletins.resume_all(gathering),
    "new_code": _new_code,
    "replace_link": lambda gathering, values: guests.replace_link(
        gathering, values.get("link", "")
    ),
}


def _live(gathering: Gathering) -> dict[str, Any]:
    tables = progress.of(gathering)
    running = [table.session for table in tables if not table.session.ending]
    return {
        "gathering": gathering,
        "stage": rounds.stage(gathering),
        "tables": tables,
        "seconds": progress.seconds_between_polls(len(tables)),
        "longest": progress.longest_wait(tables),
        "running": len(running),
        "may_pause": any(not session.paused for session in running),
        "may_resume": any(s.paused and s.id in gathering.pauses for s in running),
        "waiting": [(g, progress.minutes_since(g.arrived)) for g in rounds.unseated(gathering)],
        "namesakes": rounds.present(gathering).exclude(namesake=None).select_related("namesake"),
        "held": progress.with_held_strikes(gathering),
    }


def _links(request: HttpRequest, gathering: Gathering) -> dict[str, Any]:
    return {
        "gathering": gathering,
        "game": settings.game_of(gathering),
        "invite": link(request, "gathering-join", gathering.token),
        "code_page": link(request, "gathering-code").partition("://")[2].rstrip("/"),
        "local": origins.is_local(origins.origin_of(request)),
    }


@in_lane(LONG_READS, "POST")  # most of its tools go to every table
@require_http_methods(["GET", "HEAD", "POST"])
@for_organiser
def page(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        tool = request.POST.get("tool", "")
        count_post(request)
        if tool in ("begin_round", "seat_latecomers"):
            count(request, "new sessions")
        try:
            if tool not in TOOLS:
                raise IllegalMove(NO_SUCH_TOOL)
            TOOLS[tool](gathering, request.POST.dict())
            return redirect(request.path)
        except IllegalMove as error:
            refusal = say(error)
            gathering.refresh_from_db()
    elif wants_fragment(request):
        return render(request, "gatherings/organiser_live.html", _live(gathering))
    earlier = gathering.sessions.exclude(night=gathering.night, round=gathering.round)
    earlier = earlier.only("title", "gathering", "created", "ending")
    context = {
        **_live(gathering),
        **_links(request, gathering),
        "announcement": as_typed(request, ANNOUNCEMENT)[0],
        "most_minutes": MOST_MINUTES,
        "earlier": earlier.order_by("-night", "-round", "table_number")[:_EARLIER_TABLES],
        "refusal": refusal,
    }
    return render(request, "gatherings/organiser.html", context, status=422 if refusal else 200)


@require_safe
@for_organiser
def poster(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    return render(request, "gatherings/poster.html", _links(request, gathering))


@in_lane(LONG_READS, "POST")
@require_http_methods(["GET", "HEAD", "POST"])
@for_organiser
def delete(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    if request.method != "POST":
        return render(request, "gatherings/delete.html", {"gathering": gathering})
    deleting.delete(gathering, with_tables="tables" in request.POST)
    return redirect("home")
