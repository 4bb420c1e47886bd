"""A guest's pages: the code, the link, and the page that sends them to their table."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe
from msgspec.structs import replace

from games.gatherings import bulletins, codes, guests, latecomers, rounds, settings
from games.gatherings.models import Gathering, Guest
from games.models import Seat
from games.text.language import say, speak
from games.views.arriving import NAME
from games.views.common import as_typed, count, count_post, wants_fragment
from games.views.gatherings.access import for_member, link
from games.views.table_posts import posting
from games.web import cookies
from rules.messages import _
from rules.offers import Choice, Field
from rules.refusals import IllegalMove
from rules.registry import GAMES

__all__: list[str] = []

UNKNOWN_CODE = _("No gathering has that code now. Check it, or ask the organiser for a new one.")
UNKNOWN_LINK = _(
    "This link is not known here. It may be cut short, or have been replaced. "
    "Ask the organiser to send it again."
)


@require_safe
def by_code(request: HttpRequest) -> HttpResponse:
    if typed := request.GET.get("code", ""):
        count(request, "codes")  # right ones too, or a guesser could go on past the limit
        if gathering := codes.find(typed):
            return redirect("gathering-join", gathering.token)
    context = {"code": typed[:100], "refusal": UNKNOWN_CODE if typed else ""}
    return render(request, "gatherings/code.html", context, status=404 if typed else 200)


def _wish_field(gathering: Gathering) -> Field:
    roles = (Choice(r.name, r.label, hints=(r.blurb,)) for r in settings.roles_of(gathering))
    choices = (Choice("", _("No preference")), *roles)
    return Field("role", _("A role that you would enjoy"), "choice", False, choices=choices)


def _arrive(request: HttpRequest, gathering: Gathering) -> None:
    count(request, "joins")
    name = NAME.read(request.POST.get("name", ""))
    wish = _wish_field(gathering).read(request.POST.get("role", ""))
    guests.arrive(gathering, cookies.ensure_player(request), name, wish)


def _guest(request: HttpRequest, gathering: Gathering) -> Guest | None:
    return gathering.guests.filter(player_id=cookies.player_of(request) or 0).first()


def _page(
    request: HttpRequest, gathering: Gathering, guest: Guest | None, refusal: str
) -> HttpResponse:
    name, wish = replace(NAME, hint=""), _wish_field(gathering)
    context = {
        "gathering": gathering,
        "game": settings.game_of(gathering),
        "fields": as_typed(
            request,
            replace(name, default=guest.name) if guest else name,
            replace(wish, default=guest.wish) if guest else wish,
        ),
        "refusal": refusal,
    }
    if guest:
        mine = gathering.sessions.filter(seats__player_id=guest.player_id).distinct()
        context |= _live(gathering, guest) | {
            "mine": mine.only("title", "gathering", "created").order_by("-created")[:12],
            "stories": gathering.sessions.exists(),
            "organising": gathering.organised_by(guest.player_id),
            "invite": ""
            if gathering.is_class
            else link(request, "gathering-join", gathering.token),
        }
    return render(request, "gatherings/guest.html", context, status=422 if refusal else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    gathering = Gathering.objects.filter(token=token).first()
    if gathering is None:
        raise Http404(UNKNOWN_LINK)
    speak(gathering.language)
    rounds.end_a_quiet_night(gathering)
    guest = _guest(request, gathering)
    if guest and guest.removed:
        raise PermissionDenied(guests.REMOVED)
    if request.method == "POST":
        try:
            _arrive(request, gathering)
        except IllegalMove as error:
            return _page(request, gathering, None, say(error))
    elif guest is None:
        return _page(request, gathering, None, "")
    return redirect("gathering:page", gathering.id)


def _my_seat(gathering: Gathering, player: int | None) -> dict[str, Any]:
    held = rounds.seats(gathering).filter(player_id=player or 0).select_related("session")
    seat: Seat | None = held.defer("session__state", "session__undo").first()
    if seat is None or gathering.seated_at is None:
        return {}
    session = seat.session
    return {
        "seat": seat,
        "role": next(r for r in GAMES[session.game].roles(session.options) if r.name == seat.role),
        "called": not session.ending and timezone.now() < session.updated + bulletins.CALL_LASTS,
    }


def _live(gathering: Gathering, guest: Guest) -> dict[str, Any]:
    seated = _my_seat(gathering, guest.player_id)
    looking = not seated and not rounds.being_seated(gathering, guest)
    return seated | {
        "gathering": gathering,
        "guest": guest,
        "open_seats": latecomers.open_seats(gathering, guest.player_id) if looking else (),
    }


@require_http_methods(["GET", "HEAD", "POST"])
@for_member
def page(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    guest, tool = _guest(request, gathering), request.POST.get("tool")
    if request.method != "POST":
        if guest and wants_fragment(request):
            return render(request, "gatherings/guest_live.html", _live(gathering, guest))
        return _page(request, gathering, guest, "")
    count_post(request)
    try:
        if guest and tool == "take":
            table, role = (request.POST.get(name, "") for name in ("table", "as"))
            return redirect(latecomers.take(gathering, guest, table, role).url)
        if guest and tool == "leave":
            guests.sit_out(gathering, guest)
        else:
            _arrive(request, gathering)
    except IllegalMove as error:
        return _page(request, gathering, guest, say(error))
    return redirect("gathering:page", gathering.id)


@require_safe
@for_member
def call(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    """For someone who is reading their last story when the next round begins."""
    context = _my_seat(gathering, cookies.player_of(request))
    if not context.get("called") or context["seat"].session_id == request.GET.get("from"):
        return HttpResponse(status=200 if gathering.round else 204)
    return render(request, "gatherings/my_table.html", context)


anthology_choice = posting(settings.choose_anthology)
