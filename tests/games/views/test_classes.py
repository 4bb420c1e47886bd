"""The ruling on gatherings and classes, at the table."""

import pytest

from games.attachments.models import Attachment
from games.models import GameSession, HeldStrike
from tests.games.actions.test_strikes import asked, card, latest, strike
from tests.games.views.test_boards import a_night
from tests.seams import stored
from tests.support import photos, recordings
from tests.support.guests import Guest, refusal
from tests.support.jobs import Clock


def at_the_table(organiser, guest):
    host = Guest(organiser.name, organiser.client)
    host.url = f"/s/{guest.session_id}/0/"
    return host


def a_class():
    organiser, board, journeyer, guide = a_night(kind="class")
    return at_the_table(organiser, journeyer), board, journeyer, guide


def answer(teacher, how):
    return teacher.send(teacher.page().select_one("form[data-held-strike]"), answer=how)


def test_a_gatherings_organiser_sees_what_a_public_link_would_and_the_table_is_told():
    organiser, _board, journeyer, guide = a_night()
    host = at_the_table(organiser, journeyer)
    journeyer.say("between us")
    assert "between us" not in host.text() + host.text("story/?talk=on")
    page = guide.page()
    assert "as a public link would" in page.select_one("[data-who-sees]").text
    assert not page.select("[data-overseen]")
    rain = guide.entry("rain")
    assert host.post(f"entry/{rain}/strike/").status_code == 403
    guide.post(f"entry/{rain}/strike/")
    assert not HeldStrike.objects.exists()
    assert guide.host("share").status_code == 302


def test_in_a_class_the_organiser_reads_everything_and_every_box_says_so():
    teacher, _board, journeyer, guide = a_class()
    journeyer.say("between us")
    guide.say("my secret plan", "notes")
    journeyer.post("boundary/", {"text": "spiders"})
    for words in ("between us", "my secret plan", "spiders"):
        assert words in teacher.text()
    assert teacher.page("search/?q=secret").select("mark")
    assert "secret plan" not in journeyer.text()
    for page in (guide.page(), journeyer.page(), journeyer.page(f"entry/{guide.entry('rain')}/")):
        boxes = page.select("textarea:not([hidden]), input[type=text]")
        assert boxes
        assert all(box.find_next_sibling().has_attr("data-overseen") for box in boxes)


def test_pupils_make_no_public_link_even_when_one_of_them_hosts():
    teacher, _board, journeyer, guide = a_class()
    assert guide.host("share").status_code == 403
    teacher.host("pass_hosting", journeyer.number)
    assert "only the organiser" in refusal(journeyer.host("share"))
    assert teacher.share().page()
    teacher.host("remove", journeyer.number)
    assert teacher.session.host == 0


@pytest.mark.slow
def test_a_strike_hides_the_words_until_the_organiser_answers():
    teacher, board, journeyer, guide = a_class()
    before, rain = stored.words(guide.session), guide.entry("rain")
    guide.post(f"entry/{rain}/strike/")
    for path in ("", "story/", "export.json", "replay/?step=9", board):
        assert "rain<" not in journeyer.text(path).replace("&lt;", "<"), path
    form = teacher.page().select_one("form[data-held-strike]")
    assert "rain" in form.text
    assert guide.name not in form.text
    assert guide.post(form["action"].replace("/0/", f"/{guide.number}/")).status_code == 403

    answer(teacher, "restore")
    assert stored.words(guide.session) == before
    assert not guide.session.log.filter(struck=True)
    assert journeyer.page("search/?q=rain").select("mark")
    assert "already been answered" in refusal(teacher.send(form, answer="confirm"))

    guide.post(f"entry/{rain}/strike/")
    answer(teacher, "confirm")
    assert not HeldStrike.objects.exists()
    assert "stood in the" not in teacher.text()


@pytest.mark.slow
@pytest.mark.parametrize("card_first", [True, False])
def test_restoring_a_card_does_not_bring_back_a_name_that_is_struck_for_good(
    monkeypatch, card_first
):
    pupil, sheet = asked(Clock(monkeypatch), "Noor")
    teacher, *_others = a_class()
    session = pupil.session
    GameSession.objects.filter(pk=session.id).update(
        gathering=teacher.session.gathering, in_class=True
    )
    session.seats.create(number=0)
    teacher = at_the_table(teacher, pupil)
    dealt = latest(pupil, "narration", stand_in=True)["sequence"]
    strikes = [(dealt,), (sheet, "name")]
    for words in strikes if card_first else strikes[::-1]:
        strike(pupil, *words)
    for held in session.held_strikes.all():
        how = "restore" if held.sequence == dealt else "confirm"
        teacher.post(f"held/{held.pk}/", {"answer": how})
    assert card(pupil) == "Do you hear it, [struck]? It waits for you to say: I want to go home."
    strike(pupil, sheet, "city")
    assert "go home" not in card(pupil)
    answer(teacher, "restore")
    assert card(pupil).endswith("I want to go home.")


@pytest.mark.slow
def test_a_struck_recording_is_hidden_and_erased_only_once_that_is_confirmed():
    teacher, _board, journeyer, guide = a_class()
    GameSession.objects.update(recordings=True)
    recordings.record(guide, "narrate")
    entry = guide.session.log.exclude(attached="").get().sequence
    sound = journeyer.page().select_one("audio")["src"]
    for how in ("restore", "confirm"):
        assert journeyer.get(sound).status_code == 200
        journeyer.post(f"entry/{entry}/strike/")
        assert journeyer.get(sound).status_code == 404
        guide.post(f"entry/{entry}/silence/")
        held = teacher.page().select_one("[data-held-strike] audio")["src"]
        assert teacher.get(held).status_code == 200
        answer(teacher, how)
    assert not Attachment.objects.exists()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["scene", "portrait"])
def test_a_struck_picture_waits_for_the_organiser_even_if_it_is_replaced(kind):
    teacher, _board, journeyer, guide = a_class()
    GameSession.objects.update(pictures=True)

    def give(line):
        form = journeyer.page().select_one(f"form[data-picture={kind}]")
        photos.upload(journeyer, form, photos.plain(), description=line)
        return Attachment.objects.latest("pk").token

    def shown():
        return [one.token for one in Attachment.objects.all() if one.token in str(guide.page())]

    first = give("A rude <line>")
    guide.post("picture/remove/", {"picture": first})
    assert not shown()
    answer(teacher, "restore")
    assert shown() == [first]

    guide.post("picture/remove/", {"picture": first})
    second = give("A kind line")
    held = teacher.page().select_one("[data-held-strike]")
    assert first in held.img["src"]
    assert teacher.get(held.img["src"]).status_code == 200
    assert ("A rude <line>" in held.text) == (kind == "scene")
    answer(teacher, "restore")
    assert shown() == [Attachment.objects.get().token] == [second]


@pytest.mark.slow
def test_pupils_cannot_play_again_out_of_their_teachers_sight():
    teacher, _board, journeyer, _guide = a_class()
    teacher.post("host/", {"tool": "abandon"})
    assert "Play again" not in journeyer.page().select_one("#ways-out").text
    assert "next round" in refusal(
        journeyer.send(journeyer.page("again/").select_one("[data-again]"))
    )
    assert not journeyer.session.sequel
