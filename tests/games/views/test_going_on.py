"""What the screens between two sessions of a saga say."""

import pytest

from tests.support.sagas import arrived, go_on

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def test_play_again_says_that_it_is_not_the_way_to_go_on():
    gm = arrived()[0]
    assert "Set out again" in gm.page("again/").select_one("[data-afresh]").text


def test_the_new_table_awaits_its_party_who_come_with_their_own_words():
    gm, one, _two = arrived()
    assert "The party has yet to come back." in go_on(gm).text()
    assert "“Raised by ferrymen”" in go_on(one).page().select_one("[data-log=story]").text
