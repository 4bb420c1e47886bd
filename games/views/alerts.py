"""Playing apart: a seat's page for alerts and pace, the host's webhook, and a browser's subscription."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from msgspec.structs import replace

from games import pace
from games.actions.transaction import Writer
from games.alerts import enlisting, preferences, sending, web_push
from games.alerts.models import Webhook
from games.support.numbers import whole
from games.tables.visibility import Reader
from games.text.language import say
from games.views.common import (
    as_typed,
    changing,
    count,
    count_post,
    must_host,
    must_sit,
    wants_fragment,
)
from games.views.errors import refuse
from games.web import cookies, origins
from rules.messages import _
from rules.refusals import IllegalMove


def _page(request: HttpRequest, reader: Reader, refusal: str = "") -> HttpResponse:
    assert reader.member is not None
    webhook = Webhook.objects.filter(session=reader.session).first()
    preference = preferences.of(reader.member)
    standing = pace.standing_choices(reader.table, reader.seat) if reader.seat else ()
    if "standing" in request.POST:
        standing = as_typed(request, *(replace(field, default="") for field in standing))
    context = {
        "reader": reader,
        "preference": preference,
        "handle": request.POST.get("handle", preference.handle),
        "has_chat": webhook is not None,
        "chat_works": webhook is not None and webhook.works,
        "has_push": preferences.subscriptions([reader.member]).exists(),
        "standing": standing,
        "refusal": refusal,
        "saved": "saved" in request.GET,
    }
    if reader.table.game.pace and not reader.session.ending:
        limit = reader.session.time_limit
        limits = [(each, pace.limit_label(each)) for each in sorted({*pace.LIMITS, limit})]
        picked = whole(request.POST.get("seconds"), limit)
        context |= {"limits": limits, "limit": pace.limit_label(limit), "picked": picked}
    if reader.is_host:
        testing = webhook and sending.test_is_waiting(reader.session.id)
        context |= {"webhook": webhook, "testing": testing, "url": request.POST.get("url", "")}
    fragment = "alerts/promise.html" if "promise" in request.GET else "alerts/chat_status.html"
    template = fragment if wants_fragment(request) else "alerts/page.html"
    return render(request, template, context, status=422 if refusal else 200)


def _save(request: HttpRequest, writer: Writer, reader: Reader) -> None:
    table, seat, posted = writer.table, reader.member, request.POST
    assert seat is not None
    if {"seconds", "url", "test", "remove"} & set(posted):
        must_host(reader)
    if {"silenced", "handle", "standing"} & set(posted):
        must_sit(reader)
    if "silenced" in posted:
        preferences.silence(table, seat, silenced=posted["silenced"] == "on")
    if "handle" in posted:
        preferences.set_handle(table, seat, posted["handle"])
    if "standing" in posted:
        pace.stand(writer, seat, posted.dict())
    if "seconds" in posted:
        pace.set_limit(writer, seat, posted.dict())
    if "remove" in posted:
        enlisting.remove_webhook(table)
    if posted.get("url"):
        enlisting.set_webhook(table, posted["url"], origins.origin_of(request))
        writer.touch()  # open pages now offer a nudge
    if "test" in posted:
        count(request, "chat tests")
        enlisting.send_test(table)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, session: str, number: int) -> HttpResponse:
    player = cookies.player_of(request)
    if request.method != "POST":
        return _page(request, Reader.admit(player, session, number))
    count_post(request, (session, number))
    try:
        with changing(session) as writer:
            _save(request, writer, Reader(writer.table, writer.table.seat_or_host(player, number)))
    except IllegalMove as error:
        return _page(request, Reader.admit(player, session, number), say(error))
    about_chat = request.POST.get("url") or "test" in request.POST
    return redirect(request.path + ("#chat" if about_chat else "?saved"))


@require_http_methods(["GET", "HEAD", "POST"])
def subscription(request: HttpRequest) -> HttpResponse:
    """Scripts ask for the key, then post the browser's subscription, or no `endpoint` to end it."""
    if request.method != "POST":
        return JsonResponse({"key": web_push.public_key(), "token": get_token(request)})
    count_post(request)
    player, device = cookies.player_of(request), cookies.digest(cookies.cookie(request))
    given = [request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth")]
    try:
        if player is None:
            raise IllegalMove(_("Take a seat at a table first."))
        if given[0]:
            enlisting.subscribe(device, player, *given)
        else:
            enlisting.unsubscribe(device)
    except IllegalMove as error:
        return refuse(request, say(error), 422)
    return HttpResponse(status=204)
