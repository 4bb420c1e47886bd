"""Who is told, and when. The delay is its default, a minute."""

import pytest

from games.alerts.models import Turn
from games.live import presence
from games.queue.models import Job
from tests.games.actions.test_returning import ask
from tests.support.guests import Guest, desert, to_the_vote, wandering
from tests.support.receivers import Chat

GO_ON = "Your move: go on"


def opens_the_table(guest, seconds=3600):
    presence.mark(guest.session.id, [], {"tab": guest.number}, seconds)


def test_a_table_where_nobody_listens_keeps_no_turns():
    guide = desert(0)[1]
    guide.move("call")
    assert (Turn.objects.count(), Job.objects.count()) == (0, 0)


def test_a_turn_is_told_once_after_the_delay_and_once_more_after_a_day(clock, phone_of, chat_of):
    journeyer, guide = desert(0)
    chat, mine, theirs = chat_of(journeyer), phone_of(guide), phone_of(journeyer)
    clock.passes(59)
    journeyer.say("hello?")
    journeyer.move("narrate", text="The wind rose.")
    assert mine.lines == chat.lines == []
    clock.passes(1)
    assert mine.messages == [
        {"title": "The Long Way Home", "body": GO_ON, "url": f"/s/{guide.session.id}/"}
    ]
    journeyer.move("narrate", text="And rose.")
    clock.passes(hours=23)
    assert chat.lines == ["Waiting for Sam to go on."]
    clock.passes(days=9)
    assert mine.lines == [GO_ON, f"A day has gone by. {GO_ON}"]
    assert chat.lines[1:] == ["A day has gone by. Waiting for Sam to go on."]
    assert (theirs.lines, Job.objects.count()) == ([], 0)


def test_whoever_moves_within_the_delay_is_not_told(clock, phone_of):
    journeyer, guide = desert(0)
    mine, theirs = phone_of(guide), phone_of(journeyer)
    clock.passes(50)
    guide.move("call")
    clock.passes(50)
    journeyer.move("pick_challenge", challenge="journey")
    clock.passes(50)
    assert mine.lines == theirs.lines == []
    clock.passes(10)
    assert (mine.lines, theirs.lines) == ([], ["Your move: roll"])


def test_the_steps_of_one_turn_are_told_once(clock, phone_of, dice):
    journeyer, guide = desert(0)
    to_the_vote(journeyer, guide)
    phone = phone_of(journeyer)
    clock.passes(60)
    dice += [1, 1, 1, 1]
    journeyer.move("roll")
    clock.passes(hours=1)
    assert "break_tie" in journeyer.moves()
    assert phone.lines == ["Your move: roll"]


def test_two_turns_in_a_row_for_one_seat_are_two_turns(clock, phone_of):
    journeyer = Guest("Maya").create("desert-journey", "journeyer")
    phone, waiting = phone_of(journeyer), journeyer.session.waiting
    clock.passes(60)
    journeyer.move("sheet")
    clock.passes(60)
    assert journeyer.session.waiting == waiting
    assert phone.lines == ["Your move: write a character", "Your move: open the scene"]


def test_the_chat_hears_of_several_players_in_one_message(clock, chat_of):
    journeyer, guide, first, _second, _third = desert(3)
    chat = chat_of(journeyer)
    to_the_vote(journeyer, guide)
    first.move("vote")
    clock.passes(hours=1)
    assert chat.lines == ["Waiting for Voice 2 and Voice 3 to vote."]


def test_whoever_is_looking_is_told_only_if_they_leave_without_moving(clock, phone_of, chat_of):
    journeyer, guide = desert(0)
    chat, phone = chat_of(journeyer), phone_of(guide)
    opens_the_table(guide)
    clock.passes(minutes=5)
    assert phone.lines == chat.lines == []
    presence.hide("tab", hidden=True)
    clock.passes(minutes=5)
    assert (phone.lines, len(chat.lines)) == ([GO_ON], 1)


def test_a_paused_table_is_silent_until_it_resumes(clock, phone_of, chat_of):
    journeyer, guide = desert(0)
    chat, phone = chat_of(journeyer), phone_of(guide)
    journeyer.post("pause/", {"paused": "on"})
    clock.passes(days=3)
    assert phone.lines == chat.lines == []
    journeyer.post("pause/", {"paused": "off"})
    clock.passes(60)
    assert (phone.lines, len(chat.lines)) == ([GO_ON], 1)


