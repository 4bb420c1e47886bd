"""Who a browser is. Its cookie is random; a player is stored only once it does something."""

import hashlib
import secrets

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from games.actions.transaction import atomic
from games.alerts import enlisting
from games.attachments.models import Attachment
from games.gatherings import players
from games.live import broadcast
from games.models import Character, Companion, Device, Player, Seat, Sitting, Upload, new_token
from games.quotas.models import Bar, Charge
from games.storage import queries
from rules.messages import _

__all__ = [
    "COOKIE", "NOT_KEPT", "NotKept", "cookie", "digest", "ensure_player", "move_in", "player_of",
    "player_with", "replace_link", "sent", "set_cookie",
]  # fmt: skip

COOKIE = "wayside"
_FRESH = "wayside.fresh_cookie"
_COOKIE_DAYS = 400  # the most that browsers allow; each page renews it
NOT_KEPT = _(
    "This browser isn’t keeping Wayside’s cookie, so it would lose its seat at once. "
    "Allow cookies for this site, or open the link in your usual browser."
)


class NotKept(PermissionDenied):
    """A seat that such a browser took would be lost with its next page."""


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def sent(request: HttpRequest) -> str:
    """The cookie that came with the request, if any: never one that was made for it."""
    return "" if _FRESH in request.META else request.COOKIES.get(COOKIE, "")


def cookie(request: HttpRequest) -> str:
    if not request.COOKIES.get(COOKIE):
        request.META[_FRESH] = True
        request.COOKIES[COOKIE] = secrets.token_hex(32)
    return request.COOKIES[COOKIE]


def keep(response: HttpResponseBase, name: str, value: str, seconds: int) -> None:
    path, secure = f"{settings.BASE_PATH}/", settings.HTTPS
    response.set_cookie(
        name, value, seconds, path=path, secure=secure, httponly=True, samesite="Lax"
    )


def set_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    keep(response, COOKIE, cookie(request), _COOKIE_DAYS * 86400)


def player_with(cookie: str) -> int | None:
    return queries.player_of_device(digest(cookie))


def player_of(request: HttpRequest) -> int | None:
    return player_with(cookie(request))


def must_be_kept(request: HttpRequest) -> None:
    """The page that gave it the form's cookie gave it ours too."""
    if settings.CSRF_COOKIE_NAME in request.COOKIES and not sent(request):
        raise NotKept(NOT_KEPT)


def ensure_player(request: HttpRequest) -> int:
    must_be_kept(request)
    return ensure_player_with(cookie(request))


def ensure_player_with(cookie: str) -> int:
    if player := player_with(cookie):
        return player
    try:
        with atomic():
            return Device.objects.create(
                key=digest(cookie), player=Player.objects.create()
            ).player_id
    except IntegrityError:  # a double click
        return Device.objects.get(key=digest(cookie)).player_id


def _recheck_sockets(player: int) -> None:
    for session in (
        Seat.objects.filter(player_id=player).values_list("session_id", flat=True).distinct()
    ):
        broadcast.recheck(session)


def move_in(request: HttpRequest, player: Player) -> None:
    """Make this browser the player's, bringing along whatever it already held."""
    must_be_kept(request)
    before = player_of(request)
    if before == player.pk:
        return
    with atomic():
        if before:
            for model in (Seat, Sitting, Character, Companion, Upload, Attachment, Charge):
                model.objects.filter(player_id=before).update(player=player)
            Seat.objects.filter(former_id=before).update(former=player)
            if Bar.objects.filter(player_id=before).exists():
                Bar.objects.get_or_create(player=player)
            players.merge(before, player.pk)
            # Its other devices are not let in: they never held this player's link.
            Player.objects.filter(pk=before).delete()
        Device.objects.get_or_create(key=digest(cookie(request)), player=player)
        if before:
            _recheck_sockets(player.pk)
    if before:
        enlisting.listen_for(player.pk)


def replace_link(request: HttpRequest, player: int, *, sign_out_others: bool) -> None:
    with atomic():
        Player.objects.filter(pk=player).update(link=new_token())
        if sign_out_others:
            Device.objects.filter(player_id=player).exclude(key=digest(cookie(request))).delete()
            _recheck_sockets(player)
