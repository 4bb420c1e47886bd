"""A gathering's stories as one volume."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.games.library.book.test_epub import complaints
from tests.support import actions
from tests.support.gatherings import room
from tests.support.guests import Guest, refusal
from tests.support.sagas import go_on

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def two_tables(**values):
    organiser, *guests = room(6, wishes=["gm", "gm"], table_size="3", **values)
    gms = sorted(guests[:2], key=lambda gm: gm.session.table_number)
    for number, gm in enumerate(gms, 1):
        actions.move(gm, "narrate", text=f"Told at table {number}")
        gm.say("Only talk")
        gm.say("Only notes", "notes")
        actions.move(gm, "narrate", text="Taken back")
        gm.send(gm.page().select_one("form[action$='take-back/']"))
    return organiser, *gms


def page_and_epub(organiser, reader):
    address = organiser.page().select_one("a[data-export=epub]")["href"]
    epub = ZipFile(BytesIO(reader.get(f"{address}?talk=on").content))
    bound = "".join(
        epub.read(name).decode() for name in epub.namelist() if not name.endswith(".png")
    )
    return reader.text(organiser.home + "anthology/?talk=on"), bound


@pytest.mark.parametrize("values", [{}, {"kind": "class"}])
def test_it_has_what_a_public_link_would_of_the_tables_that_stay_in(values):
    organiser, first, second = two_tables(**values)
    link = organiser.post(f"/s/{first.session_id}/0/host/", {"tool": "share"})
    assert link.status_code == 302
    for form in page_and_epub(organiser, organiser):
        assert all(words in form for words in ("Told at table 1", "Told at table 2", "Guest 1"))
        hidden = ("Only talk", "Only notes", "Taken back", "Maya", first.session.share)
        assert [words for words in hidden if words in form] == []
    second.send(second.page().select_one("form[data-anthology]"))
    for form in page_and_epub(organiser, first):
        assert ("Told at table 1" in form, "Told at table 2" in form) == (True, False)
    assert Guest("Stranger").get(organiser.home + "anthology.epub").status_code == 403


def test_epubcheck_passes_it_full_and_empty(tmp_path):
    for organiser in (two_tables()[0], room(0, seated=False)[0]):
        assert complaints(organiser.get(organiser.home + "anthology.epub").content, tmp_path) == []


def test_a_table_goes_on_outside_its_gathering_where_the_organiser_cannot_follow():
    organiser, gm, _other = two_tables()
    hosting = f"/s/{gm.session_id}/0/"
    organiser.post(f"{hosting}host/", {"tool": "abandon"})
    later = go_on(gm)
    actions.move(later, "narrate", text="Told at home")
    assert later.session.gathering is None
    assert "Told at home" in gm.text("story/")
    assert not any(
        "Told at home" in organiser.text(path)
        for path in (f"{hosting}story/", organiser.home + "anthology/")
    )
    assert "no seat" in refusal(organiser.post(f"{hosting}go-on/"))


def test_a_class_goes_on_only_by_its_rounds():
    organiser, gm, _other = two_tables(kind="class")
    organiser.post(f"/s/{gm.session_id}/0/host/", {"tool": "abandon"})
    assert not gm.page().select("form[data-continue]")
    assert "next round" in refusal(gm.post("go-on/"))


def test_its_contents_name_each_table_once():
    organiser, _first, second = two_tables()
    organiser.post(f"/s/{second.session_id}/0/host/", {"tool": "rename", "title": "Rain"})
    lines = organiser.page(organiser.home + "anthology/").select(".volume .contents li")
    assert [(line.small.text, line.bdi.text) for line in lines] == [
        ("Wanderers", "Table 1 · Story night"),
        ("Table 2", "Rain"),
    ]
