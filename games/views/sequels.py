"""The page that opens the next table, and the button that accepts a seat there."""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from games.actions import sequels
from games.alerts import carrying
from games.models import GameSession, Seat
from games.tables import sagas
from games.tables.sequels import offered_to
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import say
from games.views.arriving import TITLE
from games.views.common import as_typed, changing, count, must_sit
from games.web import cookies, one_time_keys
from rules import offers
from rules.messages import _
from rules.offers import Choice, Field
from rules.refusals import IllegalMove
from rules.registry import GAMES

__all__ = ["again"]

ROLES = Field(
    "roles",
    _("And the roles?"),
    "choice",
    choices=(Choice("kept", _("Keep them")), Choice("passed", _("Pass them round"))),
    default="kept",
)


def next_title(title: str) -> str:
    """“Rain”, then “Rain (2)”, then “Rain (3)”."""
    numbered = re.fullmatch(r"(.+) \(([0-9]{1,3})\)", title)
    first, number = (numbered[1], int(numbered[2])) if numbered else (title, 1)
    suffix = f" ({number + 1})"
    return first[: TITLE.limit - len(suffix)] + suffix


def _fields(table: Table) -> tuple[Field, ...]:
    session = table.session
    games = tuple(Choice(game.slug, game.title) for game in GAMES.values())
    return (
        Field("game", _("Which game?"), "choice", choices=games, default=session.game),
        ROLES,
        replace(TITLE, default=next_title(table.title), examples=()),
    )


def _open(request: HttpRequest, table: Table, seat: Seat) -> None:
    count(request, "new sessions")
    session = table.session
    values = offers.read(_fields(table), request.POST.dict())
    new = GameSession(id=one_time_keys.new_session_id(request), title=values["title"])
    with changing(session.id) as writer:
        if not sequels.planned(writer.session):  # or someone else was quicker
            sequels.open_next(
                writer, seat, new, GAMES[values["game"]], passed_round=values["roles"] == "passed"
            )
            carrying.keep_webhook(session.id, new.id)


def _sit_down(request: HttpRequest, session: str, number: int) -> HttpResponse:
    reader = Reader.admit(cookies.player_of(request), session, number)
    seat = reader.table.seat_of(cookies.player_of(request), number)
    if "game" in request.POST:
        _open(request, reader.table, seat)
        reader.session.refresh_from_db(fields=["sequel"])
    if not (new := sequels.planned(reader.session)):
        return redirect(f"{seat.url}again/")
    with changing(new) as writer:
        taken = sequels.accept(writer, reader.table, seat, request.POST.get("instead", ""))
        carrying.keep_handle(seat, writer.table, taken)
    return redirect(taken.url)


@require_http_methods(["GET", "HEAD", "POST"])
def again(request: HttpRequest, session: str, number: int) -> HttpResponse:
    refusal, instead = "", None
    if request.method == "POST":
        try:
            return _sit_down(request, session, number)
        except IllegalMove as error:
            refusal = say(error)
            instead = error.role if isinstance(error, sequels.SeatTaken) else None
    must_sit(reader := Reader.admit(cookies.player_of(request), session, number))
    planned = sequels.planned(reader.session)
    may_go_on = reader.seat and not sagas.why_not_open(reader.table, reader.seat)
    context = {
        "reader": reader,
        "fields": as_typed(request, *_fields(reader.table)),
        "planned": planned,
        "going_on": reader.table.game.saga.button if may_go_on else "",
        "sequel": planned and reader.seat and offered_to(reader.table, reader.seat),
        "instead": instead,
        "refusal": refusal,
    }
    return render(request, "seating/again.html", context, status=422 if refusal else 200)
