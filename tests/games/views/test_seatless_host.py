"""A host who holds no seat."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.actions import deleting
from games.models import GameSession, Player
from tests.games.views.test_access import routes
from tests.support import actions
from tests.support.guests import Guest, hurry, refusal
from tests.support.sockets import Socket, on_a_loop


def hosted():
    host = Guest("Olga").create("desert-journey", "only-host")
    journeyer = actions.join(Guest("Maya"), host, "journeyer")
    guide = actions.join(Guest("Sam"), host, "guide")
    actions.move(journeyer, "sheet", name="Noor", city="finish the boat", desert="the empty chair")
    actions.move(journeyer, "open_scene", text="stood in the rain")
    return host, journeyer, guide


def test_an_empty_table_is_no_leftover_and_is_on_its_hosts_home_page():
    host = Guest("Olga").create("wanderers", "only-host")
    deleting.erase_leftovers(spare=timedelta(0))
    assert [link["data-invite"] for link in host.page().select("#invites[open] [data-invite]")] == [
        "any", "gm", "wanderer",
    ]  # fmt: skip
    assert host.page("/").select_one(f"#session-{host.session_id}")["href"] == host.url
    assert host.get(f"/s/{host.session_id}/")["Location"] == host.url
    assert "Olga" in Guest("Sam").page(host.invite("any")).select_one(".blurb").text
    assert host.post("delete/").status_code == 302
    assert not GameSession.objects.exists()
    assert not Player.objects.exists()


@pytest.mark.slow
def test_they_see_what_a_public_link_does_and_are_neither_awaited_nor_credited():
    host, journeyer, guide = hosted()
    journeyer.say("between us")
    guide.say("my secret plan", "notes")
    assert "stood in the rain" in host.text()
    for path in (
        "",
        "updates/?after=0",
        "older/?stream=talk",
        "story/?talk=on",
        "export.md?talk=on",
    ):
        assert host.get(path).status_code == 200
        assert "between us" not in host.text(path)
        assert "secret plan" not in host.text(path)
    assert not host.page("search/?q=between").select("mark")
    assert not host.page("/search/?q=Olga").select("mark")
    assert not host.page().select("[data-move], [data-due], [data-say]")
    hurry([journeyer, guide])
    assert host.page().select_one("[data-ending]")
    assert "Olga" not in journeyer.page("story/").main.text + journeyer.text("export.md")
    assert Guest("Maya").upload(journeyer.export()).status_code == 302


@pytest.mark.slow
def test_of_a_seats_addresses_they_have_the_public_ones_and_the_hosts():
    host, journeyer, _guide = hosted()
    public = {name.removeprefix("watch:") for name, _route in routes() if name.startswith("watch:")}
    parts = {"session": host.session_id, "number": 0, "sequence": journeyer.entry("rain")}
    opened = set()
    for name, route in routes():
        if name.startswith("seat:") and name != "seat:delete":
            path = re.sub(r"<\w+:(\w+)>", lambda found: str(parts.get(found[1], 1)), route)
            if {host.get(path).status_code, host.post(path).status_code} - {403, 405}:
                opened.add(name.removeprefix("seat:"))
    assert opened - public == {
        "alerts",
        "go-on",
        "host",
        "invite-code",
        "let-in",
        "missed-attachment",
        "missed-story",
        "pause",
        "wording",
    }


def test_only_their_own_browser_hosts():
    host, journeyer, _guide = hosted()
    for other in (journeyer, Guest("Stranger")):
        assert other.get(host.url).status_code == 403
        assert other.post(host.url + "host/", {"tool": "abandon"}).status_code == 403
    assert journeyer.host("abandon").status_code == 403


def test_they_have_the_hosts_tools():
    host, journeyer, guide = hosted()
    host.post("host/", {"tool": "rename", "title": "Rain"})
    host.post("alerts/", {"seconds": "120"})
    host.post("pause/", {"paused": "on"})
    session = host.session
    assert (session.title, session.time_limit, session.paused) == ("Rain", 120, True)
    assert host.page("wording/")
    assert host.page("alerts/")
    assert "stood in the rain" in host.share().text()

    phone = Guest("Sam")
    phone.post(host.invite("any") + "back/", {"seat": guide.number})
    assert host.page("/").select_one("[data-knocked]")
    host.send(host.page().select_one("form[data-let-in]"))
    assert phone.get(guide.url).status_code == 200

    assert host.host("pass_hosting", journeyer.number)["Location"] == "/"
    assert host.get().status_code == 403
    assert journeyer.invite("any")


def test_one_who_takes_a_seat_after_all_hosts_from_it():
    host = Guest("Olga").create("wanderers", "only-host")
    host.join(host.invite("any"))
    assert (host.number, host.session.host, host.session.seats.count()) == (1, 1, 1)


def test_a_player_can_take_over_only_after_a_fortnights_silence():
    host, journeyer, _guide = hosted()
    long_ago = timezone.now() - timedelta(days=15)
    GameSession.objects.update(created=long_ago)
    assert "Only the host" in refusal(journeyer.host("claim_hosting"))
    host.session.log.update(at=long_ago)
    journeyer.post("pause/", {"paused": "on"})
    assert journeyer.host("claim_hosting").status_code == 302


@pytest.mark.django_db(transaction=True)
@on_a_loop
def test_their_page_is_live():
    host, journeyer, guide = hosted()
    socket = Socket(host)
    journeyer.say("between us")
    actions.move(guide, "call")
    heard = "".join(socket.drain())
    assert 'data-frame="push"' in heard
    assert "between us" not in heard
