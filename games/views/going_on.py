"""Going on with a saga. One form opens its next session, and then seats each player there."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from games.actions import companions, going_on, sequels
from games.alerts import carrying
from games.models import NO_SEAT, GameSession, Seat
from games.tables import sagas
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import say
from games.views.arriving import TITLE
from games.views.common import as_typed, changing, count, count_post
from games.views.sequels import ROLES, next_title
from games.web import cookies, one_time_keys
from rules import offers
from rules.messages import _
from rules.offers import Field
from rules.refusals import IllegalMove

__all__: list[str] = []

_ONLY_HOST = Field("only_host", _("I only host this time"), "check", required=False)


def _fields(table: Table, seat: Seat) -> tuple[Field, ...]:
    default = "" if table.untitled else next_title(table.session.title)
    title = replace(TITLE, default=default, examples=(), required=False)
    friends = {s.player_id for s in table.seats} - {None, seat.player_id}
    sitting_out = [_ONLY_HOST] if friends and seat.number != NO_SEAT else []
    return title, *([] if table.solo else [ROLES]), *sitting_out


def _open(request: HttpRequest, reader: Reader, seat: Seat) -> None:
    count(request, "new sessions")
    values = offers.read(_fields(reader.table, seat), request.POST.dict())
    title = values["title"] or next_title(reader.session.title)
    new = GameSession(id=one_time_keys.new_session_id(request), title=title)
    with changing(reader.session.id) as writer:
        if sagas.latest(writer.session) == writer.session.id:  # or someone else was quicker
            passed, playing = values.get("roles") == "passed", not values.get("only_host")
            going_on.open_next(writer, seat, new, passed_round=passed, playing=playing)
            carrying.keep_webhook(writer.session.id, new.id)
    reader.session.saga = writer.session.saga


def _post(request: HttpRequest, reader: Reader, seat: Seat) -> HttpResponse:
    session, sits_out = reader.session, "sit_out" in request.POST
    count_post(request, (session.id, seat.number))
    if sagas.latest(session) == session.id and not sits_out:
        _open(request, reader, seat)
    with changing(sagas.latest(session)) as writer:
        if sits_out:
            companions.sit_out(writer, seat.player_id)
            return redirect(request.path)
        if "only_host" in request.POST and (host := writer.table.seatless_host_for(seat.player_id)):
            return redirect(host.url)
        taken = going_on.take_seat(writer, seat, request.POST.get("instead", ""))
        carrying.keep_handle(seat, writer.table, taken)
    return redirect(taken.url)


@require_http_methods(["GET", "HEAD", "POST"])
def go_on(request: HttpRequest, session: str, number: int) -> HttpResponse:
    player = cookies.player_of(request)
    reader = Reader.admit(player, session, number)
    seat = reader.table.seat_or_host(player, number)
    refusal, instead = "", None
    if request.method == "POST":
        try:
            return _post(request, reader, seat)
        except IllegalMove as error:
            refusal = say(error)
            instead = error.role if isinstance(error, sequels.SeatTaken) else None
    latest = sagas.latest(reader.session)
    opening = latest == session
    place = sagas.places_of(player).filter(session=latest, session__ending="").first()
    context = {
        "reader": reader,
        "saga": reader.table.game.saga,
        "opening": opening,
        "closed": opening and sagas.why_not_open(reader.table, seat),
        "fields": as_typed(request, *_fields(reader.table, seat)),
        "place": place,
        "may_sit_out": place and not place.sits_out,
        "instead": instead,
        "refusal": refusal,
    }
    return render(request, "seating/go_on.html", context, status=422 if refusal else 200)
