"""Every route and socket, as everyone who might try it."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from games.actions import attaching
from games.heavy.in_sealed import Encoded
from games.models import Character, Player
from games.packs import shelf
from games.urls import socket_urlpatterns
from rules.cards import Card, Pack
from tests.support.guests import Guest, desert, wandering
from tests.support.sockets import Socket, on_a_loop

pytestmark = pytest.mark.django_db(transaction=True)

PACK = Pack("wanderers", "Mine", "", (Card("burden", ("Wet",)),))
READING = (
    "table updates older story replay shape search export-markdown export-html export-epub cover "
    "board backdrop own-cover export-audio attachment"
)
SEATED = (
    "export-json export-game-file move say take-back pause boundary amend correct strike "
    "choose-board anthology deal-again bring-character host alerts nudge again go-on title-chapter name "
    "picture remove-picture portrait give-cover remove-recording voice"
)
WHO_MAY = {
    "anyone": "subscription manifest service-worker app sample sample-replay sample-cover "
    "home search-all import rules create one-device solo packs characters devices cookie-check healthz "
    "privacy robots keep my-data forget-me",
    "whoever has the secret": "join knock move-in pack pack-file pack-workbook pack-sample copy-pack "
    + " ".join(f"watch:{name}" for name in READING.split()),
    "the table": "my-seat",
    "the owner": "forget-character delete-pack edit-pack edit-wording edit-cards edit-card",
    "the seat": " ".join(f"seat:{name}" for name in f"{READING} {SEATED}".split()),
    "the host": "seat:let-in seat:invite-code seat:wording seat:delete",
}
IN_A_GATHERING = {  # tried in tests/games/gatherings/test_access.py
    "anyone": "gathering-create gathering-code",
    "whoever has the secret": "gathering-join gathering-organise board",
    "its people": "gathering:page gathering:call gathering:anthology gathering:anthology-epub "
    "gathering:anthology-picture",
    "its organisers": "gathering:organiser gathering:poster gathering:plan gathering:guest "
    "gathering:organisers gathering:settings gathering:delete",
}
WHO_MAY["a gathering"] = " ".join(IN_A_GATHERING.values())
WHO_MAY["a gathering"] += " seat:answer-strike"  # tried in test_classes.py
WHO_MAY["in their own tests"] = "operator metrics report forgotten"  # oversight/ and own_data/
WHO_MAY["in their own tests"] += " seat:missed-story seat:missed-attachment"  # test_volumes.py
RULE = {name: who for who, names in WHO_MAY.items() for name in names.split()}


def routes(patterns=None, prefix="/", space=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(
                pattern.url_patterns, prefix + str(pattern.pattern), f"{pattern.namespace}:"
            )
        else:
            yield f"{space}{pattern.name}", prefix + str(pattern.pattern)


def test_no_route_is_unknown():
    assert {name for name, _ in routes()} == set(RULE)
    sockets = [str(pattern.pattern) for pattern in socket_urlpatterns]
    assert sockets == ["ws/s/<slug:session>/<small:number>/", "ws/watch/<slug:share>/", ""]


@pytest.mark.parametrize("start", [desert, pytest.param(wandering, marks=pytest.mark.slow)])
@on_a_loop
def test_every_route_as_everyone(start):
    *seated, removed = start(2 if start is desert else 3)
    host = seated[0]
    host.host("remove", removed.number)
    host.share()
    everyone = [*seated, removed, desert()[0], Guest("Stranger")]
    session = host.session
    invite = session.invites.filter(seat=None, revoked=False).get(role="any")
    upload = shelf.add(session.seats.get(number=host.number).player_id, PACK)
    secrets = {"join": invite.token, "knock": invite.token, "move-in": Player.objects.first().link}
    jpeg = Encoded(b"a picture", "image/jpeg")
    picture = attaching.keep(session.id, None, "portrait", jpeg, seat=removed.number)
    secrets |= dict.fromkeys(("seat:attachment", "watch:attachment"), picture.token)

    def address(name, route, seat, right=True):
        parts = {
            "session": session.id,
            "number": seat.number,
            "slug": "wanderers",
            "key": upload.token if right else "0" * 32,
            "sequence": 1,
            "extension": "jpg",
            "invite": invite.pk,
            "character": Character.objects.filter(seats__session=session).first().pk,
            "token": secrets.get(name) if right else "0" * 32,
            "share": session.share if right else "0" * 32,
        }
        return re.sub(r"<\w+:(\w+)>", lambda found: str(parts[found[1]]), route)

    def let_in(guest, path, post=True):
        codes = {guest.get(path).status_code, guest.post(path).status_code if post else 405} - {405}
        assert max(codes) < 500
        assert len({code in (403, 404) for code in codes}) == 1 or path.endswith("/host/"), path
        return min(codes) not in (403, 404) and not codes <= {403, 404}

    for name, route in routes():
        rule = RULE[name]
        if rule in ("a gathering", "in their own tests"):
            continue
        for guest in everyone:
            if rule == "anyone":
                assert guest.get(address(name, route, host)).status_code in (200, 405)
            elif rule == "whoever has the secret":
                assert let_in(guest, address(name, route, host), post=name == "copy-pack")
                assert not let_in(guest, address(name, route, host, right=False))
            elif rule == "the table":
                assert let_in(guest, address(name, route, host)) == (guest in seated)
            elif rule == "the owner":
                if guest not in seated:
                    assert not let_in(guest, address(name, route, host))
            else:
                for seat in (*seated, removed):
                    may = (
                        guest is seat
                        and seat is not removed
                        and (rule == "the seat" or seat is host)
                    )
                    path = address(name, route, seat)
                    assert let_in(guest, path, post=not (may and name == "seat:delete")) == may, (
                        name,
                        guest.name,
                    )

    before = host.session.sequence
    for guest in everyone:
        for seat in (*seated, removed):
            assert Socket(guest, seat.url).accepted == (guest is seat and seat is not removed)
        assert not Socket(guest, f"/watch/{'0' * 32}/").accepted
        assert not Socket(guest, "/elsewhere/").accepted
    for guest in seated[1:]:
        for tool in (
            "hand_over",
            "remove",
            "pass_hosting",
            "replace_invite",
            "stand_in",
            "abandon",
            "share",
            "unshare",
        ):
            assert guest.host(tool, 1).status_code == 403
    assert host.session.sequence == before


def test_headers_keep_secrets_in_and_scripts_out():
    host = desert()[0]
    for path in ("/", host.url, host.invite("voice"), host.share().url, "/nowhere/"):
        headers = host.get(path).headers
        assert headers["Referrer-Policy"] == "same-origin"
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "no-store" in headers["Cache-Control"]
    assert host.client.cookies["wayside"]["httponly"]
    assert host.client.post(host.url + "pause/", {"paused": "on"}).status_code == 403
