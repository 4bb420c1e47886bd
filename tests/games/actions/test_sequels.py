import pytest

from games.models import GameSession
from tests.support.guests import Guest, desert, refusal, soup, wandering

pytestmark = pytest.mark.django_db


def again(opener, **values):
    return opener.send(opener.page("again/").select_one("form[data-again]"), **values)


def accept(guest):
    return guest.send(guest.page().select_one("form[data-sequel]"))


def roles_at_the_next_table(guests, **values):
    guests[0].host("abandon")
    old = guests[0].session.id
    guests[-1].sit(again(guests[-1], **values))
    for guest in guests[:-1]:
        guest.sit(accept(guest))
    (new,) = {guest.session.id for guest in guests}
    assert new != old
    assert [g.session.seats.get(number=g.number).name for g in guests] == [g.name for g in guests]
    return [guest.page().main["data-role"] for guest in guests]


@pytest.mark.parametrize(
    ("start", "values", "roles"),
    [
        (desert, {}, ["journeyer", "guide", "voice"]),
        (desert, {"roles": "passed"}, ["guide", "voice", "journeyer"]),
        (desert, {"game": "wanderers"}, ["wanderer", "gm", "wanderer"]),
        (wandering, {"roles": "passed"}, ["wanderer", "gm", "wanderer"]),
        (wandering, {"game": "desert-journey"}, ["guide", "journeyer", "voice"]),
    ],
)
def test_everyone_takes_their_seat_with_one_press(start, values, roles):
    assert roles_at_the_next_table(start(), **values) == roles


def test_two_who_open_it_at_once_sit_at_one_table_once_each():
    journeyer, guide, _ = desert()
    journeyer.host("abandon")
    forms = [(g, g.page("again/").select_one("form[data-again]")) for g in (journeyer, guide)]
    seats = [guest.send(form)["Location"] for guest, form in forms * 2]
    assert seats[:2] == seats[2:]
    assert GameSession.objects.count() == 2


def test_a_game_in_play_has_no_sequel_and_a_deleted_one_can_be_opened_anew():
    journeyer, guide, _ = desert()
    assert "still going" in refusal(again(guide))
    journeyer.host("abandon")
    new = again(guide)["Location"].split("/")[2]
    GameSession.objects.filter(id=new).delete()
    stale = journeyer.send(journeyer.page().select_one("form[data-sequel]"))
    assert stale["Location"] == journeyer.url + "again/"
    assert journeyer.sit(again(journeyer)).page().main["data-role"] == "journeyer"


def test_passed_round_everyone_has_each_role_once_whoever_taps_first():
    guests, played = list(desert(voices=2)), []
    for opener in (3, 0, 2, 1):
        next(g for g in guests if g.number == g.session.host).host("abandon")
        guests[opener].sit(again(guests[opener], roles="passed"))
        for guest in reversed(guests):
            if guest is not guests[opener]:
                guest.sit(accept(guest))
        played.append([g.session.seats.get(number=g.number).role for g in guests])
    for roles in zip(*played, strict=True):
        assert sorted(roles) == ["guide", "journeyer", "voice", "voice"]
    assert guests[0].session.title == "The Long Way Home (5)"


@pytest.mark.parametrize(
    ("title", "offered"),
    [("Rain", "Rain (2)"), ("Rain (9)", "Rain (10)"), ("x" * 60, "x" * 56 + " (2)")],
)
def test_the_next_title_is_numbered(title, offered):
    host = Guest("Maya").create("wanderers", "gm", title)
    host.host("abandon")
    assert host.sit(again(host)).session.title == offered


def test_a_ring_keeps_who_guides_whom():
    ana = Guest("Ana").create("desert-journey", "journeyer", journeyers="3")
    ben, cy = (Guest(name).join(ana.invite("journeyer")) for name in ("Ben", "Cy"))
    ana.host("abandon")
    ben.sit(again(ben))
    assert [g.sit(accept(g)).number for g in (ana, cy)] == [3, 2]


@pytest.mark.parametrize("opens", [True, False])
def test_someone_with_two_seats_gets_both_as_promised(opens):
    journeyer, guide = desert(voices=0)
    voice = Guest("Echo", journeyer.client).join(journeyer.invite("voice"))
    journeyer.host("abandon")
    voice.sit(again(voice) if opens else again(guide) and accept(voice))
    journeyer.sit(accept(journeyer))
    assert [g.page().main["data-role"] for g in (journeyer, voice)] == ["journeyer", "voice"]
    assert voice.session.seats.count() == 3


def test_a_promised_seat_is_waited_for_by_name_and_its_link_is_only_on_the_host_s_page():
    journeyer, guide, _ = desert()
    journeyer.host("abandon")
    journeyer.sit(again(journeyer)).move("sheet", name="Noor")
    journeyer.move("open_scene")
    page = journeyer.page()
    assert "Sam to take the Guide’s seat" in page.select_one("#turn").text
    assert [link["data-invite"] for link in page.select("[data-invite]")] == ["any", "voice"]
    assert not page.select("#invites[open]")

    Guest("Lee").join(journeyer.invite("guide"))
    taken = accept(guide)
    assert "Someone else has taken the seat" in refusal(taken)
    form = soup(taken).select_one("form[data-sequel]")
    assert "as Voice" in form.text
    assert guide.sit(guide.send(form)).page().main["data-role"] == "voice"


def test_someone_removed_from_the_next_table_does_not_get_back_by_the_last():
    journeyer, _, voice = desert()
    journeyer.host("abandon")
    journeyer.sit(again(journeyer))
    journeyer.host("remove", accept(voice)["Location"].split("/")[3])
    assert "has removed you" in refusal(accept(voice))
