"""One press, and a table with stand-ins in every other seat."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from games.actions import seating
from games.models import GameSession, Seat
from games.packs import built_in, shelf
from games.tables.settings import Settings
from games.text.language import current, say, speak
from games.views.common import count, game_or_404
from games.views.errors import refuse
from games.web import cookies, one_time_keys
from rules import offers
from rules.cards import Pack
from rules.core import Game
from rules.messages import _
from rules.refusals import IllegalMove


def _next_pack(game: Game[Any], player: int) -> Pack:
    """Each of Wayside's packs in turn, so that the next evening is not the last one again."""
    grim = game.cards.grim if game.cards else ()
    english, offered = (
        [pack for key, pack in built_in.packs(game, code).items() if key not in grim]
        for code in ("en", current())
    )
    packs = [pack for pack in offered if pack not in english] or english  # only those translated
    played = GameSession.objects.filter(game=game.slug, seats__player_id=player)
    return packs[played.values("pk").distinct().count() % len(packs)]


def _settings(request: HttpRequest, game: Game[Any]) -> Settings:
    """Those of the table from which this player plays again, if they do."""
    after = request.POST.get("after", "")
    mine = GameSession.objects.filter(
        game=game.slug, seats__player_id=cookies.player_of(request) or 0
    )
    last = mine.filter(id=after).first() if after.isalnum() else None
    return Settings.of(last) if last else Settings({}, current())


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    if game.stand_ins is None:
        raise Http404(_("This game has no stand-ins to play with."))
    count(request, "new sessions")
    settings = _settings(request, game)
    speak(settings.locale)
    try:
        pack = shelf.for_table(game, request.POST.get("pack", ""), current())
    except IllegalMove as error:
        return refuse(request, say(error), 422)
    solo, player = game.stand_ins.solo, cookies.ensure_player(request)
    pack = pack or _next_pack(game, player)
    manners = [manner for name in solo.manners if (manner := game.stand_ins.manner(name))]
    asked = game.stand_ins.manner(request.POST.get("manner", ""))
    if asked and asked.role == manners[0].role:
        manners[0] = asked
    chosen = {name: settings.options[name] for name in solo.choices if name in settings.options}
    session = GameSession(
        id=one_time_keys.new_session_id(request),
        title=pack.name,
        **replace(settings, options=offers.read(game.options, dict(solo.options) | chosen)).columns,
        one_device=True,
    )
    many = len(solo.roles) > 1
    labels = {role.name: role.label for role in game.roles(session.options)}
    sitters = [
        (role, say(_("{role} {number}", role=labels[role], number=number) if many else _("Player")))
        for number, role in enumerate(solo.roles, 1)
    ]
    table = seating.open_table(session, game, player, sitters, pack=pack, stand_ins=manners)
    host: Seat = table.seats[table.session.host - 1]
    return redirect(host.url)
