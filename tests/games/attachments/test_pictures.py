import re
from base64 import b64decode
from io import BytesIO
from urllib.parse import urljoin, urlsplit
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from PIL import Image

from games.attachments import photos
from games.attachments.models import Attachment, Chunk
from games.heavy import sealed
from games.models import Character, GameSession
from games.web.cookies import digest
from tests.games.library.book.test_epub import complaints
from tests.games.views.test_classes import a_class
from tests.support import actions, sagas
from tests.support.gatherings import room
from tests.support.guests import Guest, desert, hurry, refusal, soup, wandering
from tests.support.photos import BLUE, GREEN, RED, looks_like, plain, upload

pytestmark = pytest.mark.django_db

LINE = 'A <b>boat</b> & "Ünal’s" oars'


@pytest.fixture(autouse=True)
def _unsealed(monkeypatch):
    """Starting a process takes longer than all the rest. test_picture_encoding.py starts them."""

    def run(_allowance, _function, path, *args):
        return photos.encode(BytesIO(path.read_bytes()), *args)

    monkeypatch.setattr(sealed, "run", run)


def form(guest, kind, path=""):
    return guest.page(path).select_one(f"form[data-picture={kind}]")


def add(guest, kind, colour=RED, path="", **values):
    response = upload(guest, form(guest, kind, path), plain(colour), **values)
    assert response.status_code == 302, refusal(response)


def shows(guest, selector, colour, path=""):
    [image] = guest.page(path).select(selector)
    return looks_like(guest.get(image["src"]).content, colour)


def remove(guest, kind, path=""):
    response = guest.send(guest.page(path).select_one(f"form[data-remove-picture={kind}]"))
    assert response.status_code == 302, refusal(response)


def pictured(start=desert):
    """A table whose character has a green portrait and a red picture, with a blue cover."""
    table = start()
    teller, other = table[:2] if start is desert else table[1::-1]
    add(teller, "portrait", GREEN)
    add(teller, "scene", RED, description=LINE)
    add(other, "cover", BLUE)
    return teller, other, table


@pytest.mark.slow
@pytest.mark.parametrize("start", [desert, wandering])
def test_every_reader_sees_them_on_every_page(start):
    _teller, other, table = pictured(start)
    for reader in (other, table[0].share()):
        for path in ("", "replay/?step=99"):
            assert shows(reader, ".sheet .character img[data-portrait]", GREEN, path)
        for path in ("", "replay/?step=3" if start is wandering else "replay/?step=99", "story/"):
            assert shows(reader, ".scene img", RED, path)
            assert reader.page(path).select_one(".scene img")["alt"] == LINE
        assert shows(reader, ".billing img", GREEN, "story/")
        assert shows(reader, ".cover img", BLUE, "story/")


@pytest.mark.slow
def test_the_card_gives_a_picture_to_the_latest_passage_and_its_dialog_to_any():
    journeyer, guide, _voice = desert()
    assert "Tell one first" in refusal(upload(guide, form(guide, "scene"), plain()))
    actions.move(guide, "narrate", text="A door opens")
    actions.move(guide, "narrate", text="A door shuts")
    opens, shuts = guide.entry("opens"), guide.entry("shuts")
    add(guide, "scene", RED)
    add(guide, "scene", GREEN, f"entry/{opens}/")
    add(guide, "scene", BLUE)
    assert shows(journeyer, f"#e{opens} img", GREEN)
    assert shows(journeyer, f"#e{shuts} img", BLUE)
    assert Attachment.objects.count() == 2
    assert not form(journeyer, "scene", f"entry/{opens}/")
    forged = upload(journeyer, form(journeyer, "scene"), plain(), entry=opens)
    assert "Only its author" in refusal(forged)


@pytest.mark.slow
def test_on_one_device_the_picture_goes_to_whichever_seat_told_last():
    maya = Guest("Maya")
    maya.sit(maya.post("/new/desert-journey/one-device/"))
    maya.sit(maya.move("sheet"))
    maya.sit(maya.move("open_scene", text="stood in the rain"))
    assert maya.page().main["data-role"] == "guide"
    add(maya, "scene")
    assert shows(maya, f"#e{maya.entry('stood in the rain')} img", RED)


