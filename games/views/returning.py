"""“I was already here”: asking for a seat back, and waiting for the host."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from games.actions import returning
from games.alerts import turns
from games.models import Invite
from games.support.numbers import whole
from games.tables.knocks import knocks_at
from games.tables.table import Table
from games.text.language import say, speak
from games.views.common import changing, count, count_post, wants_fragment
from games.views.errors import refuse
from games.web import cookies, one_time_keys
from rules.messages import _
from rules.refusals import IllegalMove
from rules.words import UNSTORABLE

NOT_LET_IN = _("You weren’t let in. Talk to the host, and then ask again.")


def _still_serves(request: HttpRequest, invite: Invite) -> bool:
    """A revoked link takes no new request, but one that was made by it gets its answer."""
    player = cookies.player_of(request)
    if request.method == "POST" or player is None:
        return False
    waits = invite.knocks.filter(player_id=player).exists()
    return waits or invite.session.seats.filter(player_id=player).exists()


@require_http_methods(["GET", "HEAD", "POST"])
def knock(request: HttpRequest, token: str) -> HttpResponse:
    invite = None if UNSTORABLE.search(token) else Invite.objects.filter(token=token).first()
    if invite is None or (invite.revoked and not _still_serves(request, invite)):
        if wants_fragment(request):
            return HttpResponseClientRedirect(request.path)
        raise Http404(_("This link was mistyped or has been revoked. Ask for a new one."))
    refusal = ""
    if request.method == "POST":
        count(request, "joins")
        asker, number = cookies.ensure_player(request), request.POST.get("seat", "")
        try:
            with changing(invite.session_id) as writer:
                first = not knocks_at(writer.table)
                returning.knock(writer, invite, asker, number)
                if first:  # once for all who wait, so that asking again rings nobody
                    turns.tell_of_knock(writer.table)
            return redirect(f"{request.path}?seat={number}")
        except IllegalMove as error:
            refusal = say(error)
    table, player = Table.load(invite.session_id), cookies.player_of(request)
    speak(table.session.locale)
    waiting = next((k for k in knocks_at(table) if k.player_id == player), None)
    asked = whole(request.GET.get("seat"))
    if waiting is None and asked:
        table = Table.load(invite.session_id)  # the answer may have come between those two reads
        won = next((seat.url for seat in table.seats_of(player) if seat.number == asked), "")
        if wants_fragment(request):
            return HttpResponseClientRedirect(won or request.get_full_path())
        if won:
            return redirect(won)
        refusal = say(NOT_LET_IN)
    elif wants_fragment(request):
        return HttpResponse(status=204)
    context = {
        "table": table,
        "invite": invite,
        "host": table.host,
        "seats": returning.seats_to_ask_for(table, invite, player),
        "waiting": waiting,
        "wanted": waiting and next(s for s in table.seats if s.pk == waiting.seat_id),
        "refusal": refusal,
    }
    refused = refusal and request.method == "POST"
    return render(request, "returning/page.html", context, status=422 if refused else 200)


@require_POST
def answer(request: HttpRequest, session: str, number: int) -> HttpResponse:
    count_post(request, (session, number))
    player = cookies.player_of(request)
    try:
        with changing(session, one_time_keys.once(request)) as writer:
            seat = writer.table.seat_or_host(player, number)
            if writer.sent_before_by() is None:
                returning.answer(writer, seat, request.POST.dict())
    except IllegalMove as error:
        return refuse(request, say(error), 422)
    if wants_fragment(request):
        return HttpResponse(status=204, headers={"Wayside-Sequence": writer.session.sequence})
    return redirect(seat.url)
