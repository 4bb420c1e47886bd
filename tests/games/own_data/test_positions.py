"""Being forgotten, wherever one sits or once sat."""

from importlib import import_module

import pytest
from django.apps import apps

from games.alerts import preferences
from games.attachments.models import COVER, PORTRAIT, Attachment
from games.live import broadcast
from games.models import GameSession, HeldStrike, Sitting
from games.tables.table import Table
from tests.games.attachments.test_fetching import picture
from tests.games.attachments.test_recorded_moves import hear
from tests.games.own_data.test_own_data import everything_stored, forget
from tests.support import actions
from tests.support.gatherings import room
from tests.support.guests import Guest, desert, hurry, wandering
from tests.support.recordings import post, record, tone
from tests.support.rings import ring
from tests.support.sagas import arrived, go_on

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

VIEWS = ("", "story/?talk=on", "replay/?step=99", "export.md?talk=on", "export.json", "/")


def goes(guest, *others, words=()):
    """Nothing of theirs is left, and the others' pages and exports work."""
    theirs = [text.lower() for text in (guest.name, *words)]
    assert [text for text in theirs if text not in everything_stored()] == []
    assert guest.get("/me/everything.zip").content
    forget(guest, "strike")
    stored = everything_stored()
    assert [stored[max(at - 300, 0) : at + 50] for t in theirs if (at := stored.find(t)) >= 0] == []
    for other in others:
        assert [view for view in VIEWS if other.get(view).status_code != 200] == []
        copy = Guest("Importer")
        forget(copy.sit(copy.upload(other.get("export.wayside").content)), "keep")


def replace(host, guest, name):
    host.host("hand_over", guest.number)
    invite = host.session.invites.get(seat__number=guest.number, revoked=False)
    return Guest(name).join(f"/join/{invite.token}/")


def let_back_in(host, guest):
    phone = Guest(guest.name)
    invite = host.session.invites.filter(revoked=False).first()
    phone.post(f"/join/{invite.token}/back/", {"seat": guest.number})
    host.post("let-in/", {"tool": "let_in", "target": invite.knocks.get().pk})
    phone.url = guest.url
    return phone


def test_a_seat_that_changed_hands_twice():
    gm, first, other = wandering()
    first.say("from the first")
    second = replace(gm, first, "Secundus")
    second.say("from the second")
    third = replace(gm, second, "Tertia")
    goes(first, gm, third, words=["from the first", "Ash 1"])
    assert "from the second" in other.text()
    goes(second, gm, words=["from the second"])


def test_a_seat_that_was_lost_before_sittings_were_kept():
    gm, first, _other = wandering()
    first.say("from the first")
    second = replace(gm, first, "Secundus")
    second.say("from the second")
    Sitting.objects.all().delete()
    import_module("games.migrations.0026_earlier_sittings").note_lost_seats(apps, None)
    goes(first, second, words=["from the first"])
    assert "from the second" in gm.text()


def test_words_follow_a_seat_to_a_second_browser():
    gm, first, _other = wandering()
    first.say("from the first")
    second = replace(gm, first, "Secundus")
    second.say("from the lost phone")
    phone = let_back_in(gm, second)
    forget(second, "strike")
    assert "from the lost phone" in phone.text()
    goes(phone, gm, words=["from the lost phone"])
    goes(first, gm, words=["from the first"])


@pytest.mark.parametrize("then", ["plays", "passes hosting on"])
def test_a_host_who_once_had_no_seat(then):
    host = Guest("Hester").create("wanderers", "only-host")
    gm = Guest("Gil").join(host.invite("gm"))
    if then == "plays":
        host.join(host.invite("wanderer"))
    else:
        host.host("pass_hosting", gm.number)
    goes(host, gm)


def test_a_guide_and_a_voice_in_the_middle_of_a_vote():
    maya, sam, voice = desert()
    actions.move(sam, "narrate", text="the ferry is late")
    actions.move(sam, "call")
    actions.move(maya, "pick_challenge", challenge="journey")
    sam.name = "'Sam'"  # as stored, and not as a part of other words
    goes(voice, maya)
    goes(sam, maya, words=["the ferry is late"])
    assert hurry([maya, *(Guest(r).join(maya.invite(r)) for r in ("guide", "voice")), *_kept(maya)])


def _kept(host):
    """New players for the seats that still stand empty."""
    invites = host.session.invites.filter(revoked=False, seat__isnull=False, seat__player=None)
    return [Guest("Newcomer").join(f"/join/{invite.token}/") for invite in invites]


def test_a_wanderer_in_the_middle_of_a_turn():
    gm, one, two = wandering()
    actions.move(one, "add", statement="Raised by otters", text="She pays the toll")
    goes(one, gm, two, words=["Raised by otters", "She pays the toll", "Ash 1"])
    assert hurry([gm, two, *_kept(gm)])


def test_open_pages_lose_the_name_on_a_passage_with_a_recording(monkeypatch):
    gm, *_party = wandering()
    sequence, pushed = record(gm, "narrate"), []
    monkeypatch.setattr(
        broadcast, "publish", lambda table, before, entries, **_: pushed.extend(entries)
    )
    forget(gm, "keep")
    assert {entry.author for entry in pushed if entry.sequence == sequence} == {"Player"}


def test_the_host_of_a_ring():
    maya, ben, vic = ring()
    goes(maya, ben, vic, words=["'Ilse'", "stood in the rain"])


