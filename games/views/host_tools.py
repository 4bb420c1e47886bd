"""The host's page."""

import io
import logging
from typing import IO, cast

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.actions import deleting, host_tools, naming, returning, stand_in_seats
from games.actions.transaction import atomic
from games.models import NO_SEAT, Seat
from games.render import fragments, knocks, solo
from games.render.invites import invite_links
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import say, speak
from games.views.common import NO_SUCH_TOOL, changing, count_post, for_reader, must_host, stamp
from games.web import cookies, one_time_keys, origins
from games.web.lanes import LONG_READS, in_lane
from rules.refusals import IllegalMove

log = logging.getLogger("wayside")


def _use_tool(request: HttpRequest, session: str, number: int) -> Seat | None:
    """Returns the seat that the player goes on from, unless they have left the table."""
    count_post(request, (session, number))
    player, tool = cookies.player_of(request), request.POST.get("tool", "")
    with changing(session, one_time_keys.once(request)) as writer:
        seat = writer.table.seat_or_host(player, number)
        if writer.sent_before_by() is not None:
            return seat
        if tool == "claim_hosting":
            host_tools.claim_hosting(writer, seat)
            return seat
        if not (tool in ("share", "unshare") and writer.table.may_share(seat)):
            must_host(Reader(writer.table, seat))
        if tool == "rename":
            naming.rename(writer, seat, request.POST.dict())
            return seat
        if tool not in host_tools.TOOLS:
            raise IllegalMove(NO_SUCH_TOOL)
        target = request.POST.get("target", "")
        host_tools.must_be_as_shown(writer.table, target, request.POST.get("holder", ""))
        host_tools.TOOLS[tool](writer, seat, target)
    if seat.number == NO_SEAT and writer.table.seatless_host is None:
        return None
    return writer.table.next_to_move(seat) if tool == "another_seat" else seat


@require_http_methods(["GET", "HEAD", "POST"])
def tools(request: HttpRequest, session: str, number: int) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            seat = _use_tool(request, session, number)
            if seat is None:
                return redirect("home")
            to_table = request.POST.get("back") == "table"
            return redirect(seat.url if to_table else request.path)
        except IllegalMove as error:
            refusal = say(error)
    reader = Reader.admit(cookies.player_of(request), session, number)
    table, fill = reader.table, stamp(request, reader)
    context: dict[str, object] = {
        "reader": reader,
        "seats": [(seat, table.roles[seat.role]) for seat in table.seats],
        **stand_in_seats.on_offer(table),
        "host": table.host,
        "silence": host_tools.HOST_SILENCE.days,
        "refusal": refusal,
    }
    assert reader.member is not None
    if table.may_share(reader.member) or (reader.is_host and table.session.share):
        context["may_share"] = True
        context["share"] = table.session.share and fill.origin + Reader(table, None).url
    if reader.is_host:
        links = {} if table.session.ending else invite_links(table)
        context["invites"] = fill(fragments.render("table/invite_list.html", **links, tools=True))
        context["solo"] = fill(solo.region(table))
        context["knocks"] = fill(knocks.region(reader))
        context["names"] = naming.fields(table, reader.member, request.POST.dict())
        context["ways_in"] = returning.ways_in(table, fill.origin)
    else:
        context["host_has_gone"] = host_tools.host_has_gone(table)
    return render(request, "host/page.html", context, status=422 if refusal else 200)


@for_reader
def invite_code(request: HttpRequest, reader: Reader, invite: int) -> HttpResponse:
    must_host(reader)
    found = reader.session.invites.filter(pk=invite).first()
    if found is None:
        raise Http404
    picture = io.BytesIO()
    code = segno.make(
        origins.origin_of(request) + reverse("join", args=[found.token]), error="m", micro=False
    )
    code.save(cast(IO[str], picture), kind="svg", light="#fff", border=3, scale=4)
    return HttpResponse(picture.getvalue(), "image/svg+xml")


@in_lane(LONG_READS, "POST")
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, session: str, number: int) -> HttpResponse:
    player = cookies.player_of(request)
    if request.method != "POST":
        must_host(reader := Reader.admit(player, session, number))
        return render(request, "host/delete.html", {"reader": reader})
    with atomic():
        try:
            table = Table.load(session, lock=True)
        except Http404:  # the same press, twice
            return redirect("home")
        speak(table.session.locale)
        must_host(Reader(table, table.seat_or_host(player, number)))
        deleting.close(table)
    deleting.erase(session)
    log.info("session %s deleted", session)
    return redirect("home")
