import json
import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import GameSession
from games.queue import running
from games.tables import sights
from tests.support.guests import Guest, filled, refusal
from tests.support.jobs import Clock


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


def solo(game):
    guest = Guest("Maya")
    guest.sit(guest.send(guest.page("/").select_one(f"form[data-solo={game}]")))
    return guest


def in_a_scene():
    guest = solo("desert-journey")
    guest.move("sheet", name="Noor", city="go home", desert="the sea")
    guest.move("open_scene", text="ran")
    return guest


def dealt(guest):
    return [e for e in guest.export()["log"] if e["stand_in"] and not e["withdrawn"]]


@pytest.mark.parametrize(
    "game", [pytest.param("desert-journey", marks=pytest.mark.slow), "wanderers"]
)
def test_one_press_leads_to_a_sheet_and_on_to_an_ending_that_invites_friends(game, clock):
    guest, rng = solo(game), random.Random(3)
    assert guest.form("sheet")
    for _move in range(150):
        clock.passes(30)
        guest.url = guest.get(f"/s/{guest.url.split('/')[2]}/").url
        page = guest.page()
        if page.select_one("[data-ending]"):
            break
        assert page.select_one("[data-due]")
        form = page.select_one(".lead.awaited form[data-move]")
        values = filled(form, rng)
        if "challenge" in values:
            hurry = form.select_one("[name=challenge][value=endgame]:not([disabled])")
            values["challenge"] = "endgame" if hurry else "journey"
        assert guest.send(form, **values).status_code == 302
    while skip := page.select_one("a[data-skip]"):  # to the player's next seat
        page = guest.page(skip["href"])
    assert page.select_one("[data-ending] [data-with-friends]")["href"].startswith(f"/new/{game}/")
    assert "stand-in" in guest.page("story/").select_one(".cast").text
    export = guest.export()
    guest.sit(guest.upload(export))
    assert guest.export()["seats"] == export["seats"]


def test_it_answers_within_two_seconds_however_much_the_table_talks(clock):
    guest = in_a_scene()
    for _line in range(4):
        clock.passes(0.5)
        guest.say("Hello?")
    assert [entry["author"] for entry in dealt(guest)] == ["Stand-in"]
    assert not guest.page().select(".vacant")


def test_two_processes_with_the_same_job_move_once(clock):
    guest = in_a_scene()
    guest.move("ready")
    jobs = [running.next_due(outbound=False) for _process in range(2)]
    for job in jobs:
        running.do_at_table(job)
    assert [entry["event"]["kind"] for entry in dealt(guest)] == ["narration", "rite"]


def test_it_stops_at_a_pause_and_goes_on_after(clock):
    guest = in_a_scene()
    guest.post("pause/", {"paused": "on"})
    clock.passes(60)
    assert not dealt(guest)
    guest.post("pause/", {"paused": "off"})
    clock.passes(2)
    assert dealt(guest)


def test_taking_a_move_back_takes_the_stand_ins_answer_with_it_but_not_the_talk(clock):
    guest = in_a_scene()
    guest.say("Wait.")
    clock.passes(10)
    assert dealt(guest)
    assert guest.send(guest.page().select_one("#take-back")).status_code == 302
    clock.passes(10)
    assert guest.form("open_scene")
    assert not dealt(guest)
    assert [e["withdrawn"] for e in guest.export()["log"] if e["event"]["kind"] == "said"] == [
        False
    ]


def test_any_card_can_be_passed_over_and_nobody_is_named(clock):
    guest = in_a_scene()
    clock.passes(2)
    seen = set()
    for _again in range(4):
        (entry,) = dealt(guest)
        seen.add(entry["event"]["text"]["text"])
        guest.send(guest.page(f"entry/{entry['sequence']}/").select_one("form[data-deal-again]"))
    assert len(seen) == 4
    assert guest.export()["log"][-1]["author"] == ""
    mine = guest.post(f"entry/{entry['sequence'] - 1}/another/")
    assert "not a card" in refusal(mine)


def test_a_card_is_fixed_while_an_answer_to_it_stands(clock):
    guest = in_a_scene()
    clock.passes(2)
    (entry,) = dealt(guest)
    path = f"entry/{entry['sequence']}/"
    guest.say("Talk is no answer.")
    form = guest.page(path).select_one("form[data-deal-again]")
    guest.move("narrate", text="Nothing.")
    assert not guest.page(path).select("form[data-deal-again]")
    assert "so it stays" in refusal(guest.send(form))
    assert dealt(guest) == [entry]
    guest.send(guest.page().select_one("#take-back"))
    assert guest.send(form).status_code == 302


