"""The home page, and what spans a player's sessions."""

import logging
from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.db import DatabaseError
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.gatherings import players
from games.library import calls, search, sessions, story, titles
from games.models import NO_SEAT, GameSession, Seat
from games.oversight import expiring
from games.render import move_card
from games.render.fragments import game_template
from games.tables import sagas
from games.tables.table import Table
from games.views.common import game_or_404, wants_fragment
from games.views.story import results
from games.web import cookies
from games.web.lanes import LONG_READS, in_lane
from rules.messages import _
from rules.registry import GAMES

log = logging.getLogger("wayside")

PAGE = 12
SHOWS: dict[str, tuple[str, Callable[[sessions.Listed], bool]]] = {
    "waiting": (_("Waiting for me"), lambda listed: listed.my_move),
    "running": (_("Running"), lambda listed: listed.running),
    "finished": (_("Finished"), lambda listed: not listed.running),
}


def _listing(session: GameSession, player: int) -> dict[str, Any]:
    """One damaged session must not keep its players from their others."""
    try:
        return _sound_listing(session, player)
    except DatabaseError:
        raise
    except Exception:
        log.exception("session %s can't be listed", session.id)
        return {"damaged": session}


def _sound_listing(session: GameSession, player: int) -> dict[str, Any]:
    table = Table(session, list(session.seats.all()))
    mine = table.seats_of(player)
    seat = table.next_to_move(mine[0]) if mine else None  # or they only host
    url = reverse("seat:table", args=[session.id, seat.number if seat else NO_SEAT])
    unwritten = seat and session.ending and move_card.lead(table.offers(seat))
    chapter = table.ending_label_for(seat) or table.own_chapter(seat)
    return {
        "table": table,
        "url": url + "story/" * bool(session.ending),
        "due": table.due(seat) if seat else "",
        "last_words": url if unwritten else "",
        "cast": story.cast(table),
        "chapter": chapter or table.game.chapter(table.state),
    }


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request) or 0
    shown = everything = sessions.of(player)
    show, game = request.GET.get("show", ""), request.GET.get("game", "")
    if show in SHOWS:
        shown = list(filter(SHOWS[show][1], shown))
    if game in GAMES:
        shown = [listed for listed in shown if listed.game == game]
    page = Paginator(shown, PAGE).get_page(request.GET.get("page"))
    seats = Prefetch("seats", Seat.objects.order_by("number"))
    ids = [each for listed in page for each in (listed.id, listed.first) if each]
    loaded = GameSession.objects.prefetch_related(seats).in_bulk(ids)
    listings = [
        _listing(loaded[one.id], player)
        | {"saga": one.first in loaded and titles.of(loaded[one.first])}
        for one in page
        if one.id in loaded
    ]
    going_on = calls.of_sagas(player) if any(listed.saga for listed in everything) else ()
    context = {
        "games": GAMES.values(),
        "shows": {name: label for name, (label, _fits) in SHOWS.items()},
        "show": show,
        "game": game,
        "page": page,
        "listings": listings,
        "calls": [*going_on, *calls.of(player)] if everything else (),
        "gatherings": players.gatherings_of(player)
        if player and not wants_fragment(request)
        else (),
        "expiring": [(one, titles.of(one.session)) for one in expiring.of(player)],
        "waiting": sum(listed.my_move for listed in everything),
        "any": bool(page.paginator.count or show or game),
    }
    return render(
        request, "home/sessions.html" if wants_fragment(request) else "home/page.html", context
    )


@in_lane(LONG_READS)
@require_safe
def find(request: HttpRequest) -> HttpResponse:
    player = cookies.player_of(request) or 0
    held = Seat.objects.filter(player_id=player).select_related("session")
    seats = held.defer("session__state", "session__undo")
    places: list[search.Place] = [(s.session, s, s.url) for s in seats]
    if in_saga := {seat.session.saga: seat for seat in seats if seat.session.saga}:
        missed = sagas.missed_by(player).filter(saga__in=in_saga).defer("state", "undo")
        places += [(one, None, sagas.missed_url(in_saga[one.saga], one)) for one in missed]
    return render(request, "home/search.html", results(request, places))


@require_safe
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    game = game_or_404(slug)
    return render(request, game_template(game.folder, "rules"), {"game": game})
