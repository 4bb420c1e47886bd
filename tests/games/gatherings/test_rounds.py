"""Seating, latecomers, rounds and nights."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.gatherings.models import Gathering
from games.models import GameSession, Player
from tests.support.gatherings import Organiser, room, send
from tests.support.guests import Guest, refusal

pytestmark = pytest.mark.django_db
slow = pytest.mark.slow


def tables(organiser):
    return [
        [(seat.name, seat.role) for seat in session.seats.filter(number__gt=0).order_by("number")]
        for session in organiser.gathering.tables
    ]


def test_nobody_to_seat():
    organiser = Organiser("Maya").open()
    response = organiser.send(organiser.page().select_one("form[data-seat-everyone]"))
    assert "Nobody is here yet" in refusal(response)


def test_the_plan_that_the_organiser_changed_is_the_one_that_is_seated():
    organiser, *_guests = room(6, wishes=["gm"], seated=False)
    organiser.press("move-guest", organiser.page_of("Guest 6"), table="1", role="gm")
    plan = organiser.page(organiser.home + "guests/").select("[data-planned]")
    organiser.seat_everyone()
    first, second = tables(organiser)
    assert first[0] == ("Guest 6", "gm")
    assert second[0] == ("Stand-in", "gm")
    assert [[a.text for a in table("a")] for table in plan] == [
        [name for name, _role in first],
        [name for name, _role in second[1:]],
    ]


@slow
def test_a_latecomer_takes_an_open_seat_and_only_one():
    organiser, first = room(1, "desert-journey")
    late, later = organiser.welcome("Ann"), organiser.welcome("Bo")
    form = late.page().select_one("form[data-open-seat]")
    assert [button["value"] for button in form("button")] == ["guide", "voice"]
    taking = {"tool": "take", "table": first.session_id, "as": "guide"}
    assert late.post(late.home, taking)["Location"] == late.go_to_table().url
    assert late.post(late.home, taking | {"as": "voice"})["Location"] == late.url
    assert "no longer open" in refusal(later.post(later.home, taking))
    elsewhere = room(1)[1].session_id
    assert "no longer open" in refusal(later.post(later.home, taking | {"table": elsewhere}))
    assert tables(organiser) == [[("Guest 1", "journeyer"), ("Ann", "guide")]]


@slow
def test_a_few_latecomers_join_a_table_and_enough_get_their_own():
    organiser, *_guests = room(3)
    organiser.seat_everyone(organiser.welcome("Ann"))
    assert [len(table) for table in tables(organiser)] == [5]
    organiser.seat_everyone(*(organiser.welcome(name) for name in ("Bo", "Cy", "Di")))
    assert [len(table) for table in tables(organiser)] == [5, 4]
    assert organiser.gathering.round == 1


@slow
def test_a_seat_that_the_organiser_empties_goes_to_a_latecomer():
    organiser, gone, _stays = room(2)
    organiser.post(f"/s/{gone.session_id}/0/host/", {"tool": "hand_over", "target": gone.number})
    assert not organiser.page().select("[data-guest]")
    late = organiser.welcome("Ann")
    organiser.seat_everyone(late)
    assert late.url == gone.url


@slow
def test_someone_who_came_by_a_tables_own_link_is_seated_next_time():
    organiser, guest = room(1)
    organiser.url, own = f"/s/{guest.session_id}/0/", organiser.url
    Guest("Ann").join(organiser.invite("wanderer"))
    organiser.url = own
    organiser.press("begin-round")
    assert ("Ann", "wanderer") in tables(organiser)[0]


@slow
def test_the_next_round_calls_each_seat_from_its_table_and_from_its_story():
    organiser, *guests, leaving = room(7, "desert-journey")
    before = {guest: guest.page().main["data-role"] for guest in guests}
    leaving.send(leaving.page(leaving.home).select_one("form[data-leave]"))
    organiser.press("begin-round")
    assert not leaving.page().select("[data-my-table]")
    for guest in guests:
        called = guest.page().select_one(".bulletin a[data-go]")["href"]
        poll = guest.page("story/").select_one("[data-poll]")["data-poll"]
        assert called == guest.page(poll).a["href"] == guest.go_to_table().url
        assert (before[guest], guest.page().main["data-role"]) != ("journeyer", "journeyer")
        assert guest.session.round == 2


@slow
def test_a_lost_phone_gets_its_seat_back_on_the_organisers_word():
    organiser, lost = room(1)
    stranger = organiser.welcome("guest 1")
    organiser.press("namesake", tool="someone_else")
    assert not stranger.page().select("[data-my-table]")
    found = organiser.welcome("Guest 1")
    assert found.get(lost.url).status_code == 403
    organiser.press("namesake", tool="give_back")
    assert found.go_to_table().url == lost.url
    assert lost.get().status_code == lost.get(lost.home).status_code == 403
    assert [g.name for g in organiser.gathering.guests.filter(here=True)] == [
        "Guest 1",
        "guest 1 2",
    ]


@slow
@pytest.mark.parametrize("pressed", [True, False])
def test_the_next_night_seats_only_those_who_come_again(pressed):
    organiser, back, _absent = room(2)
    organiser.press("announce", text="Last orders")
    if pressed:
        organiser.press("end-night")
    else:
        last_week = timezone.now() - timedelta(days=7)
        Gathering.objects.update(seated_at=last_week)
        GameSession.objects.update(updated=last_week)
    page = back.page(back.get(organiser.link)["Location"])
    assert "Last orders" not in page.text + back.text()
    assert not organiser.gathering.live_code
    assert page.find("a", href=f"/s/{back.session_id}/")
    send(back, page.select_one("form[data-join]"))
    assert organiser.welcome("Ann").page().select("form[data-open-seat]")
    organiser.seat_everyone(back)
    assert [name for name, _role in tables(organiser)[0]] == ["Stand-in", "Guest 1", "Ann"]
    assert (back.session.night, back.session.round) == (2, 1)


@slow
def test_a_removed_guest_loses_their_seat_and_the_link_until_let_back_in():
    organiser, rude, _other = room(2)
    page = organiser.page_of("Guest 1")
    organiser.press("remove-guest", page)
    assert rude.get().status_code == 403
    for path in (rude.home, organiser.link, rude.home + "anthology/"):
        assert "has removed you" in refusal(rude.get(path))
    assert rude.post(organiser.link, {"name": "New"}).status_code == 403
    organiser.press("count-in", page)
    organiser.press("begin-round")
    assert rude.go_to_table().page()


@slow
def test_deleting_a_gathering_leaves_each_story_to_its_players():
    organiser, first, second = room(2)
    organiser.welcome("Never seated")
    organiser.press("delete-gathering", organiser.home + "delete/")
    assert not Gathering.objects.exists()
    assert Player.objects.count() == 2
    assert organiser.get(f"/s/{first.session_id}/0/").status_code == 403
    assert first.session.host == first.number
    assert not second.page().select(".bulletin")
    assert Guest("").upload(first.export()).status_code == 302


@slow
@pytest.mark.parametrize(("kind", "ticked"), [("class", {}), ("club", {"tables": "on"})])
def test_or_takes_them_with_it(kind, ticked):
    organiser, guest = room(1, kind=kind)
    organiser.press("delete-gathering", organiser.home + "delete/", **ticked)
    assert not GameSession.objects.exists()
    assert guest.get().status_code == guest.get(guest.home).status_code == 404
