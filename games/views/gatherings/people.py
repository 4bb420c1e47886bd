"""The organiser's pages about people: the plan for the next round, one guest, the organisers."""

from collections.abc import Mapping

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.gatherings import guests, organisers, rounds, settings
from games.gatherings.models import Gathering, Guest
from games.support.numbers import whole
from games.text.language import say, speak
from games.views.arriving import NAME
from games.views.common import NO_SUCH_TOOL, as_typed, count, count_post
from games.views.gatherings.access import for_organiser, link
from games.web import cookies
from games.web.lanes import LONG_READS, in_lane
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@get_or_post
@for_organiser
def plan(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    if request.method == "POST":
        count_post(request)
        rounds.reset_plan(gathering)
        return redirect(request.path)
    everyone = list(gathering.guests.all())
    here = {guest.pk: guest for guest in everyone if guest.here}
    labels = {role.name: role.label for role in settings.roles_of(gathering)}
    context = {
        "gathering": gathering,
        "stage": rounds.stage(gathering),
        "tables": [
            {
                "people": [
                    (here[person], labels[role], labels.get(here[person].wish))
                    for person, role in table.people
                ],
                "stand_ins": [labels[role] for role in table.stand_ins],
            }
            for table in rounds.planned(gathering, list(here.values()))
        ],
        "moved": any(guest.table_number for guest in here.values()),
        "absent": [guest for guest in everyone if not guest.here],
    }
    return render(request, "gatherings/plan.html", context)


def _act_on(gathering: Gathering, guest: Guest, values: Mapping[str, str]) -> str:
    """Returns the route to go on to."""
    match values.get("tool"):
        case "move":
            rounds.move(gathering, guest.pk, whole(values.get("table")), values.get("role", ""))
        case "sit_out":
            guests.sit_out(gathering, guest)
        case "count_in":
            guests.count_in(gathering, guest)
        case "remove":
            guests.remove(gathering, guest)
        case "give_back":
            guests.give_back(gathering, guest)
            return "gathering:organiser"
        case "someone_else":
            gathering.guests.filter(pk=guest.pk).update(namesake=None)
            return "gathering:organiser"
        case _:
            raise IllegalMove(NO_SUCH_TOOL)
    return "gathering:plan"


@in_lane(LONG_READS, "POST")
@get_or_post
@for_organiser
def one_guest(request: HttpRequest, gathering: Gathering, guest: int) -> HttpResponse:
    found, refusal = gathering.guests.filter(pk=guest).first(), ""
    if found is None:
        raise Http404(_("That guest is no longer here."))
    if request.method == "POST":
        count_post(request)
        try:
            return redirect(_act_on(gathering, found, request.POST.dict()), gathering.id)
        except IllegalMove as error:
            refusal = say(error)
    here = {each.pk: each for each in rounds.present(gathering)}
    tables = rounds.planned(gathering, list(here.values()))
    context = {
        "gathering": gathering,
        "guest": found,
        "tables": [[here[person] for person, _role in table.people] for table in tables],
        "roles": settings.roles_of(gathering),
        "refusal": refusal,
    }
    return render(request, "gatherings/one_guest.html", context, status=422 if refusal else 200)


@get_or_post
@for_organiser
def share(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    player = cookies.player_of(request) or 0
    if request.method == "POST":
        count_post(request)
        if "organiser" in request.POST:
            organisers.drop(gathering, player, whole(request.POST["organiser"]))
        else:
            organisers.replace_link(gathering)
        return redirect(request.path if gathering.organised_by(player) else "home")
    context = {
        "gathering": gathering,
        "invite": link(request, "gathering-organise", gathering.organiser_token),
        "everyone": gathering.organisers.order_by("pk"),
        "droppable": organisers.may_drop(gathering, player),
        "player": player,
    }
    return render(request, "gatherings/organisers.html", context)


@get_or_post
def organise(request: HttpRequest, token: str) -> HttpResponse:
    gathering, refusal = Gathering.objects.filter(organiser_token=token).first(), ""
    if gathering is None:
        raise Http404(organisers.USED)
    speak(gathering.language)
    if request.method == "POST":
        count(request, "joins")
        try:
            name = NAME.read(request.POST.get("name", ""))
            organisers.accept(gathering, token, cookies.ensure_player(request), name)
        except IllegalMove as error:
            refusal = say(error)
    if gathering.organised_by(cookies.player_of(request)):
        return redirect("gathering:organiser", gathering.id)
    context = {"gathering": gathering, "field": as_typed(request, NAME)[0], "refusal": refusal}
    return render(request, "gatherings/organise.html", context, status=422 if refusal else 200)
