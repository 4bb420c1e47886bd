"""What is posted from the table's page."""

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.actions import amending, naming, overseeing, play, redealing, spoken
from games.actions.transaction import Writer
from games.alerts import nudging
from games.attachments import recordings
from games.attachments.models import RECORDING
from games.heavy.in_sealed import Encoded
from games.models import Seat
from games.support.numbers import whole
from games.tables import refilling
from games.tables.visibility import Reader
from games.text import language
from games.views.common import (
    View,
    changing,
    count,
    count_post,
    must_sit,
    wants_fragment,
)
from games.views.errors import refuse
from games.views.table import drawn_page
from games.views.uploads import FileInput
from games.web import cookies, one_time_keys
from rules.refusals import IllegalMove

__all__: list[str] = []


def _onward(writer: Writer, seat: Seat) -> Seat:
    """Last words go round from the first seat, whoever made the move that ended the game."""
    ended = writer.session.ending and writer.changed("ending")
    return writer.table.next_to_move(writer.table.seats_of(seat.player_id)[0] if ended else seat)


def posting(
    act: Callable[..., None],
    *,
    goes_to_next_seat: bool = False,
    rewrites: bool = False,
    refills: bool = False,
    host_too: Callable[[Reader], bool] = lambda reader: False,
    upload: FileInput | None = None,
    back: Mapping[str, str] = {},
) -> View:
    """A view that calls `act(writer, seat, posted_values)` with the table locked.

    `goes_to_next_seat`: on one device, the page then turns to whichever seat has to move.
    `rewrites`: it changes old entries, and so counts against the lower rate for corrections.
    `refills`: a script can ask for the words of the move that was taken back.
    `host_too`: whether a host with no seat may do it.
    `upload`: a file may come with it, which `act` gets as `encoded`.
    `back`: the seat's other pages that have the form, by the name in its field "back".
    """

    @require_POST
    def view(request: HttpRequest, session: str, number: int, **more: Any) -> HttpResponse:
        count_post(request, (session, number))
        if rewrites:
            count(request, "corrections")
        key = one_time_keys.once(request, *(upload.digests(request) if upload else ()))
        try:
            if upload:
                more["encoded"] = upload.encoded(request, session, number, key)
            with changing(session, key) as writer:
                player = cookies.player_of(request)
                seat = writer.table.seat_or_host(player, number)
                if not host_too(reader := Reader(writer.table, seat)):
                    must_sit(reader)
                if writer.sent_before_by() is None:
                    act(writer, seat, request.POST.dict(), **more)
        except IllegalMove as error:
            if wants_fragment(request):
                refusal = refuse(request, language.say(error), 422)
                refusal["Wayside-Field"] = error.field
                return refusal
            reader = Reader.admit(cookies.player_of(request), session, number)
            return drawn_page(request, reader, language.say(error))
        passed_on = goes_to_next_seat and writer.session.one_device
        onward = _onward(writer, seat) if passed_on else seat
        if not wants_fragment(request):
            return redirect(onward.url + back.get(request.POST.get("back", ""), ""))
        headers = {"Wayside-Sequence": str(writer.session.sequence)}
        if onward is not seat:
            headers["HX-Redirect"] = onward.url
        if refills and request.headers.get("Accept") == "application/json":
            first = whole(request.POST.get("prompt"))
            return JsonResponse(refilling.amended(writer.table, seat, first), headers=headers)
        return HttpResponse(status=204 if onward is seat else 200, headers=headers)

    return view


def _move(writer: Writer, seat: Seat, values: play.Values, encoded: Encoded | None) -> None:
    """A button named "as" sends its form as another move: "call:j0s1"."""
    name, _, prompt = values.get("as", "").partition(":")
    values = {**values, "move": name, "prompt": prompt} if name else values
    if encoded:
        spoken.move(writer, seat, values, encoded)
    else:
        play.move(writer, seat, values)


move = posting(
    _move, goes_to_next_seat=True, upload=FileInput("recording", RECORDING, recordings.encode)
)
take_back = posting(play.take_back, goes_to_next_seat=True, refills=True)
say = posting(play.say)
name_the_book = posting(naming.rename, rewrites=True)
pause = posting(play.pause, host_too=attrgetter("is_host"))
nudge = posting(nudging.nudge)
add_boundary = posting(play.add_boundary)
correct = posting(amending.correct, rewrites=True)
deal_again = posting(redealing.deal_again, rewrites=True)
strike = posting(amending.strike, rewrites=True, host_too=attrgetter("oversees"))
answer_strike = posting(overseeing.answer_strike, host_too=attrgetter("oversees"))
choose_board = posting(overseeing.choose_board)
remove_recording = posting(spoken.remove_recording, rewrites=True)
consent = posting(
    spoken.consent, rewrites=True, back={"book": "story/#voice", "host": "host/#voice"}
)
