"""An import and a deletion hold the database's writer only briefly, and a kill leaves nothing."""

import gc
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import deleting
from games.library.exports import importing
from games.models import GameSession, LogEntry, Mention, Text
from tests.support.guests import Guest, wandering
from tests.support.large_files import padded_with_talk


class Killed(BaseException):
    """Which no handler catches."""


def stored():
    return [model.objects.count() for model in (GameSession, LogEntry, Text, Mention)]


def statements(queries, verb):
    return sum(query["sql"].startswith(f'{verb} "games_logentry"') for query in queries)


def fail_with(error):
    def fail(*_args):
        raise error

    return fail


@pytest.fixture
def large():
    gm, *_party = wandering()
    gm.say("Yes")
    return padded_with_talk(gm.get("export.wayside").content, most_bytes=190_000)


def test_a_large_session_comes_and_goes_in_many_steps(large):
    before, guest = stored(), Guest("Importer")
    with CaptureQueriesContext(connection) as queries:
        guest.sit(guest.upload(large))
    assert guest.session.log.count() > 500
    assert statements(queries, "INSERT INTO") >= 10
    with CaptureQueriesContext(connection) as queries:
        guest.post("delete/")
    assert statements(queries, "DELETE FROM") >= 3
    assert stored() == before


def test_a_failed_import_leaves_nothing(large, monkeypatch):
    before = stored()
    monkeypatch.setattr(importing, "invite_everyone", fail_with(ZeroDivisionError))
    with pytest.raises(ZeroDivisionError):
        Guest("Importer").upload(large)
    assert stored() == before


@pytest.mark.filterwarnings("ignore:unclosed file.*upload:ResourceWarning")
def test_a_killed_import_never_appears_and_is_cleared_away(large, monkeypatch):
    before, guest = stored(), Guest("Importer")
    monkeypatch.setattr(importing, "invite_everyone", fail_with(Killed))
    with pytest.raises(Killed):
        guest.upload(large)
    gc.collect()  # a killed request leaves its upload open, which must not fail a later test
    half = GameSession.objects.get(imported=True)
    assert guest.get(f"/s/{half.id}/").status_code == 404
    assert half.id not in guest.text("/")
    deleting.erase_leftovers(spare=timedelta(minutes=1))
    assert stored() != before
    deleting.erase_leftovers(spare=timedelta())
    assert stored() == before


def test_a_killed_deletion_is_gone_at_once_and_is_finished_later(monkeypatch):
    gm, player, _other = wandering()
    reader = gm.share()
    with monkeypatch.context() as patched:
        patched.setattr(deleting, "erase", fail_with(Killed))
        with pytest.raises(Killed):
            gm.post("delete/")
    assert {guest.get("story/").status_code for guest in (gm, player, reader)} == {404}
    deleting.erase_leftovers(spare=timedelta(minutes=1))
    assert stored() == [0, 0, 0, 0]