def test_no_card_of_a_wandering_changes_once_it_has_been_played_on(clock):
    guest = solo("wanderers")
    for move in ("sheet", "add", "vote"):
        clock.passes(30)
        guest.url = guest.get(f"/s/{guest.url.split('/')[2]}/").url
        guest.move(move, effect="handle")
    before = guest.export()
    assert {"founded", "crossroad"} < {entry["event"]["kind"] for entry in dealt(guest)}
    for entry in dealt(guest):
        assert guest.post(f"entry/{entry['sequence']}/another/").status_code == 422
    assert guest.export() == before


def test_a_struck_name_leaves_the_cards_that_quoted_it(clock):
    guest = Guest("Maya")
    file = SimpleUploadedFile("a.csv", b'Kind,Text,Set\nfollow-up,"Why, {name}?"\n')
    form = filled(guest.page("/packs/").select_one("form[data-pack]"))
    key = guest.client.post("/packs/", form | {"file": file}).url.split("/")[2]
    guest.sit(guest.post("/new/desert-journey/solo/", {"pack": key}))
    guest.move("sheet", name="Zuleika")
    guest.move("open_scene", text="ran")
    clock.passes(2)
    (entry,) = dealt(guest)
    for _again in range(12):
        if "Zuleika" not in json.dumps(dealt(guest)):
            guest.post(f"entry/{entry['sequence']}/another/")
    assert "Zuleika" in json.dumps(dealt(guest))
    sheet = next(e for e in guest.export()["log"] if e["event"]["kind"] == "sheet")
    guest.post(f"entry/{sheet['sequence']}/strike/")
    assert "Zuleika" not in guest.text("export.json")


def test_a_host_seats_one_in_an_empty_seat_and_a_person_takes_it_back(clock):
    host, friend = Guest("Maya"), Guest("Tom")
    host.create("desert-journey", "journeyer")
    GameSession.objects.update(deck=None)  # as a table from before there were packs
    link = host.invite("guide")
    host.move("sheet", name="Noor")
    host.move("open_scene", text="ran")
    host.send(host.page("host/").select_one("form[data-stand-in='2']"), target="2:kind")
    clock.passes(2)
    assert len(dealt(host)) == 1
    friend.join(link)
    host.move("narrate", text="Nothing.", over="on")
    clock.passes(60)
    assert len(dealt(host)) == 1
    assert friend.form("call")
    assert friend.post(f"entry/{dealt(host)[0]['sequence']}/correct/").status_code == 422


@pytest.mark.parametrize("target", ["1:fair", "2:hopeful", ":fair", "2:short", "9:fair", ""])
def test_a_stand_in_takes_no_other_seat(target):
    host = Guest("Maya")
    host.create("desert-journey", "journeyer")
    assert host.post("host/", {"tool": "stand_in", "target": target}).status_code == 422


def test_it_sees_only_what_its_seat_sees(clock, monkeypatch):
    host, voice = Guest("Maya"), Guest("Tom")
    host.create("desert-journey", "journeyer")
    link = host.invite("voice")
    voice.join(link)
    Guest("Ana").join(link)
    host.host("stand_in", "2:fair")
    host.move("sheet", name="Noor")
    host.move("open_scene", text="ran")
    host.move("ready")
    clock.passes(5)
    host.move("pick_challenge", challenge="journey")
    voice.move("vote", side="opposing")
    seen, real = [], sights.of
    monkeypatch.setattr(sights, "of", lambda *args: seen.append(real(*args)) or seen[-1])
    clock.passes(5)
    assert seen
    assert "opposing" not in repr([(sight.state, sight.log) for sight in seen])


def test_friends_with_no_gm_keep_their_stand_in_when_they_play_again():
    host = Guest("Maya")
    host.create("wanderers", "wanderer", pack="under-the-hedge")
    host.host("stand_in", "1:short")
    Guest("Tom").join(host.invite("wanderer"))
    host.host("abandon")
    host.sit(host.send(host.page("again/").select_one("main form")))
    export = host.export()
    assert [(s["role"], s["stand_in"]) for s in export["seats"]] == [
        ("gm", "short"),
        ("wanderer", ""),
    ]
    assert export["pack"]["name"] == "Under the Hedge"


def test_sending_a_stand_in_voice_away_leaves_the_voices_link_alone():
    host = Guest("Maya")
    host.create("desert-journey", "journeyer")
    link = host.invite("voice")
    host.host("stand_in", ":hopeful")
    assert host.host("remove", "3").status_code == 302
    assert (host.invite("voice"), host.export()["seats"][2]["removed"]) == (link, True)


@pytest.mark.parametrize(("language", "then"), [("en", None), ("de", "Unter der Hecke")])
def test_playing_solo_again_deals_the_next_pack_in_your_language(settings, language, then):
    settings.LANGUAGE_CODE = language
    guest = solo("wanderers")
    guest.host("abandon")
    first = guest.url, guest.export()["pack"]["name"]
    guest.sit(guest.send(guest.page().select_one("[data-ending] form[action*='/solo/']")))
    assert guest.url != first[0]
    second = guest.export()["pack"]["name"]
    assert first[1] != second == (then or second)
