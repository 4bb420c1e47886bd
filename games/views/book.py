"""The book of a session: its page, its files, its cover and its chapters' titles."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from games.actions import titling
from games.attachments import shown
from games.heavy.once import once
from games.library import sagas, search
from games.library.book import composing, covers, files, finding, pictures
from games.library.book.volumes import Plan, compose, pages
from games.support.numbers import whole
from games.tables.events import CHAPTER_TITLE
from games.tables.visibility import Reader
from games.text.language import say
from games.views import long_reads, volumes
from games.views.common import changing, count, count_post, for_reader, stamp
from games.views.errors import typed
from games.web import cookies, one_time_keys, origins
from games.web.lanes import LONG_READS, in_lane
from rules.refusals import IllegalMove

__all__ = ["choices", "cover", "export_epub", "export_html", "read", "title"]


def _query(*, talk: bool, ornaments: bool) -> str:
    chosen = [("talk", "on")] * talk + [("dice", "off")] * (not ornaments)
    return f"?{urlencode(chosen)}" if chosen else ""


def choices(request: HttpRequest) -> dict[str, Any]:
    """What the reader has asked to see, and the queries that keep or change that."""
    return _choices(
        talk=request.GET.get("talk") == "on", ornaments=request.GET.get("dice") != "off"
    )


def _choices(*, talk: bool, ornaments: bool) -> dict[str, Any]:
    return {
        "talk": talk,
        "ornaments": ornaments,
        "query": _query(talk=talk, ornaments=ornaments),
        "other_talk": _query(talk=not talk, ornaments=ornaments),
        "other_ornaments": _query(talk=talk, ornaments=not ornaments),
    }


def _live(reader: Reader, talk: bool, ornaments: bool) -> dict[str, Any]:
    return {
        **_choices(talk=talk, ornaments=ornaments),
        "reader": reader,
        "here": f"{reader.url}story/",
        "live": True,
        "title_field": CHAPTER_TITLE,
    }


def _invitation(reader: Reader) -> str:
    return "" if reader.member else reverse("create", args=[reader.session.game])


def _draw_book(reader: Reader, talk: bool, ornaments: bool, at: int, sought: str) -> str:
    book = composing.of(reader, talk=talk, ornaments=ornaments)
    finding.mark(book, at, sought)
    context = files.pages(book, _invitation(reader)) | _live(reader, talk, ornaments)
    return render_to_string("story/book.html", context)


def _draw_saga(plan: Plan, missed: int, talk: bool, ornaments: bool, at: int, sought: str) -> str:
    volume = compose(plan, talk=talk, ornaments=ornaments)
    here = next(part for part in volume.parts if part.book.table.session.id == plan.opened_at)
    found_in = next((part for part in volume.parts if part.source.number == missed), here)
    finding.mark(found_in.book, at, sought)
    reader = here.source.reader
    live = _live(reader, talk, ornaments)
    context = pages(volume, _invitation(reader), live) | live | {"game": reader.table.game}
    return render_to_string("story/book.html", context)


def _asked_for(request: HttpRequest) -> tuple[bool, bool, int, str]:
    """With the entry that a search has led to, and the words to mark in it."""
    chosen, at = choices(request), whole(request.GET.get("at"))
    sought = request.GET.get("q", "")[: search.LONGEST_QUERY] if at else ""
    return chosen["talk"], chosen["ornaments"], at, sought


def _page(
    request: HttpRequest, reader: Reader, saga: Plan | None, refusal: str = "", missed: int = 0
) -> HttpResponse:
    share = reader.session.share if reader.is_host or not reader.seat else None
    if saga:
        drawn = long_reads.fragment(saga, _draw_saga, missed, *_asked_for(request))
    else:
        drawn = long_reads.fragment(reader, _draw_book, *_asked_for(request))
    context = {
        **choices(request),
        "reader": reader,
        "drawn": stamp(request, reader)(drawn) if reader.seat else drawn,
        "share": share and origins.origin_of(request) + reverse("watch:table", args=[share]),
        "saga": saga,
        "refusal": refusal,
        "typed": typed(request) if refusal else (),
    }
    return render(request, "story/read.html", context, status=422 if refusal else 200)


@in_lane(LONG_READS)
@for_reader
def read(request: HttpRequest, reader: Reader) -> HttpResponse:
    count(request, "long reads")
    saga = sagas.plan(reader)
    if reader.member:
        return _page(request, reader, saga)
    # A link's page has no form, so all who open it at one address can share the whole of it.
    key = ((saga or reader).version, request.scheme, request.get_host(), _asked_for(request))
    page = once(key, lambda: long_reads.zipped(_page(request, reader, saga).content))
    return long_reads.respond(request, page, long_reads.HTML)


@in_lane(LONG_READS)
@for_reader
def read_missed(request: HttpRequest, reader: Reader, episode: int) -> HttpResponse:
    """The same volume, for a search that has led to a session which this player missed."""
    count(request, "long reads")
    missed = sagas.missed(reader, episode).session.episode
    return _page(request, reader, sagas.plan(reader), missed=missed)


@in_lane(LONG_READS)  # a refusal comes with the whole book
@require_POST
def title(request: HttpRequest, session: str, number: int, sequence: int) -> HttpResponse:
    count_post(request, (session, number))
    player = cookies.player_of(request)
    try:
        with changing(session, one_time_keys.once(request)) as writer:
            seat = writer.table.seat_of(player, number)
            if writer.sent_before_by() is None:
                titling.title(writer, seat, sequence, request.POST.get("text", ""))
    except IllegalMove as error:
        count(request, "long reads")
        reader = Reader.admit(player, session, number)
        return _page(request, reader, sagas.plan(reader), say(error))
    return redirect(f"{seat.url}story/{choices(request)['query']}#e{sequence}")


def _play(request: HttpRequest, reader: Reader) -> str:
    """A file travels, so it names this server only by an address that others could open."""
    origin = origins.origin_of(request)
    return (
        "" if origins.is_local(origin) else origin + reverse("create", args=[reader.session.game])
    )


def _draw_html(reader: Reader, talk: bool, ornaments: bool, play: str) -> str:
    return files.to_html(composing.of(reader, talk=talk, ornaments=ornaments), play)


def _draw_epub(reader: Reader, talk: bool, ornaments: bool, play: str) -> bytes:
    return files.to_epub(composing.of(reader, talk=talk, ornaments=ornaments), play)


def _draw_cover(reader: Reader) -> bytes:
    return covers.png(covers.drawing(composing.of(reader)))


def _draw_preview(reader: Reader, token: str, kind: str) -> bytes:
    return pictures.preview(token, kind)


def _preview(request: HttpRequest, reader: Reader, kind: str) -> HttpResponse:
    if (own := shown.cover(reader.session)) is None:  # removed, since a chat app read the link
        return redirect(f"{reader.url}cover.png")
    count(request, "long reads")
    return long_reads.file(request, reader, f"image/{kind}", "", _draw_preview, own.token, kind)


def _download(
    request: HttpRequest, reader: Reader, kind: str, extension: str, draw: long_reads.Draw
) -> HttpResponse:
    count(request, "long reads")
    chosen, play = choices(request), _play(request, reader)
    if saga := sagas.plan(reader):
        return volumes.download(
            request, saga, extension, talk=chosen["talk"], ornaments=chosen["ornaments"], play=play
        )
    return long_reads.file(
        request, reader, kind, extension, draw, chosen["talk"], chosen["ornaments"], play
    )


@in_lane(LONG_READS)
@for_reader
def export_html(request: HttpRequest, reader: Reader) -> HttpResponse:
    return _download(request, reader, long_reads.HTML, "html", _draw_html)


@in_lane(LONG_READS)
@for_reader
def export_epub(request: HttpRequest, reader: Reader) -> HttpResponse:
    return _download(request, reader, "application/epub+zip", "epub", _draw_epub)


@in_lane(LONG_READS)
@for_reader
def cover(request: HttpRequest, reader: Reader) -> HttpResponse:
    if shown.cover(reader.session):
        return _preview(request, reader, "png")
    if reader.table.game.binding is None:
        raise Http404
    count(request, "long reads")
    if saga := sagas.plan(reader):
        return volumes.cover(request, saga)
    return long_reads.file(request, reader, "image/png", "", _draw_cover)


@in_lane(LONG_READS)
@for_reader
def own_cover(request: HttpRequest, reader: Reader) -> HttpResponse:
    """For chat apps, some of which pass over a photo that is as large as a PNG makes it."""
    return _preview(request, reader, "jpeg")


@in_lane(LONG_READS)
@for_reader
def backdrop(request: HttpRequest, reader: Reader) -> HttpResponse:
    """The cover for an ending. A whole table asks at once, and none should wait for a child."""
    if reader.table.game.binding is None:
        raise Http404
    session = reader.session
    key = ("backdrop", session.id, session.sequence, session.updated)
    drawn = once(key, lambda: covers.backdrop(reader.table).encode())
    return long_reads.respond(request, drawn, "image/svg+xml")
