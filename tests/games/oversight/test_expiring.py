"""Unused games go only if the operator asks, and only after a warning."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.alerts.models import Ticket
from games.models import Device, GameSession, Knock
from games.operating.chores import Chores
from games.oversight import expiring
from games.oversight.models import Expiry
from tests.games.oversight.test_operator import wayside
from tests.support.guests import Guest, desert, hurry, wandering
from tests.support.sagas import arrived, go_on

pytestmark = pytest.mark.django_db


@pytest.fixture
def days_pass(monkeypatch, settings):
    settings.DAILY_BACKUPS = 0

    def skip(days):
        then = timezone.now() + timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: then)
        Chores().hourly()

    return skip


def warned(guest):
    return guest.page("/").select_one("[data-expiring]")


def test_by_default_only_what_has_lapsed_goes(days_pass):
    maya, sam, _ = desert()
    Guest("Lost").post(maya.invite("voice") + "back/", {"seat": sam.number})
    Ticket.objects.create(device=Device.objects.first())
    days_pass(1)
    assert (Knock.objects.count(), Ticket.objects.count()) == (1, 1)
    days_pass(4000)
    assert [model.objects.count() for model in (Knock, Ticket, GameSession)] == [0, 0, 1]
    assert "No game is ever removed" in wayside("prune")


def test_each_kind_goes_at_its_own_time_after_a_weeks_warning(settings, days_pass):
    settings.UNSTARTED_DAYS, settings.UNTOUCHED_DAYS = 30, 365
    (unstarted, guide, _), party = desert(), wandering()
    hurry(party)
    days_pass(22)
    assert not warned(guide)
    days_pass(2)
    assert "The Long Way Home" in warned(guide).text
    days_pass(6.5)
    assert unstarted.get().status_code == 200
    days_pass(1)
    assert (unstarted.get().status_code, warned(party[1])) == (404, None)
    days_pass(330)
    assert warned(party[1])
    days_pass(7)
    assert not GameSession.objects.exists()


@pytest.mark.slow
def test_a_saga_keeps_its_first_session_while_a_later_one_is_played(settings, days_pass):
    settings.UNTOUCHED_DAYS = 100
    first = arrived()[0]
    second = go_on(first)
    days_pass(80)
    second.say("We are back")
    days_pass(15)
    assert not warned(first)
    days_pass(80)
    assert first.get().status_code == 200
    assert warned(first)
    days_pass(7)
    assert not GameSession.objects.exists()


def test_an_old_game_is_still_warned_of_first_and_playing_or_a_press_keeps_it(settings, days_pass):
    played, kept, left = (desert()[0] for _ in range(3))
    days_pass(900)
    settings.UNTOUCHED_DAYS = 100
    assert "Would be removed: 3" in wayside("prune", "--dry-run")
    assert not Expiry.objects.exists()
    assert "Removed: 0\nWarned: 3" in wayside("prune")
    played.say("We are back")
    kept.send(warned(kept).form)
    assert [bool(warned(guest)) for guest in (played, kept, left)] == [False, False, True]
    days_pass(expiring.WARNING.days)
    assert [guest.get().status_code for guest in (played, kept, left)] == [200, 200, 404]
