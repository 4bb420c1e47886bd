"""The form that opens a gathering, and the one that changes it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from games.gatherings import settings
from games.gatherings.models import Gathering
from games.packs import shelf
from games.text.language import current, say, speaking
from games.views.common import as_typed, count, count_post
from games.views.gatherings.access import for_organiser
from games.web import cookies, languages, one_time_keys
from rules import offers
from rules.messages import _
from rules.offers import Choice, Field
from rules.refusals import IllegalMove
from rules.registry import GAMES

__all__: list[str] = []

TITLE = Field("title", _("Name this gathering"), "name", required=False)
ABOUT = Field("about", _("When and where"), required=False, hint=_("Guests see this on its page."))
KIND = Field(
    "kind",
    _("Who is it for?"),
    "choice",
    default="club",
    choices=(
        Choice(
            "club",
            _("A club or a convention"),
            hints=(_("You see each story as a public link would show it."),),
        ),
        Choice(
            "class",
            _("A class"),
            hints=(
                _(
                    "You can read everything that is typed. It starts with a gentle pack, "
                    "and without recordings, pictures or pupils’ public links."
                ),
            ),
        ),
    ),
)
SIZE = Field(
    "table_size",
    _("People at a table"),
    "choice",
    default="4",
    choices=tuple(Choice(str(size), str(size)) for size in range(2, 9)),
)
SWITCHES = (
    Field("recordings", _("Players can record their voices"), "check", required=False),
    Field("pictures", _("Players can add pictures"), "check", required=False),
    Field(
        "public_links",
        _("Players can make a public link"),
        "check",
        required=False,
        hint=_("Turning this off revokes the links that exist."),
    ),
)


def _game_field() -> Field:
    choices = (Choice(game.slug, game.title, hints=(game.length,)) for game in GAMES.values())
    return replace(offers.pick("game", _("The game"), choices), default=next(iter(GAMES)))


def _read(request: HttpRequest) -> dict[str, Any]:
    chosen: dict[str, Any] = offers.read((TITLE, ABOUT, _game_field(), SIZE), request.POST.dict())
    language = languages.for_new_table(request)
    with speaking(language):
        title = chosen["title"] or say(_("Story night"))
    return chosen | {
        "title": title,
        "table_size": int(chosen["table_size"]),
        "language": language,
        "pack": request.POST.get("pack", ""),
    }


def _shown(request: HttpRequest, fields: tuple[Field, ...], size: str, pack: str) -> dict[str, Any]:
    player, pack = cookies.player_of(request), request.POST.get("pack", pack)
    return {
        "fields": as_typed(request, *fields),
        "size": as_typed(request, replace(SIZE, default=size))[0],
        "shelves": [(game, shelf.labels(game, current(), player, pack)) for game in GAMES.values()],
        "pack": pack,
    }


@require_http_methods(["GET", "HEAD", "POST"])
def create(request: HttpRequest) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        count(request, "new sessions")
        try:
            gathering = Gathering(
                id=one_time_keys.new_session_id(request),
                is_class=KIND.read(request.POST.get("kind", "")) == "class",
                **_read(request),
            )
            settings.open_gathering(gathering, cookies.ensure_player(request))
            return redirect("gathering:organiser", gathering.id)
        except IllegalMove as error:
            refusal = say(error)
    context = _shown(request, (TITLE, _game_field(), KIND, ABOUT), SIZE.default, "")
    return render(
        request,
        "gatherings/create.html",
        context | {"refusal": refusal},
        status=422 if refusal else 200,
    )


@require_http_methods(["GET", "HEAD", "POST"])
@for_organiser
def change(request: HttpRequest, gathering: Gathering) -> HttpResponse:
    refusal, posted = "", request.method == "POST"
    if posted:
        count_post(request)
        try:
            switches = {field.name: field.name in request.POST for field in SWITCHES}
            settings.change(gathering, _read(request) | switches)
            return redirect("gathering:organiser", gathering.id)
        except IllegalMove as error:
            refusal = say(error)
            gathering.refresh_from_db()
    fields = tuple(
        replace(field, default=getattr(gathering, field.name))
        for field in (TITLE, ABOUT, _game_field())
    )
    context = _shown(request, fields, str(gathering.table_size), gathering.pack) | {
        "gathering": gathering,
        "switches": [
            replace(
                f, default="on" * (f.name in request.POST if posted else getattr(gathering, f.name))
            )
            for f in SWITCHES
        ],
        "refusal": refusal,
    }
    return render(request, "gatherings/settings.html", context, status=422 if refusal else 200)
