"""What the organiser sees of the tables, and tells them."""

from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.models import LogEntry
from tests.support.gatherings import room
from tests.support.guests import Guest, refusal, wandering

pytestmark = pytest.mark.django_db
slow = pytest.mark.slow


def test_an_announcement_and_the_clock_reach_every_table_and_no_public_link():
    organiser, *guests = room(4, table_size="2")
    watcher = guests[0].share()
    organiser.press("announce", text="<i>Tea</i> is ready")
    organiser.press("set-clock", minutes="20")
    organiser.seat_everyone(late := organiser.welcome("Ann"))
    for guest in (guests[0], guests[1], late):
        bulletin = guest.page().select_one(".bulletin")
        assert bulletin.bdi.text == "<i>Tea</i> is ready"
        ends = int(bulletin.select_one("[data-clock]")["data-clock"])
        assert ends == pytest.approx(guest.session.created.timestamp() + 1200, abs=60)
    assert guests[0].session_id != guests[1].session_id
    assert "is ready" not in watcher.text()
    organiser.post("", {"tool": "announce"})
    organiser.post("", {"tool": "stop_clock"})
    assert not late.page().select_one(".bulletin").find()


@slow
def test_bad_words_and_minutes_are_refused_and_kept():
    organiser, _guest = room(1)
    for minutes in ("", "0", "-5", "1.5", "601", "9" * 30):
        assert "whole minutes" in refusal(
            organiser.post("", {"tool": "set_clock", "minutes": minutes})
        )
    response = organiser.post("", {"tool": "announce", "text": "x" * 301})
    assert "300" in refusal(response)
    assert "x" * 301 in response.text


@slow
def test_resuming_all_leaves_a_tables_own_pause():
    organiser, *guests = room(6, table_size="2")
    plain, before, again = {guest.session_id: guest for guest in guests}.values()
    before.post("pause/", {"paused": "on"})
    organiser.press("pause-all")
    assert all(guest.session.paused for guest in guests)
    for paused in ("off", "on"):
        again.post("pause/", {"paused": paused})
    cards = [guest.page().select_one("[data-paused]").text for guest in (plain, before, again)]
    assert ["organiser has paused" in card for card in cards] == [True, False, False]
    assert "Someone pauses" not in plain.text()
    organiser.press("resume-all")
    assert [guest.session.paused for guest in (plain, before, again)] == [False, True, True]


@slow
def test_only_the_organiser_ends_their_pause_of_a_class():
    teacher, pupil, _other = room(2, kind="class", table_size="2")
    teacher.press("pause-all")
    assert not pupil.page().select("[name=paused]")
    assert "organiser has paused" in refusal(pupil.post("pause/", {"paused": "off"}))
    assert pupil.session.paused
    teacher.press("resume-all")
    assert not pupil.session.paused
    for paused in ("on", "off"):  # their own pause is theirs to end
        pupil.post("pause/", {"paused": paused})
        assert pupil.session.paused == (paused == "on")


@slow
def test_the_longest_wait_is_since_a_move_and_talk_does_not_hide_it():
    organiser, *guests = room(4, "desert-journey", table_size="2")
    one, two = (guest for guest in guests if guest.number == 1)
    for guest, minutes in ((one, 3), (two, 7)):
        LogEntry.objects.filter(session=guest.session).update(
            at=F("at") - timedelta(minutes=minutes)
        )
    two.say("a private aside")
    organiser.press("announce", text="Go on")
    page = organiser.page()
    assert page.select_one("[data-longest]").text == "Table 2 has waited longest: 7 minutes."
    assert two.name in page.select_one("[data-table='2'] .awaited").text
    assert "aside" not in page.text
    two.move("sheet")
    assert "Table 1 has" in organiser.page().select_one("[data-longest]").text


def queries(act):
    with CaptureQueriesContext(connection) as made:
        act()
    return len(made)


@slow
def test_more_tables_cost_the_organisers_page_no_query():
    few, many = room(2, table_size="2")[0], room(10, table_size="2")[0]
    assert queries(few.get) == queries(many.get)


@slow
def test_a_gathering_costs_its_tables_talk_no_query():
    organiser, _gm, guest = room(2, wishes=["gm"])
    organiser.press("announce", text="Tea is ready")
    plain = wandering()[1]
    assert queries(lambda: guest.say("hello")) == queries(lambda: plain.say("hello"))


@slow
def test_any_seat_keeps_its_story_out_of_the_anthology_and_the_organiser_cannot_put_it_back():
    organiser, guest = room(1)
    guest.send(guest.page().select_one("form[data-anthology]"))
    for browser in (organiser, Guest("")):
        refused = browser.post(f"/s/{guest.session_id}/0/anthology/", {"anthology": "on"})
        assert refused.status_code == 403
    assert guest.session.off_anthology
    guest.send(guest.page().select_one("form[data-anthology]"))
    assert not guest.session.off_anthology


@slow
def test_a_held_strike_is_flagged_on_the_teachers_page():
    teacher, pupil = room(1, kind="class")
    pupil.say("something unkind")
    assert not teacher.page().select("[data-held]")
    pupil.post(f"entry/{pupil.entry('unkind')}/strike/")
    assert teacher.page().select_one("[data-held] a")["href"] == f"/s/{pupil.session_id}/0/"


@slow
def test_mending_a_seat_leads_back_to_the_organisers_page():
    organiser, guest = room(1)
    back = f"a[href='{organiser.url}']"
    assert organiser.page(f"/s/{guest.session_id}/0/host/").select(back)
    assert not guest.page("host/").select(back)
