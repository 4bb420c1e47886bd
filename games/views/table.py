"""The table's page, and everything that is posted from it."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.db.models import Max, Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from games.actions import amending, naming, overseeing, play, redealing, spoken
from games.actions.transaction import Writer
from games.alerts import nudging
from games.attachments import recordings
from games.attachments.models import RECORDING
from games.heavy.in_sealed import Encoded
from games.live import broadcast, presence
from games.models import Seat
from games.render import frames, pictures, restores, upgrades
from games.render.regions import Regions
from games.support import assets
from games.support.base_path import socket_of
from games.support.numbers import whole
from games.tables import aloud, open_cards, openings, refilling
from games.tables.telling import tell
from games.tables.visibility import Reader
from games.text import language
from games.views.common import (
    View,
    changing,
    count,
    count_post,
    for_reader,
    must_sit,
    stamp,
    wants_fragment,
)
from games.views.errors import refuse, typed
from games.views.uploads import FileInput
from games.web import cookies, one_time_keys
from rules.messages import _
from rules.offers import Field
from rules.refusals import IllegalMove
from rules.words import Words

__all__ = [
    "POLLER_PRESENT_SECONDS", "add_boundary", "amend", "correct", "deal_again", "move", "nudge",
    "older", "page", "pause", "say", "strike", "take_back", "updates",
]  # fmt: skip

POLLER_PRESENT_SECONDS = 10


def _last_heard(reader: Reader) -> int:
    """Where a returning player left off, for a browser that doesn't know: their own last entry.

    A passage if they have told any, since one can talk without having read the story.
    """
    if reader.seat is None or not (reader.session.over_days or reader.session.alerting):
        return 0
    mine = reader.entries().filter(seat=reader.seat.number)
    last = mine.aggregate(told=Max("sequence", filter=Q(stream="story")), any=Max("sequence"))
    return last["told"] or last["any"] or 0


def _page(request: HttpRequest, reader: Reader, refusal: str = "") -> HttpResponse:
    fill = stamp(request, reader)
    streams = frames.PAGE if reader.hears_talk else ["story"]
    seen = restores.seen_now(reader)
    context = {
        "reader": reader,
        "regions": {
            name: fill(html) for name, html in Regions(reader.table).for_reader(reader).items()
        },
        "logs": {stream: fill(frames.latest(reader, stream)) for stream in streams},
        "due": reader.table.due(reader.seat) if reader.seat else "",
        "socket": f"{socket_of(reader.url)}?after={reader.session.sequence}&seen={seen}",
        "last_heard": _last_heard(reader),
        "heartbeat": settings.HEARTBEAT_SECONDS,
        "refusal": refusal,
        "typed": typed(request) if refusal else (),
    }
    return render(request, "table/page.html", context, status=422 if refusal else 200)


@for_reader
def page(request: HttpRequest, reader: Reader) -> HttpResponse:
    if reader.member is None and reader.session.ending:
        return redirect(reader.url + "story/")
    return _page(request, reader)


@for_reader
def updates(request: HttpRequest, reader: Reader) -> HttpResponse:
    """Catching up without the socket: after a gap, and every few seconds where sockets are blocked."""
    session = reader.session
    if (release := request.GET.get("release")) and release != assets.release():
        return HttpResponse(upgrades.reload_for(release, "", whole(request.GET.get("after"))))
    here: list[int] = []
    if reader.seat:
        seats = (seat.number for seat in reader.table.seats)
        tab = f"polling:{session.id}:{reader.seat.number}"
        tabs = {tab: reader.seat.number} if "polling" in request.GET else {}
        if tabs:
            presence.hide(tab, hidden="hidden" in request.GET)
        arrived, here = presence.mark(session.id, seats, tabs, POLLER_PRESENT_SECONDS)
        if arrived:
            broadcast.send_soon(session.id, {"type": "table.presence", "here": here})
    missed = restores.missed(reader, whole(request.GET.get("after")), request.GET.get("seen", ""))
    return HttpResponse(stamp(request, reader)(missed) + frames.beat(session.sequence, here))


@for_reader
def older(request: HttpRequest, reader: Reader) -> HttpResponse:
    stream = request.GET.get("stream", "story")
    if stream not in frames.PAGE:
        raise Http404
    html = stamp(request, reader)(frames.latest(reader, stream, whole(request.GET.get("before"))))
    return HttpResponse(html, headers={"Wayside-Sequence": reader.session.sequence})


_BARE: dict[str, Any] = {"hint": "", "examples": (), "questions": (), "compact": False}


def _box(field: Field, words: Words) -> tuple[Field, Words]:
    """How these words stand in the form that corrects them."""
    if words.unwritten:
        line = _("A line to remember it by")
        return replace(field, label=line, required=False), replace(words, text="")
    return openings.as_written(field, words.text), words


@for_reader
def amend(request: HttpRequest, reader: Reader, sequence: int) -> HttpResponse:
    if not reader.oversees:
        must_sit(reader)
    entry, event = amending.find_to_correct(reader, sequence)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"struck": refilling.struck(reader, sequence)})
    written = amending.amendable(event)
    # The question that a passage answered ("What else happens?") is not asked again.
    label = {"label": _("The words")} if [f.kind for f, _words in written] == ["prose"] else {}
    context = {
        "reader": reader,
        "entry": tell(reader.table.game, entry),
        "written": [_box(replace(field, **_BARE | label), words) for field, words in written],
        "wordless": aloud.wordless(event),
        "strikable": entry.attached or any(not words.unwritten for _field, words in written),
        "mine": reader.wrote(entry),
        "picture": stamp(request, reader)(pictures.of_passage(reader, entry)),
        "swappable": reader.seat and open_cards.can_be_swapped(reader.table, entry, event),
        "rewritable": reader.seat and open_cards.is_open(reader.table, entry, event),
        "layout": "table/dialog.html" if wants_fragment(request) else "page.html",
    }
    response = render(request, "table/amend.html", context)
    response["Wayside-Sequence"] = reader.session.sequence
    return response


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
) -> View:
    """A view that calls `act(writer, seat, posted_values)` with the table locked.

    `goes_to_next_seat`: on one device, the page then turns to whichever seat has to move.
    `rewrites`: it changes old entries, and so counts against the lower rate for corrections.
    `refills`: a script can ask for the words of the move that was taken back.
    `host_too`: whether a host with no seat may do it.
    `upload`: a file may come with it, which `act` gets as `encoded`.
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
            return _page(request, reader, language.say(error))
        passed_on = goes_to_next_seat and writer.session.one_device
        onward = _onward(writer, seat) if passed_on else seat
        if not wants_fragment(request):
            return redirect(onward.url)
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
consent = posting(spoken.consent, rewrites=True)