def test_a_companion_who_sat_a_session_out():
    gm, one, two = arrived()
    later = go_on(gm)
    one.post("go-on/", {"sit_out": "on"})
    assert "sits this one out" in later.text()
    goes(one, later, two, words=["Ash 1"])


def test_a_companion_whose_earlier_session_was_deleted():
    _gm, one, _two = party = arrived()
    later = go_on(party[0])
    party[0].post("delete/")
    goes(one, later)


def test_a_host_who_went_on_before_anyone_else_came():
    gm, one, two = arrived()
    go_on(gm)
    goes(gm, one, words=["A toll bridge"])
    later = go_on(one)
    assert "Take over as host" in later.text("host/")
    later.host("claim_hosting")
    assert later.session.host == later.number
    assert go_on(two).session_id == later.session_id


def test_a_host_who_asked_to_play_again():
    gm, one, _two = arrived()
    gm.send(gm.page("again/").select_one("main form"))
    assert GameSession.objects.count() == 2
    goes(gm, one)
    assert "Player has opened" in one.page().select_one("[data-sequel]").text


@pytest.mark.parametrize("kind", ["club", "class"])
def test_a_guest_and_then_the_organiser(kind):
    organiser, *guests = room(4, **{"kind": kind} if kind == "class" else {})
    first, second, *others = guests
    for guest in (first, second):
        guest.say(f"a secret of {guest.number}")
        second.post(f"entry/{second.entry(f'a secret of {guest.number}')}/strike/")
    first.say("what the pupil said")
    goes(first, second, words=["what the pupil said"])
    assert f"a secret of {first.number}" not in everything_stored()
    for page in ("organiser/", "anthology/", "anthology.epub", "guests/"):
        assert organiser.get(organiser.home + page).status_code == 200
    forget(organiser, "keep")
    assert [guest.get("story/").status_code for guest in (second, *others)] == [200] * 3
    assert not HeldStrike.objects.exists()
    assert "organiser can read" not in second.text().lower()


def test_an_importer_takes_only_their_own_words_and_voice():
    gm, first, other = wandering()
    first.say("from the first")
    second = replace(gm, first, "Secundus")
    second.say("from the second")
    post(gm, gm.form("narrate"), tone())
    file = second.get("export.wayside").content
    gm.post("delete/")
    importer = Guest("Secundus")
    importer.sit(importer.upload(file))
    back = Guest("Maya").join(importer.invite("gm"))
    goes(importer, words=["from the second"])
    assert "from the first" in back.text()
    assert back.get(back.page().select_one("audio")["src"]).status_code == 200
    Guest(other.name).join(back.invite("wanderer"))
    goes(back)
    assert not Attachment.objects.exists()


@pytest.mark.parametrize("words", ["keep", "strike"])
def test_a_title_is_struck_with_whoever_gave_it_and_at_the_tables_that_inherited_it(words):
    gm, one, two = arrived()
    one.sit(one.send(one.page("again/").select_one("main form")))
    forget(two, "strike")
    titles = GameSession.objects.order_by("created").values_list("title", flat=True)
    assert list(titles.all()) == ["The Salt Road", "The Salt Road (2)"]
    forget(gm, words)
    if words == "strike":
        assert "salt road" not in everything_stored()
        assert one.page("story/").select_one(".cover h1").text == "Wanderers"
    else:
        assert list(titles.all()) == ["The Salt Road", "The Salt Road (2)"]


def test_a_later_hosts_title():
    gm, one, _two = wandering()
    gm.host("pass_hosting", one.number)
    one.post("name/", {"title": "Ines at the weir"})
    goes(one, gm, words=["Ines at the weir"])


def test_words_carried_out_of_a_session_that_only_they_still_sit_at():
    gm, one, two = arrived()
    later = go_on(gm)
    newcomer = Guest("Newcomer").join(later.invite("wanderer"))
    for guest in (one, two):
        forget(guest, "keep")
    assert "The lighthouse" in newcomer.text()
    goes(gm, newcomer, words=["The lighthouse"])


def test_a_finished_session_that_nobody_else_came_to_does_not_end_the_saga():
    gm, one, _two = arrived()
    go_on(gm).host("abandon")
    forget(gm, "keep")
    assert go_on(one).session.episode == 2


def test_a_session_goes_with_the_last_of_those_whom_it_awaited():
    gm, one, two = arrived()
    go_on(gm)
    for guest in (gm, one):
        forget(guest, "keep")
    assert GameSession.objects.count() == 2
    forget(two, "keep")
    assert not GameSession.objects.exists()


def test_a_chat_handle_at_a_seat_that_was_lost():
    gm, first, other = wandering()
    for guest, handle in ((first, "U0FIRST123"), (other, "U0OTHER123")):
        table = Table.load(gm.session_id)
        preferences.set_handle(table, table.seat(guest.number), handle)
    replace(gm, first, "Secundus")
    goes(first, words=["U0FIRST123"])
    assert "u0other123" in everything_stored()


def test_pictures_from_a_lost_phone_go_but_not_an_earlier_holders():
    gm, first, _other = wandering()
    picture(first, PORTRAIT)
    second = replace(gm, first, "Secundus")
    picture(second, COVER)
    forget(let_back_in(gm, second), "keep")
    assert [one.kind for one in Attachment.objects.all()] == [PORTRAIT]


def test_struck_words_are_no_longer_marked_as_heard():
    gm, one, _two = wandering()
    hear(gm, record(gm, "narrate"), "The ferry had gone")
    assert "heard by a machine" in one.text()
    forget(gm, "strike")
    assert "heard by a machine" not in one.text()
