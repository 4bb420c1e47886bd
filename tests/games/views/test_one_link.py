"""A table's one link, on which each friend picks an open role."""

import pytest
from django.apps import apps

from games.storage.upgrading import add_one_links
from tests.support.guests import Guest, desert, refusal, soup


def form_at(link, guest=None):
    return (guest or Guest("Someone")).page(link).select_one("form[data-join]")


def roles(form):
    return [option["value"] for option in form.select("[name=role]")]


def role_of(guest):
    return guest.page().main["data-role"]


def test_each_friend_picks_an_open_role_and_the_default_is_the_one_that_is_needed():
    host = Guest("Maya").create("desert-journey", "journeyer")
    link = host.invite("any")
    page = Guest("Sam").page(link)
    assert roles(page) == ["guide", "voice"]
    assert "Speaks for the Desert" in page.select_one("[data-key=guide]").text
    assert page.select_one("meta[property='og:title']")["content"].startswith("You are invited")
    ana = Guest("Ana")
    assert role_of(ana.sit(ana.send(form_at(link, ana), name="Ana", role="voice"))) == "voice"
    assert role_of(Guest("Sam").join(link)) == "guide"
    assert roles(form_at(link)) == ["voice"]
    assert "Pick one" in refusal(Guest("Eve").post(link, {"name": "Eve", "role": "any"}))


def test_whoever_loses_the_race_for_a_seat_keeps_their_name(monkeypatch):
    host = Guest("Maya").create("desert-journey", "journeyer")
    link, late = host.invite("any"), Guest("Late")
    form = form_at(link, late)
    Guest("Sam").join(link)
    answer = late.send(form, name="Zoë <late>")
    assert (answer.status_code, refusal(answer)) == (
        422,
        "No seat is left as Guide. Pick another role.",
    )
    again = soup(answer).select_one("form[data-join]")
    assert (again.select_one("[name=name]")["value"], roles(again)) == ("Zoë <late>", ["voice"])

    monkeypatch.setattr("games.actions.seating.MOST_SEATS_EVER", 2)
    answer = late.send(again)
    assert answer.status_code == 409
    assert refusal(answer).startswith("Every seat at this table is taken")
    monkeypatch.undo()
    late.sit(late.send(soup(answer).select_one("form[data-try-again]")))
    assert late.session.seats.get(number=late.number).name == "Zoë <late>"


def test_it_takes_no_one_back_whom_the_host_has_sent_away():
    host, guide, voice = desert()
    link = host.invite("any")
    host.host("hand_over", guide.number)
    assert roles(form_at(link, guide)) == ["voice"]
    assert "take over from Sam" in form_at(link).text
    host.host("remove", voice.number)
    assert voice.post(link, {"name": "Back", "role": "voice"}).status_code == 410
    assert role_of(Guest("Ana").join(host.invite("any"))) == "guide"


def test_a_person_can_take_over_from_a_stand_in():
    host = Guest("Maya").create("desert-journey", "journeyer")
    host.send(host.page().select_one("form:has([value=stand_in])"))
    assert "from a stand-in" in form_at(host.invite("any")).text
    assert Guest("Sam").join(host.invite("any")).number == 2


@pytest.mark.slow
def test_an_imported_table_gives_each_name_its_own_seat():
    host = Guest("Maya")
    host.sit(host.upload(desert()[0].export()))
    link, voice = host.invite("any"), Guest("Voice 1")
    names = voice.page(link).select_one("form[data-awaited]")
    assert [button.text for button in names.select("button")] == ["Sam", "Voice 1"]
    assert voice.sit(voice.send(names, awaited="Voice 1")).number == 3
    assert Guest("Sam").join(link).number == 2


def test_a_table_of_an_earlier_release_gets_one_link_and_no_second():
    host = Guest("Maya").create("wanderers", "gm")
    host.session.invites.filter(role="any").delete()
    add_one_links(apps)
    add_one_links(apps)
    assert host.session.invites.filter(role="any").count() == 1
    assert role_of(Guest("Sam").join(host.invite("any"))) == "wanderer"
