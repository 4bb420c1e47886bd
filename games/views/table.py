"""The table's page, and the parts of it that a browser asks for later."""

from typing import Any

from django.conf import settings
from django.db.models import Max, Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from msgspec.structs import replace

from games.actions import amending
from games.live import broadcast, presence
from games.render import frames, pictures, restores, upgrades
from games.render.regions import Regions
from games.support import assets
from games.support.base_path import socket_of
from games.support.numbers import whole
from games.tables import aloud, open_cards, openings, refilling
from games.tables.telling import tell
from games.tables.visibility import Reader
from games.views.common import (
    for_reader,
    must_sit,
    stamp,
    wants_fragment,
)
from games.views.errors import typed
from rules.messages import _
from rules.offers import Field
from rules.words import Words

__all__ = ["POLLER_PRESENT_SECONDS", "amend", "older", "page", "updates"]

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


def drawn_page(request: HttpRequest, reader: Reader, refusal: str = "") -> HttpResponse:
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
    return drawn_page(request, reader)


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