@pytest.mark.parametrize("days", [0, 3])
def test_a_new_webhook_hears_of_the_turn_that_is_waiting(clock, phone_of, days):
    journeyer, guide = desert(0)
    phone = phone_of(guide)
    clock.passes(days=days, seconds=60)
    pushed = phone.lines
    for path in ("/api/webhooks/1/first", "/api/webhooks/2/second"):
        chat = Chat(phone.receiver, path)
        journeyer.post("alerts/", {"url": chat.url})
        clock.passes(hours=1)
        assert (chat.lines, phone.lines) == (["Waiting for Sam to go on."], pushed)


def test_a_new_webhook_hears_nothing_of_a_turn_that_has_passed(clock, phone_of, chat_of):
    journeyer, guide = desert(0)
    phone_of(guide)
    clock.passes(60)
    chat = chat_of(journeyer)
    guide.move("call")
    clock.passes(60)
    assert [line.split()[2] for line in chat.lines] == ["Maya"]


def test_a_player_can_silence_one_table(clock, phone_of, chat_of):
    journeyer, guide = desert(0)
    chat, phone = chat_of(journeyer), phone_of(guide)
    guide.post("alerts/", {"handle": "123456789012345678"})
    guide.send(guide.page("alerts/").select_one("form[data-choices]"), silenced="on")
    Guest("Sam", guide.client).create("wanderers", "gm", "Another")
    clock.passes(days=3)
    assert {message["title"] for message in phone.messages} == {"Another"}
    assert [message["allowed_mentions"]["users"] for message in chat.messages] == [[]]
    guide.send(guide.page("alerts/").select_one("form[data-choices]"), silenced="off")
    journeyer.post("pause/", {"paused": "on"})
    journeyer.post("pause/", {"paused": "off"})
    clock.passes(60)
    assert phone.lines[-1] == GO_ON


def test_a_seats_next_holder_inherits_no_alerts_silence_or_handle(clock, phone_of, chat_of):
    journeyer, guide = desert(0)
    chat, old = chat_of(journeyer), phone_of(guide)
    guide.post("alerts/", {"handle": "123456789012345678", "silenced": "on"})
    journeyer.host("hand_over", guide.number)
    clock.passes(hours=1)
    new = phone_of(Guest("Ida").join(journeyer.invite("guide")))
    clock.passes(60)
    assert (old.lines, new.lines) == ([], [GO_ON])
    assert [message["allowed_mentions"]["users"] for message in chat.messages] == [[]]


def test_a_subscription_covers_the_tables_that_its_player_joins_later(clock, phone_of):
    elsewhere = desert(0)[0]
    phone = phone_of(elsewhere)
    gm = Guest("Ida").create("wanderers", "gm", "The Salt Road")
    Guest("Maya", elsewhere.client).join(gm.invite("wanderer"))
    clock.passes(60)
    assert [message["title"] for message in phone.messages] == ["The Salt Road"]


def test_a_subscription_covers_the_tables_that_a_private_link_brings(clock, phone_of):
    here, there = desert(0)[0], desert(0)[1]
    phone = phone_of(here)
    link = here.session.seats.get(number=here.number).player.link
    there.post(f"/me/{link}/")
    clock.passes(60)
    assert phone.lines == [GO_ON]


@pytest.mark.parametrize("taken_back", [False, True])
def test_everyone_hears_that_the_game_has_ended(clock, phone_of, chat_of, taken_back):
    gm, player = wandering(1)
    player.move("add", effect="handle")
    gm.move("mark_road")
    chat, phone = chat_of(gm), phone_of(player)
    gm.move("call_onward")
    assert gm.session.ending == "arrived"
    if taken_back:
        gm.send(gm.page().select_one("form[action$='take-back/']"))
    clock.passes(days=0 if taken_back else 3, seconds=60)
    assert phone.lines == ["The game has ended."] * (not taken_back)
    assert chat.lines.count("The game has ended.") == (not taken_back)


@pytest.mark.parametrize("paused", [False, True])
def test_an_absent_host_is_told_once_that_someone_asks_to_come_back(clock, phone_of, paused):
    host, _, _ = desert()
    if paused:
        host.post("pause/", {"paused": "on"})
    phone, link = phone_of(host), host.invite("voice")
    for name in ("Sam", "Voice 1"):
        ask(link, name)
        clock.passes(1)
    assert phone.lines == ["Someone asks the host to let them back in."]


def test_a_host_with_no_seat_can_ask_to_be_told_of_that_too(clock, phone_of):
    host = Guest("Olga").create("wanderers", "only-host")
    link = host.invite("any")
    Guest("Sam").join(link)
    assert host.page("alerts/").select("[data-notify=host]")
    phone = phone_of(host)
    ask(link, "Sam")
    clock.passes(1)
    assert phone.lines == ["Someone asks the host to let them back in."]
