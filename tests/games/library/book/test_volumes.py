"""A saga as one volume, which holds nothing that its reader could not open before."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.games.actions.test_sagas import three_sessions
from tests.games.library.book.test_epub import complaints
from tests.support import actions
from tests.support.sagas import arrived, go_on

pytestmark = pytest.mark.django_db

TOLD = ("She pays the toll", "No water", "Gulls overhead")  # one in each session, and never carried


def everywhere(guest, query=""):
    """The volume in each of its forms."""
    epub = ZipFile(BytesIO(guest.get(f"export.epub{query}").content))
    bound = "".join(epub.read(n).decode() for n in epub.namelist() if n.endswith(".xhtml"))
    return [bound, *(guest.text(path + query) for path in ("story/", "export.html", "export.md"))]


def reads(guest):
    found = [bool(guest.page(f"search/?q={words}").select("mark")) for words in TOLD]
    assert all([words in form for words in TOLD] == found for form in everywhere(guest))
    return found


@pytest.fixture
def saga():
    sessions = three_sessions()
    actions.move(sessions[2][0], "narrate", text=TOLD[2])
    return sessions


def test_a_saga_is_one_entry_and_one_volume():
    first = arrived()[0]
    second = go_on(first)
    (entry,) = first.page("/").select("li.card")
    assert (entry.h3.text, entry.a["href"]) == ("The Salt Road", second.url)
    page = second.page("story/")
    assert [h1.text for h1 in page.select("h1")][1:] == ["The Salt Road", "The Salt Road (2)"]
    assert page.select_one("[data-volume] svg[data-road]")
    ids = [tag["id"] for tag in page.select("[id]")]
    assert len(ids) == len(set(ids))
    assert {link["href"][1:] for link in page.select(".book a[href^='#']")} <= set(ids)
    assert [link["href"] for link in page.select("[data-episode]")] == [first.url, second.url]


@pytest.mark.slow
def test_each_player_reads_the_sessions_that_they_sat_in(saga):
    first, _second, third = saga
    first[0].say("The keeper is their father", "notes")
    assert reads(first[1]) == reads(third[0]) == [True, True, True]
    assert reads(third[3]) == [False, True, True]
    told = [bool(guest.page("story/").select("[data-missed]")) for guest in (first[1], third[3])]
    assert told == [False, True]
    assert all("their father" in form for form in everywhere(third[0], "?talk=on"))
    assert not any("their father" in form for form in everywhere(third[1], "?talk=on"))
    found = third[1].page("search/?q=pays+the+toll").select_one(".matches a")["href"]
    assert "pays" in third[1].page(found.partition("#")[0]).select_one("#found").parent.text


@pytest.mark.slow
def test_a_link_shows_the_sessions_that_their_host_has_shared_together(saga):
    first, second, third = saga
    first[0].host("pass_hosting", first[1].number)
    alone, both = first[1].share(), third[0].share()
    assert (reads(alone), reads(both)) == ([True, False, False], [False, True, True])
    assert first[0].session.share not in both.text("story/")
    sibling = f"/watch/{second[0].session.share}/story/"
    third[0].host("unshare")
    assert [both.get(path).status_code for path in ("story/", sibling)] == [404, 404]
    assert reads(alone) == [True, False, False]


@pytest.mark.slow
def test_a_link_gains_a_later_session_only_once_that_is_shared():
    gm = arrived()[0]
    link, gm = gm.share(), go_on(gm)
    actions.move(gm, "narrate", text=TOLD[1])
    assert reads(link) == [True, False, False]
    gm.share()
    assert reads(link) == [True, True, False]
    assert link.get("cover.png").content.startswith(b"\x89PNG")


@pytest.mark.slow
def test_deleting_one_session_leaves_the_others_whole(saga):
    first, second, third = saga
    second[0].post("delete/")
    assert reads(first[1]) == reads(third[1]) == [True, False, True]
    first[0].post("delete/")
    assert "Raised by ferrymen" in third[1].text()
    assert third[1].upload(third[1].export()).status_code == 302


@pytest.mark.slow
def test_epubcheck_passes_a_volume(saga, tmp_path):
    assert complaints(saga[2][0].get("export.epub?talk=on").content, tmp_path) == []
