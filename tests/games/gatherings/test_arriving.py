"""Opening a gathering, and getting into one."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.gatherings import guests
from games.gatherings.models import Gathering
from games.models import Player
from games.packs import decks
from games.web import cookies, rates
from tests.support.gatherings import Organiser, Visitor, room, send
from tests.support.guests import Guest, desert, refusal, soup

pytestmark = pytest.mark.django_db
slow = pytest.mark.slow


def test_the_forms_own_defaults_open_a_gathering_and_seat_a_guest():
    organiser, guest = Organiser("Maya"), Visitor("Sam")
    form = organiser.page("/new/gathering/").select_one("form[data-gathering]")
    page = organiser.sit(organiser.send(form)).page()
    assert organiser.send(form)["Location"] == organiser.url  # a second press
    assert Gathering.objects.count() == 1
    for address in ("a[data-board]", "a[data-export=epub]"):
        assert organiser.get(page.select_one(address)["href"]).status_code == 200
    guest.join(page.select_one("[data-invite=gathering]")["value"].removeprefix("http://localhost"))
    assert not guest.page().select("a[data-my-table]")
    for _press in range(2):
        organiser.send(page.select_one("form[data-seat-everyone]"))
    assert organiser.gathering.sessions.count() == 1
    table = guest.page(guest.page().select_one("a[data-my-table]")["href"])
    assert table.main["data-role"] == "journeyer"


def test_the_code_leads_to_the_link_however_it_is_typed_until_it_lapses():
    organiser = Organiser("Maya").open()
    code, guest = organiser.page().select_one("[data-short-code]").text, Guest("Sam")
    action = guest.page("/").select_one("form[data-code]")["action"]
    wide = "".join(chr(ord(sign) + 0xFEE0) for sign in code)
    for typed in (code, f" {code.lower().replace('-', ' ')} ", wide):
        assert guest.get(action, data={"code": typed})["Location"] == organiser.link
    Gathering.objects.update(code_lapses=timezone.now())
    lapsed = guest.get(action, data={"code": code})
    assert "No gathering has that code now" in refusal(lapsed)
    assert soup(lapsed).select_one("[name=code]")["value"] == code
    organiser.press("new-code")
    assert organiser.gathering.live_code not in ("", code)


def test_a_guesser_is_stopped_even_at_the_right_code(settings, monkeypatch):
    code, guesser = Organiser("Maya").open().gathering.live_code, Guest("")
    settings.RATE_LIMITS = True
    monkeypatch.setitem(rates.LIMITS, "codes", (3, 10**9))
    guesser.get("/code/")
    answers = [guesser.get("/code/", data={"code": c}) for c in ("C", "D", "F", code)]
    assert [answer.status_code for answer in answers] == [404, 404, 404, 429]


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"game": "chess"}, "Pick one of the options"),
        ({"table_size": "99"}, "Pick one of the options"),
        ({"pack": "small-debts", "game": "wanderers"}, "for another game"),
        ({"title": "x" * 61}, "60"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(wrong, told):
    response = Guest("Maya").post("/new/gathering/", {"about": "Thursdays at seven"} | wrong)
    assert told in refusal(response)
    assert soup(response).select_one("[name=about]")["value"] == "Thursdays at seven"
    assert not Gathering.objects.exists()


def test_a_full_gathering_says_so_and_its_guests_can_still_change_their_wish(monkeypatch):
    monkeypatch.setattr(guests, "MOST_GUESTS", 1)
    organiser, first = room(1, seated=False)
    assert "is full" in refusal(Guest("").post(organiser.link, {"name": "Sam"}))
    first.sit(send(first, first.page().select_one("form[data-join]"), role="gm"))
    assert organiser.gathering.guests.get().wish == "gm"


@pytest.mark.parametrize(
    ("game", "gentle"),
    [
        ("wanderers", "Under the Hedge"),
        pytest.param("desert-journey", "Sand in Your Slippers", marks=slow),
    ],
)
def test_a_class_starts_gently_and_its_switches_reach_its_tables(game, gentle):
    teacher, pupil = room(1, game, kind="class")
    session = pupil.session
    assert decks.load(session.deck_id).name == gentle
    assert (session.in_class, session.recordings, session.pictures) == (True, False, False)
    pupil.host("share")
    assert not pupil.session.share
    assert not pupil.page(pupil.home).select("[data-invite]")
    teacher.press("settings", teacher.home + "settings/", pictures="on", public_links="on")
    pupil.host("share")
    assert (pupil.session.recordings, pupil.session.pictures) == (False, True)
    assert pupil.session.share


@slow
def test_an_organiser_gets_nothing_of_a_guests_other_games():
    organiser, (elsewhere, *_others) = Organiser("Lee").open(), desert()
    elsewhere.post(organiser.link, {"name": "Ann"})
    organiser.seat_everyone()
    table = f"/s/{organiser.gathering.tables.get().id}/0/"
    paths = [
        "/",
        "/characters/",
        "/search/?q=rain",
        organiser.page_of("Ann"),
        table,
        table + "host/",
    ]
    paths += [organiser.home + page for page in ("", "organiser/", "guests/", "anthology/")]
    secrets = ["Noor", "Long Way Home", "Maya", elsewhere.session_id]
    secrets += Player.objects.filter(seats__isnull=False).values_list("link", flat=True)
    for path in paths:
        shown = organiser.page(path).decode()
        assert not [secret for secret in secrets if secret in shown], path
    for seat in (0, elsewhere.number):
        assert organiser.get(f"/s/{elsewhere.session_id}/{seat}/").status_code == 403


@slow
def test_the_job_can_be_shared_once_with_each_link_and_taken_back():
    organiser, guest = room(1)
    sharing, table = organiser.home + "organisers/", f"/s/{guest.session_id}/0/"
    link = organiser.page(sharing).select_one("[data-invite=organiser]")["value"]
    link, helper = link.removeprefix("http://localhost"), Organiser("Lee")
    helper.sit(helper.send(helper.page(link).select_one("form[data-organise]"), name="Lee"))
    helper.press("announce", text="Tea is ready")
    assert "Tea is ready" in guest.text()
    assert helper.get(table + "host/").status_code == 200
    assert guest.post(link, {"name": "Me too"}).status_code == 404
    first, second = helper.page(sharing).select("form[data-organiser]")
    helper.send(first)
    assert organiser.gathering.organisers.count() == 2
    organiser.post(sharing, {"organiser": second.select_one("[name=organiser]")["value"]})
    assert helper.get(table).status_code == helper.get().status_code == 403
    organiser.post(sharing, {"organiser": first.select_one("[name=organiser]")["value"]})
    assert organiser.gathering.organisers.count() == 1


@slow
def test_it_is_on_its_peoples_home_pages_and_follows_their_private_links():
    organiser, guest = room(1, title="<b>Thursday</b>", about="In the library")
    for person, page in ((organiser, organiser.url), (guest, guest.home)):
        elsewhere = desert()[0]
        player = cookies.player_with(elsewhere.client.cookies["wayside"].value)
        person.post(f"/me/{Player.objects.get(pk=player).link}/")
        card = elsewhere.page("/").select_one("[data-my-gathering]")
        assert (card.a["href"], card.a.text, card.p.text) == (
            page,
            "<b>Thursday</b>",
            "In the library",
        )
    assert not Guest("").page("/").select("[data-my-gathering]")


@slow
def test_replacing_the_link_shuts_out_its_code_too_and_keeps_the_guests():
    organiser, guest = room(1, seated=False)
    code = organiser.gathering.live_code
    assert code in organiser.text(organiser.home + "print/")
    organiser.press("replace-link")
    assert Guest("").get(organiser.link).status_code == 404
    assert Guest("").get("/code/", data={"code": code}).status_code == 404
    assert guest.get().status_code == 200
    assert organiser.gathering.code_lapses > timezone.now() + timedelta(hours=23)


@slow
def test_turning_public_links_off_revokes_those_that_exist():
    organiser, guest = room(1)
    settings, reader = organiser.home + "settings/", guest.share()
    organiser.press("settings", settings, pictures=None)
    assert reader.get().status_code == 200
    organiser.press("settings", settings, public_links=None)
    assert reader.get().status_code == 404
    assert "The organiser revokes the public link." in guest.text()

    organiser.post(f"/s/{guest.session_id}/0/host/", {"tool": "share"})
    organiser.press("settings", settings, title="Friday")
    assert guest.session.share
