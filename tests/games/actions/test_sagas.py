"""Going on: what is kept (W19, D34), who comes, and what reaches the copies."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from django.db import connection

from games.actions import striking
from games.models import Character, GameSession, Sheet
from games.packs import decks
from games.tables import dealing
from games.tables.table import Table
from rules.cards import Card, Pack
from rules.registry import GAMES
from tests.support import actions
from tests.support.guests import Guest, desert, hurry, refusal, wandering
from tests.support.jobs import Clock
from tests.support.sagas import arrived, go_on, set_out, walk_to_the_end

pytestmark = pytest.mark.django_db
slow = pytest.mark.slow


def state(guest):
    return Table.load(guest.session_id).state


def party(guest):
    return {
        w.name.text: [words.text for a in w.attributes for words in (*a.statements, *a.burdens)]
        for w in state(guest).party
    }


def strike(guest, words):
    """Only these words, from the first entry that has them to strike."""
    entries = guest.session.log.filter(data__contains=words).order_by("sequence")
    form = guest.page(f"entry/{entries[0].sequence}/").select_one("form[action$='strike/']")
    boxes = [box["name"] for box in form.select("[type=checkbox]") if words in box.parent.text]
    ticked = {"some": "", **dict.fromkeys(boxes, "on")} if boxes else {}
    assert guest.post(form["action"], ticked).status_code == 302


def stored(guest):
    session = guest.session
    rows = [*session.log.values_list("data", "folded"), *session.texts.values_list("words")]
    sheets = Sheet.objects.filter(source=session.id).values_list("lines")
    return str([rows, session.state, *sheets]).lower()


def test_the_party_sets_out_from_the_destination_with_all_that_it_had():
    gm, one, two = before = arrived()
    assert [bool(g.page().select("form[data-continue]")) for g in before] == [True, False, False]
    assert "The host opens" in refusal(one.post("go-on/"))
    gm, one, two = after = [go_on(guest) for guest in before]
    assert [g.page().main["data-role"] for g in after] == ["gm", "wanderer", "wanderer"]
    assert party(gm) == {
        "Ash 1": ["Raised by ferrymen", "A lasting cough"],
        "Ash 2": ["Owes the guild"],
    }
    so_far = two.page().select_one("[data-log=story] [data-entry]").text
    for words in ("So far", "The lighthouse", "A toll bridge", "The river forgets"):
        assert words in so_far
    one.move("let_go")
    set_out(gm)
    now = state(gm)
    assert (now.origin.text, now.pool, len(now.lore)) == ("The lighthouse", 3, 1)
    assert party(gm)["Ash 1"] == ["A lasting cough"]
    assert not {"let_go", "retire", "set_out"} & two.moves()
    two.move("invoke")
    assert go_on(before[0]).url == gm.url
    assert (GameSession.objects.count(), Character.objects.count()) == (2, 2)


def test_after_darkness_there_is_only_the_lore():
    gm, one = wandering(1)
    actions.move(one, "add", statement="Raised by ferrymen", effect="lore")
    actions.move(gm, "close_lore", lore="The river forgets")
    actions.move(one, "invoke")
    assert gm.session.ending == "darkness"
    gm, one = go_on(gm), go_on(one)
    now = state(gm)
    assert (now.origin.text, now.lore[0].text) == ("A river town", "The river forgets")
    assert one.form("sheet").select_one("[name=name]")["value"] == ""
    assert "ferrymen" not in stored(gm)


@slow
def test_someone_sits_one_out_and_comes_back_though_their_last_session_is_deleted():
    first = arrived()
    gm, one = go_on(first[0]), go_on(first[1])
    assert first[2].page("/").select("form[data-continue]")
    first[2].send(first[2].page().select_one("form[data-sit-out]"))
    assert not first[2].page("/").select("form[data-continue]")
    assert "Player 2 sits this one out" in gm.page().text
    lee = Guest("Lee").join(gm.invite("wanderer"))
    lee.move("sheet", name="Wren")
    one.move("retire")
    assert one.form("sheet").select_one("[name=name]")["value"] == ""
    one.move("sheet", name="Birch")
    set_out(gm)
    assert set(party(gm)) == {"Wren", "Birch"}
    walk_to_the_end(gm, one, lee)
    assert "latest session is over" in refusal(first[2].post("go-on/"))

    third = go_on(gm)
    go_on(lee)
    assert first[2].page("/").select("form[data-continue]")
    set_out(third)
    first[0].post("delete/")
    first[2].join(third.invite("wanderer"))
    assert party(third) == {"Wren": ["Lee never looks back"], "Ash 2": ["Owes the guild"]}
    assert [w.name.text for w in state(third).resting] == ["Birch"]


@slow
def test_deleting_their_last_session_neither_loses_a_player_nor_brings_a_removed_one_back():
    first = arrived()
    gm, _one, two = (go_on(guest) for guest in first)
    gm.host("abandon")
    third = go_on(gm)
    gm.host("remove", two.number)
    gm.post("delete/")
    call = first[1].page("/").select_one("form[data-continue]")
    assert call["action"] == first[1].url + "go-on/"
    assert "no seat for you" in refusal(first[2].post("go-on/"))
    first[1].send(call)
    assert list(party(third)) == ["Ash 1"]


@slow
def test_a_wanderer_rests_while_their_player_is_the_gm():
    first = arrived()
    opener = Guest("Maya", first[0].client).sit(first[0].post("go-on/", {"roles": "passed"}))
    gm, two = go_on(first[1]), go_on(first[2])
    assert (gm.page().main["data-role"], list(party(gm))) == ("gm", ["Ash 2"])
    opener.move("sheet", name="Wren")
    set_out(gm)
    walk_to_the_end(gm, opener, two)
    opener.post("go-on/", {"roles": "passed"})
    one = go_on(gm)
    assert party(one)["Ash 1"] == ["Raised by ferrymen", "A lasting cough"]


@slow
def test_someone_removed_does_not_come_back_by_an_earlier_session():
    gm, one, _two = arrived()
    go_on(gm).host("remove", go_on(one).number)
    assert "has removed you" in refusal(one.post("go-on/"))


@slow
def test_anyone_can_go_on_once_the_host_has_had_a_day(monkeypatch):
    gm, one, _two = arrived()
    Clock(monkeypatch).is_down(days=1, seconds=1)
    one.sit(one.send(one.page("go-on/").select_one("form[data-continue]")))
    assert (one.session.host, go_on(gm).page().main["data-role"]) == (one.number, "gm")


@slow
def test_a_host_with_no_seat_goes_on_and_can_sit_down_later():
    first, one, _two = arrived()
    host = Guest("Maya", first.client).sit(first.post("go-on/", {"only_host": "on"}))
    assert (host.number, list(party(go_on(one)))) == (0, ["Ash 1"])
    host.host("abandon")
    host = go_on(host)
    assert (host.number, host.session.episode) == (0, 3)
    assert go_on(first).page().main["data-role"] == "gm"


@slow
def test_settings_lines_and_seen_cards_come_along():
    journeyer, guide = desert(voices=0, long_journey="on", language="de")
    GameSession.objects.update(time_limit=60, wording={"So far": "Was bisher geschah"})
    guide.post("boundary/", {"type": "line", "text": "Spiders"})
    journeyer.host("abandon")
    old, new = journeyer.session, go_on(journeyer)
    for column in ("options", "language", "time_limit", "wording", "deck_id"):
        assert getattr(new.session, column) == getattr(old, column)
    assert all(words in new.page().text for words in ("Spiders", "Was bisher geschah"))
    seen = {one.card for one in dealing.dealt(old)}
    assert seen == {one.card for one in dealing.dealt(new.session)} != set()


@slow
def test_a_solo_wanderer_is_waited_for_and_dealt_new_cards(monkeypatch):
    clock, me = Clock(monkeypatch), Guest("")
    me.sit(me.post("/new/wanderers/solo/"))
    places = []
    for session in range(3):
        if session:
            me = go_on(me)
            clock.passes(10)
            assert state(me).destination.text != state(me).origin.text
            assert (state(me).crossroads, me.page().select_one("form[data-move]")["data-move"]) == (
                (),
                "set_out",
            )
            me.move("set_out")
        else:
            me.move("sheet", name="Ash")
        while clock.passes(20) or not me.session.ending:
            if "vote" in me.moves():
                me.move("vote")
            elif state(me).pool == 1:
                actions.move(me, "accept_burden")
            else:
                actions.move(me, "invoke" if "invoke" in me.moves() else "add", effect="handle")
        places += [crossroad.place.text for crossroad in state(me).crossroads]
        assert (me.session.ending, me.session.one_device) == ("arrived", True)
    assert len(set(places)) == 9
    assert decks.load(me.session.deck_id).name not in me.page("story/").select_one("h1").text


@slow
def test_another_journey_starts_afresh_and_is_prompted_by_what_was_realized():
    journeyer, guide = desert(voices=0)
    realized = "Nobody was keeping score"
    while "realize" not in journeyer.moves():
        hurry([journeyer, guide], 1)
    journeyer.move("realize", text=realized)
    hurry([journeyer, guide])
    journeyer, guide = go_on(journeyer), go_on(guide)
    assert realized in guide.page().select_one("[data-log=story] [data-entry]").text
    assert journeyer.form("sheet").select_one("[name=name]")["value"] == "Noor"
    journeyer.move("sheet")
    now = state(journeyer).journey
    assert ([t.value for t in now.city + now.desert], now.edge) == ([3, 1], 0)
    assert f"“{realized}”" in journeyer.form("open_scene").text


@slow
def test_a_ring_goes_on_with_the_same_neighbours():
    ana = Guest("Ana").create("desert-journey", "journeyer", journeyers="3")
    ring = [ana, *(Guest(name).join(ana.invite("journeyer")) for name in ("Ben", "Cy"))]
    for guest in ring:
        actions.move(guest, "sheet", name=f"{guest.name}’s hero")
    hurry(ring)
    ring = [go_on(ring[0]), *[go_on(guest) for guest in ring[:0:-1]][::-1]]
    assert [guest.number for guest in ring] == [1, 2, 3]
    assert ring[2].form("sheet").select_one("[name=name]")["value"] == "Cy’s hero"
    assert hurry(ring)


@slow
def test_one_device_brings_every_wanderer():
    me = Guest("")
    me.sit(me.post("/new/wanderers/one-device/"))
    seats = [Guest("", me.client) for _seat in range(3)]
    for number, seat in enumerate(seats, 1):
        seat.url = f"/s/{me.session_id}/{number}/"
    actions.move(seats[0], "propose")
    for seat in seats[1:]:
        actions.move(seat, "sheet", name=f"Ash {seat.number}")
    actions.move(seats[0], "open_crossroad")
    walk_to_the_end(*seats)
    assert list(party(go_on(seats[0]))) == ["Ash 2", "Ash 3"]


def three_sessions():
    """Lee joins in the second."""
    first = arrived()
    second = [go_on(guest) for guest in first]
    second.append(actions.join(Guest("Lee"), second[0], "wanderer"))
    actions.move(second[3], "sheet", name="Wren")
    set_out(second[0])
    walk_to_the_end(*second)
    return first, second, [go_on(guest) for guest in second]


@slow
def test_a_strike_and_a_correction_reach_the_copies_past_a_deleted_session():
    first, second, third = three_sessions()
    actions.move(third[0], "narrate", text="The river forgets nothing")
    strike(first[2], "The river forgets")
    assert [stored(g[0]).count("the river forgets") for g in (first, second)] == [0, 0]
    assert (state(third[0]).lore[0].text, "forgets nothing" in third[0].text()) == ("", True)
    second[0].post("delete/")
    entry = first[1].entry("Raised by ferrymen")
    first[1].post(f"entry/{entry}/correct/", {f"{entry}.statement": "Raised by otters"})
    assert party(third[0])["Ash 1"][0] == "Raised by otters"
    assert "ferrymen" not in stored(third[0])
    assert "Raised by otters" in third[1].page("/characters/").text


@slow
@pytest.mark.parametrize("deleted", [0, 1])
def test_a_strike_reaches_the_sheet_that_a_deleted_session_left(deleted):
    first = arrived()
    sessions = [first, [go_on(guest) for guest in first]]
    gone, kept = sessions[deleted], sessions[1 - deleted]
    gone[0].post("delete/")
    left = Sheet.objects.filter(source=gone[0].session_id).order_by("name")
    assert "ferrymen" in str(left[0].lines)
    strike(kept[1], "Raised by ferrymen")
    assert "[struck]" in str(left[0].lines)
    assert "A lasting cough" in str(left[0].lines)
    assert "ferrymen" not in str(list(Sheet.objects.values()))
    entry = kept[1].session.log.filter(data__contains="Ash 1").order_by("sequence")[0]
    kept[1].post(f"entry/{entry.sequence}/strike/")
    assert [sheet.name for sheet in left] == ["", "Ash 2"]
    assert "Ash 1" not in str([*Sheet.objects.values(), *Character.objects.values()])


@slow
def test_a_copy_is_struck_as_far_back_as_the_striker_sat():
    first, second, third = three_sessions()
    strike(third[1], "Owes the guild")
    strike(third[3], "A lasting cough")
    assert ["the guild" in stored(g[0]) for g in (first, second, third)] == [False] * 3
    assert ["cough" in stored(g[0]) for g in (first, second, third)] == [True, False, False]


@slow
@pytest.mark.django_db(transaction=True)
def test_two_strikes_at_once_in_different_sessions_both_hold(monkeypatch):
    first = arrived()
    second = [go_on(guest) for guest in first]
    both_locked, reach = threading.Barrier(2), striking.reach

    def once_both_have_their_table(*args):
        with suppress(threading.BrokenBarrierError):
            both_locked.wait(1)
        return reach(*args)

    def send(guest, words):
        with closing(connection):
            strike(guest, words)

    monkeypatch.setattr(striking, "reach", once_both_have_their_table)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(send, (first[1], second[2]), ("Raised by ferrymen", "Owes the guild")))
    left = stored(first[0]) + stored(second[0])
    assert ("ferrymen" in left, "the guild" in left) == (False, False)


@slow
def test_deleting_the_latest_session_lets_the_one_before_go_on_again():
    gm, one, _two = arrived()
    go_on(gm).post("delete/")
    assert not one.page().select("form[data-continue]")
    go_on(gm)
    assert list(party(go_on(one))) == ["Ash 1"]


@slow
def test_play_again_still_starts_afresh_beside_a_saga():
    gm, one, _two = arrived()
    go_on(gm)
    one.sit(one.send(one.page("again/").select_one("form[data-again]")))
    assert (one.session.saga, state(one).origin, "sheet" in one.moves()) == ("", None, True)


@slow
def test_imported_sessions_are_a_saga_again_and_the_absent_return_by_name():
    first = arrived()
    second = [go_on(guest) for guest in first[:2]]
    files, me = [g[0].export() for g in (second, first)], Guest("Maya")
    later = Guest("Maya", me.client).sit(me.upload(files[0]))
    me.sit(me.upload(files[1]))
    assert len(me.page("/").select("li.card")) == 1
    invite = later.session.invites.get(role="wanderer", seat=None)
    Guest("").post(f"/join/{invite.token}/", {"name": "player 2"})
    assert party(later)["Ash 2"] == ["Owes the guild"]
    strike(me, "Owes the guild")
    assert ["the guild" in stored(g) for g in (later, second[0])] == [False, True]
    assert me.sit(me.upload(files[0])).session.saga != later.session.saga


@slow
@pytest.mark.parametrize("where", [0, 1])
def test_a_strike_reaches_a_carried_card_that_quoted_the_words(where):
    cards = (Card("burden", ("Doubts that {statement}",)), Card("burden", ("Wet",)))
    pack = Pack("wanderers", "Mine", "", cards)
    gm, one = wandering(1)
    GameSession.objects.update(deck_id=decks.keep(GAMES["wanderers"], pack, "en"))
    actions.move(one, "add", statement="I never lie")
    actions.move(gm, "another_turn")
    actions.move(one, "accept_burden")
    examples = [e.text for e in gm.form("place_burden").select(".hint span")]
    assert "Doubts that I never lie" in examples
    actions.move(gm, "place_burden", burden="Doubts that I never lie")
    actions.move(gm, "mark_road", road="0:on")
    actions.move(gm, "call_onward")
    sessions = [one, go_on(gm) and go_on(one)]
    entry = sessions[where].session.log.get(kind=["statement", "came_back"][where])
    statement = state(sessions[where]).wanderers[0].attributes[0].statements[0]
    sessions[where].post(f"entry/{entry.sequence}/strike/", {"some": "", statement.id: "on"})
    for guest in sessions:
        assert party(guest) == {"Ash 1": ["", "Doubts that [struck]"]}
