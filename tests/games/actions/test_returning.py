"""“I was already here.”"""

from datetime import timedelta
from urllib.parse import urlsplit

from django.db.models import F

from games.actions import returning
from games.models import Knock
from tests.support.guests import Guest, desert, refusal, soup, wandering


def ask(link, name, guest=None):
    """Returns the new browser, at the page where it waits."""
    guest = guest or Guest(name)
    form = guest.page(link).select_one("form[data-knock]")
    button = next(button for button in form.select("button") if button.text == name)
    return guest.sit(guest.send(form, seat=button["value"]))


def answer(host, tool="let_in", which=0):
    return host.send(host.page().select("form[data-let-in]")[which], tool=tool)


def names(guest, link):
    return [button.text for button in guest.page(link).select("form[data-knock] button")]


def test_asking_gives_nothing_and_one_press_gives_that_seat_alone():
    journeyer, guide, voice = desert()
    voice.say("A whisper", "voices")
    voice.say("My own words")
    seat, elsewhere = voice.url, voice.create("wanderers", "gm", "Another game").url
    again = ask(journeyer.invite("voice"), "Voice 1")
    code = again.page().select_one("[data-code]").text
    assert again.get(seat).status_code == 403
    assert "A whisper" not in again.text() + again.text("/")
    assert code in journeyer.page().select_one("form[data-let-in]").text
    assert not guide.page().select("form[data-let-in]")
    assert again.get(headers={"HX-Request": "true"}).status_code == 204

    assert answer(journeyer).status_code == 302
    assert again.get(headers={"HX-Request": "true"})["HX-Redirect"] == seat
    assert again.sit(again.get()).url == seat
    assert "A whisper" in again.text()
    assert again.page(f"entry/{again.entry('My own words')}/").select("form[action$='correct/']")
    assert "Maya lets Voice 1 back in" in guide.page().text
    assert not journeyer.page().select("form[data-let-in]")
    assert [again.get(elsewhere).status_code, voice.get(elsewhere).status_code] == [403, 200]
    assert "Another game" not in again.text("/")
    assert "let you back in on another browser" in refusal(voice.get(seat))
    assert journeyer.upload(journeyer.export()).status_code == 302


def test_a_character_stays_with_its_owner_and_the_newcomer_gets_one_from_the_sheet():
    gm, player, _ = wandering()
    before = gm.session.seats.get(number=player.number).character
    again = ask(gm.invite("wanderer"), "Player 1")
    answer(gm)
    after = gm.session.seats.get(number=player.number).character
    assert (after.name, after.pk != before.pk) == ("Ash 1", True)
    assert all("Ash 1" in guest.text("/characters/") for guest in (player, again))


def test_a_used_invite_and_the_hosts_link_both_lead_there_even_after_the_end():
    host = Guest("Maya").create("desert-journey", "journeyer")
    guide = Guest("Sam").join(link := host.invite("guide"))
    form = soup((early := Guest("Sam")).get(link)).select_one("details[open] form[data-knock]")
    assert early.send(form).status_code == 302
    host.host("abandon")
    assert not guide.page("host/").select("[data-way-in]")
    again = ask(urlsplit(host.page("host/").select_one("[data-way-in]")["value"]).path, "Sam")
    answer(host, which=1)
    assert again.get()["Location"] == guide.url


def test_nobody_asks_for_the_hosts_seat_and_the_host_asks_for_none():
    journeyer, guide, voice = desert()
    link = journeyer.invite("voice")
    assert [names(g, link) for g in (Guest("New"), guide, journeyer)] == [
        ["Sam", "Voice 1"],
        ["Voice 1"],
        [],
    ]
    for guest, seat in ((Guest("New"), journeyer.number), (journeyer, voice.number), (guide, "²")):
        assert "can’t be asked for" in refusal(guest.post(link + "back/", {"seat": seat}))
    assert not Knock.objects.exists()


def test_only_the_host_answers_and_is_told_when_the_asker_has_a_seat():
    journeyer, guide, voice = desert()
    seat = guide.url
    ask(journeyer.invite("voice"), "Voice 1", guide)
    form = journeyer.page().select_one("form[data-let-in]")
    assert "Sam asks for Voice 1’s seat too" in form.text
    values = {"tool": "let_in", "target": form.select_one("[name=target]")["value"]}
    assert guide.post(seat + "let-in/", values).status_code == 403
    other_host, *_ = desert()
    assert "answered or withdrawn" in refusal(other_host.post("let-in/", values))
    answer(journeyer, "turn_away")
    assert "weren’t let in" in refusal(guide.get())
    assert voice.get().status_code == 200


def test_of_two_who_ask_for_a_seat_only_the_one_pressed_for_gets_it():
    journeyer, *_ = desert()
    impostor, friend = (ask(journeyer.invite("voice"), "Sam") for _ in range(2))
    stale = journeyer.page().select_one("form[data-let-in]")
    assert len({g.page().select_one("[data-code]").text for g in (impostor, friend)}) == 2
    answer(journeyer, which=1)
    assert "answered or withdrawn" in refusal(journeyer.send(stale, tool="let_in"))
    assert friend.get().status_code == 302
    assert "weren’t let in" in refusal(impostor.get())


def test_a_knock_lapses_with_its_invite_its_seat_or_a_week():
    def replace_invite(host, _guide):
        host.host("replace_invite", host.session.invites.get(role="voice").pk)

    for lapse in (
        replace_invite,
        lambda host, guide: host.host("hand_over", guide.number),
        lambda host, guide: host.host("pass_hosting", guide.number),
        lambda *_: Knock.objects.update(at=F("at") - timedelta(days=8)),
    ):
        journeyer, guide, _ = desert()
        again = ask(journeyer.invite("voice"), "Sam")
        form = journeyer.page().select_one("form[data-let-in]")
        lapse(journeyer, guide)
        assert journeyer.send(form, tool="let_in").status_code in (403, 422)
        assert again.get(guide.url).status_code == 403
        assert refusal(again.get())


def test_only_so_many_wait_and_asking_again_replaces_the_last(monkeypatch):
    monkeypatch.setattr(returning, "MOST_KNOCKS", 1)
    journeyer, guide, _ = desert()
    link = journeyer.invite("voice")
    ask(link, "Voice 1", ask(link, "Sam"))
    assert [knock.seat.name for knock in Knock.objects.all()] == ["Voice 1"]
    assert "Too many" in refusal(Guest("New").post(link + "back/", {"seat": guide.number}))


def test_a_request_outlasts_the_removal_of_someone_else_who_came_by_that_link():
    journeyer, _, first, second = desert(voices=2)
    link = journeyer.invite("voice")
    again, removed = ask(link, "Voice 1"), second.number
    ask(link, "Sam", second)
    journeyer.host("remove", removed)
    assert journeyer.invite("voice").split("/")[2] not in again.page().prettify()
    assert [g.get(link + "back/").status_code for g in (second, Guest("New"))] == [404, 404]
    assert again.post(link + "back/", {"seat": 2}).status_code == 404
    (form,) = journeyer.page("host/").select("form[data-let-in]")
    journeyer.send(form, tool="let_in")
    assert again.get()["Location"] == first.url


def test_a_browser_is_told_how_it_last_lost_its_seat():
    journeyer, guide, _ = desert()
    again = ask(journeyer.invite("voice"), "Sam")
    answer(journeyer)
    journeyer.host("hand_over", guide.number)
    assert "to someone else" in refusal(again.get(guide.url))
