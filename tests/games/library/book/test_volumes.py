"""A saga as one volume, and how much of it each reader has."""

from io import BytesIO
from zipfile import ZipFile

import pytest

from games.actions import attaching
from games.heavy.in_sealed import Encoded
from tests.games.actions.test_sagas import three_sessions
from tests.games.library.book.test_epub import complaints
from tests.support import actions
from tests.support.gatherings import room
from tests.support.guests import Guest, wandering
from tests.support.recordings import record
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
def test_each_player_reads_the_talk_only_of_their_own_sessions(saga):
    first, _second, third = saga
    first[0].say("The keeper is their father", "notes")
    first[1].say("Pass the biscuits")
    assert reads(first[1]) == reads(third[0]) == reads(third[3]) == [True, True, True]
    for guest, sat in ((third[1], True), (third[3], False)):
        searches = (guest.page(f"{at}search/?q=biscuits").select("mark") for at in ("", "/"))
        forms = ("biscuits" in form for form in everywhere(guest, "?talk=on"))
        assert {*map(bool, searches), *forms} == {sat}
    assert all("their father" in form for form in everywhere(third[0], "?talk=on"))
    assert not any("their father" in form for form in everywhere(third[1], "?talk=on"))
    found = third[1].page("search/?q=pays+the+toll").select_one(".matches a")["href"]
    assert "pays" in third[1].page(found.partition("#")[0]).select_one("#found").parent.text


@pytest.mark.slow
def test_a_newcomer_finds_a_missed_passage_and_is_shown_no_way_into_its_table():
    gm = arrived()[0]
    later = go_on(gm)
    lee = Guest("Lee").join(later.invite("wanderer"))
    gm.share()
    assert lee.page("/").select_one("li.card h3").text == "The Salt Road"
    for search in ("search/", "/search/"):
        found = lee.page(f"{search}?q=pays+the+toll").select_one(".matches a")["href"]
        page = lee.page(found.partition("#")[0])
        assert "pays" in page.select_one("#book1 #found").parent.text
    assert [link["href"] for link in page.select("[data-episode]")] == [lee.url]
    assert not any(secret in str(page) for secret in (gm.session.share, gm.session_id))
    assert [guest.get(found).status_code for guest in (gm, Guest("Stranger"))] == [403, 403]
    assert [lee.get(f"session/{n}/story/").status_code for n in (0, 1, 2, 3)] == [
        404,
        200,
        404,
        404,
    ]


@pytest.mark.slow
def test_whoever_sits_out_reads_on_and_whoever_is_removed_does_not():
    gm, out, removed = arrived()
    later = go_on(gm)
    out.post("go-on/", {"sit_out": "on"})
    later.host("remove", go_on(removed).number)
    actions.move(later, "narrate", text=TOLD[1])
    later.host("abandon")
    actions.move(go_on(later), "narrate", text=TOLD[2])
    assert (reads(out), reads(removed)) == ([True, True, True], [True, False, False])
    gm.host("remove", out.number)
    assert not out.page("/search/?q=gulls").select("mark")


@pytest.mark.slow
def test_a_missed_session_shows_its_pictures_and_plays_a_voice_only_with_a_yes():
    gm, one = wandering(1)
    record(gm, "narrate", text="The wind drops")
    with actions.changing(one) as writer:
        jpeg = Encoded(b"a face", "image/jpeg")
        attaching.attach(writer, writer.table.seat(one.number), "portrait", jpeg)
    gm.host("abandon")
    lee = Guest("Lee").join(go_on(gm).invite("wanderer"))
    voice = f"session/1/attachment/{gm.session.attachments.get(kind='recording').token}.mp3"
    page = lee.page("story/")
    assert lee.get(page.select_one("#book1 img")["src"]).content == b"a face"
    assert "The wind drops" in page.text
    assert not page.select("audio")
    assert [lee.get(path).status_code for path in (voice, "export.mp3")] == [404, 409]
    gm.post("voice/", {"public": "on"})
    assert lee.page("story/").select_one("audio")["src"] == lee.url + voice
    assert lee.get(voice).content == b"a voice"


@pytest.mark.slow
def test_an_organiser_reads_nothing_of_a_saga_that_a_table_goes_on_to():
    organiser, guest, *_others = room(3)
    organiser.url = f"/s/{guest.session_id}/0/"
    organiser.host("abandon")
    go_on(guest)
    assert not organiser.page("story/").select("[data-volume]")
    assert organiser.get("session/2/story/").status_code == 404


@pytest.mark.slow
def test_importing_a_later_number_opens_no_session_that_others_played():
    me = Guest("Maya")
    file = go_on(first := arrived()[0]).export()
    me.sit(me.upload(first.export()))
    second = go_on(me)
    host = Guest("Lee").join(second.invite("wanderer"))
    second.host("pass_hosting", host.number)
    host.host("remove", second.number)
    host.host("abandon")
    file["saga"]["episode"] = 3
    assert me.sit(me.upload(file)).session.saga == host.session.saga
    assert me.get("session/2/story/").status_code == 404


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