def test_a_line_is_searched_corrected_and_struck_with_its_picture():
    teller, other, _table = pictured()

    def found(words):
        return [a["href"] for a in other.page(f"search/?q={words}").select(".matches a")]

    [link] = found("unal oars")
    assert other.page(link.partition("#")[0]).select_one(".scene #found").text == "Ünal"
    assert "oars" in other.text("export.md")
    dialog = f"entry/{teller.entry('oars')}/"
    upload(teller, form(teller, "scene", dialog), None, description="A raft")
    assert shows(other, ".scene img[alt='A raft']", RED)
    assert found("raft")
    assert not found("oars")
    other.post(f"{dialog}strike/")
    assert not found("raft")
    assert not other.page().select(".scene")
    assert not Attachment.objects.filter(kind="scene")


@pytest.mark.slow
def test_anyone_can_strike_a_picture_alone_and_nobody_is_told_who():
    teller, other, _table = pictured()
    addresses = [image["src"] for image in teller.page("story/").select(".book img")]
    remove(other, "scene", f"entry/{teller.entry('oars')}/")
    remove(other, "portrait")
    remove(teller, "cover")
    assert [teller.get(address).status_code for address in addresses] == [404] * 3
    assert not Chunk.objects.exists()
    assert "stood in the rain" in teller.text()
    assert teller.text().count("Someone strikes a picture.") == 2
    assert not teller.session.log.filter(data__contains="picture").exclude(seat=None)


def test_striking_a_characters_name_erases_their_portrait():
    teller, other, _table = pictured()
    other.post(f"entry/{teller.entry('stood in the rain')}/strike/")
    assert teller.page().select("img[data-portrait]")
    other.post(f"entry/{teller.entry('Noor')}/strike/")
    assert not teller.page().select("img[data-portrait]")
    assert [one.kind for one in Attachment.objects.all()] == ["cover"]


@pytest.mark.slow
def test_what_was_taken_back_keeps_its_picture_from_the_public_link():
    teller, _other, _table = pictured()
    spectator = teller.share()
    address = spectator.page().select_one(".scene img")["src"]
    teller.send(teller.page().select_one("#take-back"))
    assert spectator.get(address).status_code == 404
    assert Guest("Stranger").get(address.replace(spectator.url, teller.url)).status_code == 403


@pytest.mark.slow
def test_only_a_seat_with_a_character_has_a_portrait_and_it_shows_before_the_sheet_is_written():
    journeyer = Guest("Maya").create("desert-journey", "journeyer")
    guide = actions.join(Guest("Sam"), journeyer, "guide")
    add(journeyer, "portrait")
    assert shows(guide, ".sheet img[data-portrait]", RED)
    assert not form(guide, "portrait")
    forged = form(guide, "cover")
    forged["action"] = f"{guide.url}portrait/"
    assert "no character" in refusal(upload(guide, forged, plain()))


@pytest.mark.slow
def test_a_refusal_keeps_the_line_and_the_picture_that_was_there():
    teller, _other, _table = pictured()
    for data, line, reason in (
        (b"%PDF-1.7", "My line", "not a picture"),
        (None, "My line", "Choose a picture"),
        (plain(BLUE), "x" * 301, "300"),
    ):
        response = upload(teller, form(teller, "scene"), data, description=line)
        assert reason in refusal(response)
        assert line in [box.text for box in soup(response).select(".refusal textarea")]
    assert shows(teller, ".scene img", RED)


@pytest.mark.slow
def test_turned_off_none_can_be_added_but_old_ones_can_be_removed(settings):
    teller, _other, _table = pictured()
    stale = form(teller, "cover")
    settings.PICTURES = False
    assert not teller.page().select("form[data-picture]")
    assert not form(teller, "scene", f"entry/{teller.entry('oars')}/")
    assert "turned off" in refusal(upload(teller, stale, plain()))
    remove(teller, "cover")
    remove(teller, "portrait")
    assert not teller.page().select("#pictures")


@pytest.mark.parametrize("allowed", [True, False])
def test_a_portrait_follows_its_character_to_the_next_table(allowed):
    teller, _other, _table = pictured()
    teller.host("abandon")
    old = teller.url
    teller.sit(teller.send(teller.page("again/").select_one("form[data-again]"), game="wanderers"))
    GameSession.objects.filter(id=teller.session_id).update(pictures=allowed)
    teller.post("character/", {"character": Character.objects.get().pk})
    teller.move("sheet")
    teller.post(f"{old}delete/")
    assert Attachment.objects.count() == allowed
    if allowed:
        assert shows(teller, ".character img[data-portrait]", GREEN)
        assert shows(teller, "img[data-portrait]", GREEN, "/characters/")


def test_the_html_file_holds_them():
    teller, _other, _table = pictured()
    page = teller.page("export.html")
    held = [b64decode(i["src"].removeprefix("data:image/jpeg;base64,")) for i in page("img")]
    assert all(looks_like(*pair) for pair in zip(held, (BLUE, GREEN, RED), strict=True))
    assert "img-src data:" in page.select_one("meta[http-equiv]")["content"]


