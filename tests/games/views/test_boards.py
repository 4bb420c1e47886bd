"""The boards: a gathering's and a single table's."""

import pytest

from tests.support import actions
from tests.support.gatherings import room
from tests.support.guests import Guest, desert, hurry, soup


def poll(viewer, address, page):
    shown = page.select_one("[data-board-version]")["data-board-version"]
    glue = "&" if "?" in address else "?"
    return viewer.get(f"{address}{glue}shown={shown}", headers={"HX-Request": "true"})


def by_role(guests):
    return {guest.session.seats.get(number=guest.number).role: guest for guest in guests}


def a_night(**values):
    organiser, *guests = room(2, "desert-journey", ("journeyer", "guide"), **values)
    journeyer, guide = map(by_role(guests).get, ("journeyer", "guide"))
    actions.move(journeyer, "sheet", name="Noor", city="finish the boat", desert="the empty chair")
    actions.move(journeyer, "open_scene", text="stood in the <b>rain</b>")
    return organiser, organiser.page().select_one("a[data-board]")["href"], journeyer, guide


def test_a_tables_board_is_live_and_public_even_from_a_seat():
    journeyer, guide, _voice = desert()
    address = guide.page().select_one("a[data-board]")["href"]
    guide.say("my secret plan", "notes")
    journeyer.say("between us")
    page = guide.page(address)
    assert "stood in the rain" in page.main.text
    assert "secret plan" not in str(page)
    assert "between us" not in str(page)
    assert poll(guide, address, page).status_code == 204
    journeyer.post(f"entry/{journeyer.entry('stood in the rain')}/strike/")
    assert "stood in the rain" not in soup(poll(guide, address, page)).main.text

    television = journeyer.share()
    link = journeyer.page("host/").select_one("[data-board-link]")["value"]
    assert link.endswith(television.url + "board/")
    assert television.page("board/")
    journeyer.host("unshare")
    assert television.get("board/").status_code == 404


def test_a_gatherings_board_needs_only_its_link_and_shows_nothing_private():
    organiser, address, journeyer, guide = a_night(kind="class")
    projector, gathering = Guest("Projector"), organiser.gathering
    guide.say("my secret plan", "notes")
    journeyer.say("between us")
    for path in (address, f"{address}?table=1"):
        page = projector.page(path)
        assert page.select_one("[data-code]").text == gathering.live_code
        assert "stood in the <b>rain</b>" in page.select_one("[data-table='1']").text
        for private in ("secret plan", "between us", journeyer.session_id, gathering.id):
            assert private not in str(page)
    organiser.press("replace-link")
    assert projector.get(address).status_code == 404


def test_it_asks_as_little_of_the_database_for_an_unchanged_table(django_assert_max_num_queries):
    organiser, address, _journeyer, _guide = a_night()
    projector = Guest("Projector")
    page = projector.page(address)
    with django_assert_max_num_queries(2):
        assert poll(projector, address, page).status_code == 204
    gathering = organiser.gathering
    gathering.announcement = "Ten minutes left"
    gathering.save()
    with django_assert_max_num_queries(2):
        assert "Ten minutes left" in soup(poll(projector, address, page)).text


@pytest.mark.slow
def test_a_table_can_keep_its_words_off_the_board_and_still_shows_its_rolls():
    _organiser, address, journeyer, guide = a_night()
    projector = Guest("Projector")
    hurry([journeyer, guide], 12)
    guide.send(guide.page().select_one("form[data-board-choice]"))
    assert "off the board" in journeyer.page().select_one("[data-log=talk]").text
    assert journeyer.session.log.order_by("sequence").last().author == ""
    for path in (address, f"{address}?table=1"):
        table = projector.page(path).select_one("[data-table]")
        assert "Scene" in table.text
        assert table.select(".score")
        for words in ("Noor", "rain", "words 1", "boat", "Guest"):
            assert words not in str(table)
    journeyer.send(journeyer.page().select_one("form[data-board-choice]"))
    assert "Noor" in projector.text(f"{address}?table=1")
