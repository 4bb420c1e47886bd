import pytest
from django.db import IntegrityError, transaction

from games.models import Device, GameSession, LogEntry, Seat
from tests.support.guests import Guest, desert, play, refusal, soup


@pytest.mark.parametrize(
    ("game", "role", "invited"),
    [
        ("desert-journey", "journeyer", ["guide", "voice"]),
        ("desert-journey", "guide", ["journeyer", "voice"]),
        ("desert-journey", "voice", ["journeyer", "guide", "voice"]),
        ("wanderers", "gm", ["wanderer"]),
        ("wanderers", "wanderer", ["gm", "wanderer"]),
    ],
)
def test_the_host_takes_any_role_and_gets_the_other_links(game, role, invited):
    host = Guest("Maya").create(game, role)
    page = host.page()
    assert page.main["data-role"] == role
    assert [link["data-invite"] for link in page.select("[data-invite]")] == ["any", *invited]
    assert b"<svg" in host.get(page.select_one("img.qr")["src"]).content
    assert Guest("Sam").join(host.invite(invited[0])).page().select("[data-invite]") == []


def test_opening_a_link_changes_nothing():
    link = Guest("Maya").create("desert-journey", "journeyer").invite("guide")
    before = Device.objects.count(), LogEntry.objects.count()
    form = Guest("Preview").page(link).select_one("form[data-join]")
    assert [field["name"] for field in form.select("input:not([type=hidden])")] == ["name"]
    assert (Device.objects.count(), LogEntry.objects.count()) == before


def test_full_revoked_and_mistyped_links_say_what_to_do():
    host, late = Guest("Maya").create("desert-journey", "journeyer"), Guest("Late")
    guide_link, voice_link = host.invite("guide"), host.invite("voice")
    form = late.page(guide_link).select_one("form[data-join]")
    Guest("Sam").join(guide_link)
    host.host("replace_invite", host.session.invites.get(role="voice").pk)
    for response, words in (
        (late.get(guide_link), "already taken"),
        (late.send(form), "already taken"),
        (late.get(voice_link), "revoked"),
        (late.get(voice_link[:-3] + "/"), "mistyped"),
    ):
        assert words in refusal(response)
        assert "host" in refusal(response)
    assert late.join(host.invite("voice")).page().main["data-role"] == "voice"


def test_a_second_seat_is_taken_by_choice_and_never_by_accident():
    host, sam = Guest("Maya").create("desert-journey", "journeyer"), Guest("Sam")
    link = host.invite("voice")
    first, other_tab = (sam.page(link).select_one("form[data-join]") for _ in range(2))
    assert sam.send(first)["Location"] == sam.send(first)["Location"]
    assert "already have a seat" in refusal(sam.send(other_tab))
    assert "Take another seat" in sam.text(link)
    assert sam.join(link).number == 4
    assert [name.text for name in sam.page().select(".switch bdi")] == ["some words", "Sam"]
    assert "Sam 2 joins" in Guest("Sam").join(link).text()


def test_a_double_click_opens_one_table():
    host = Guest("Maya")
    form = host.page("/new/wanderers/").select_one("form[data-create]")
    assert host.send(form)["Location"] == host.send(form)["Location"]
    assert GameSession.objects.count() == 1


def test_a_refused_form_keeps_what_was_typed():
    host = Guest("Maya")
    form = host.page("/new/desert-journey/").select_one("form[data-create]")
    response = host.send(form, title="x" * 61, name="Maya", journeyers="3")
    assert "60 characters" in refusal(response)
    assert soup(response).select_one("[name=title]")["value"] == "x" * 61
    assert soup(response).select_one("[name=journeyers][checked]")["value"] == "3"


def test_the_database_holds_one_guide_to_a_journey():
    session = desert()[0].session
    with pytest.raises(IntegrityError), transaction.atomic():
        Seat.objects.create(session=session, number=9, role="guide", place=0)


def test_a_ring_has_a_link_for_each_seat_and_plays_to_its_end():
    host = Guest("One").create("desert-journey", "guide", journeyers="2")
    other = Guest("Two").join(host.invite("journeyer"))
    assert play([host, other]) in ("city", "desert", "edge")
    assert all(journey["ending"] for journey in host.export()["journeys"])


@pytest.mark.parametrize("game", ["desert-journey", "wanderers"])
def test_one_device_follows_whoever_is_to_move(game):
    guest = Guest("All")
    guest.sit(guest.send(guest.page("/").select_one(f"form[action*={game}][action*=one-device]")))
    visited = set()
    for _ in range(12):
        page = guest.page()
        assert page.select_one("[data-due]")
        visited.add(guest.number)
        guest.sit(guest.send(page.select_one("form[data-move]")))
    assert visited == {1, 2, 3}