def test_the_ebook_holds_them():
    teller, _other, _table = pictured()
    epub = ZipFile(BytesIO(teller.get("export.epub").content))
    package = ElementTree.fromstring(epub.read("book/package.opf"))
    cover = package.find(".//{*}item[@properties='cover-image']").get("href")
    pages = b"".join(epub.read(name) for name in epub.namelist() if name.endswith(".xhtml"))
    named = [cover, *re.findall('<img src="(.*?)"', pages.decode())]
    held = [epub.read(f"book/{name}") for name in named]
    assert all(looks_like(*pair) for pair in zip(held, (BLUE, BLUE, GREEN, RED), strict=True))


@pytest.mark.slow
def test_an_ebook_with_pictures_passes_epubcheck(tmp_path):
    teller, _other, table = pictured()
    hurry(table)
    assert not complaints(teller.get("export.epub").content, tmp_path)


@pytest.mark.slow
def test_a_chat_app_shows_the_cover():
    teller, _other, _table = pictured()
    spectator = teller.share()
    address = spectator.page().select_one("[property='og:image']")["content"]
    for path in (urlsplit(address).path, "cover.png"):
        preview = spectator.get(path)
        opened = Image.open(BytesIO(preview.content))
        assert (opened.size, opened.get_format_mimetype()) == ((1200, 630), preview["Content-Type"])
        assert looks_like(preview.content, BLUE)
    remove(teller, "cover")
    assert not looks_like(spectator.get(urlsplit(address).path, follow=True).content, BLUE)


@pytest.mark.slow
def test_the_game_file_carries_them():
    teller, _other, _table = pictured()
    copy = Guest("Maya")
    copy.sit(copy.upload(teller.get("export.wayside").content))
    assert shows(copy, "img[data-portrait]", GREEN)
    assert shows(copy, ".scene img", RED)
    assert shows(copy, ".cover img", BLUE, "story/")
    assert copy.page("search/?q=oars").select(".matches a")


@pytest.mark.slow
def test_a_portrait_follows_its_character_through_a_saga():
    gm, one, _two = sagas.arrived()
    add(one, "portrait", GREEN)
    gm, one = sagas.go_on(gm), sagas.go_on(one)
    assert shows(gm, ".character img[data-portrait]", GREEN)
    assert Attachment.objects.count() == 2


@pytest.mark.slow
def test_an_anthology_shows_them_to_its_gathering_while_their_story_is_in_it():
    organiser, guest = room(1)
    guest.move("sheet")
    add(guest, "cover", BLUE)
    page = f"{organiser.home}anthology/"
    address = urljoin(page, organiser.page(page).select_one(".cover img")["src"])
    assert looks_like(organiser.get(address).content, BLUE)
    assert Guest("Stranger").get(address).status_code == 403
    epub = ZipFile(BytesIO(organiser.get(f"{organiser.home}anthology.epub").content))
    assert [looks_like(epub.read(n), BLUE) for n in epub.namelist() if ".jpg" in n] == [True]
    guest.send(guest.page().select_one("form[data-anthology]"))
    assert organiser.get(address).status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("giver", [0, 1], ids=["first holder", "next holder"])
def test_a_portrait_follows_only_the_holder_of_the_seat_who_gave_it(giver):
    gm, first, _other = wandering()
    add(first, "portrait")
    gm.host("hand_over", first.number)
    invite = gm.session.invites.get(seat__number=first.number, revoked=False)
    holders = first, Guest("Second").join(f"/join/{invite.token}/")
    if giver:
        add(holders[1], "portrait")
    for guest in holders:
        mine = Character.objects.get(player__devices=digest(guest.client.cookies["wayside"].value))
        guest.create("desert-journey", "journeyer")
        guest.post("character/", {"character": mine.pk})
        guest.move("sheet")
    assert [guest.session.attachments.count() for guest in holders] == [1 - giver, giver]


@pytest.mark.slow
def test_a_classs_organiser_can_strike_a_picture_and_it_is_then_in_no_download():
    teacher, _board, journeyer, guide = a_class()
    GameSession.objects.update(pictures=True)
    add(journeyer, "scene")
    remove(teacher, "scene", f"entry/{guide.entry('rain')}/")
    assert not guide.page().select(".scene")
    assert teacher.page().select("[data-held-strike] img")
    own = ZipFile(BytesIO(journeyer.get("/me/everything.zip").content))
    assert not [name for name in own.namelist() if name.endswith(".jpg")]
