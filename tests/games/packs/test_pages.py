from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import Deck, Upload
from tests.support.guests import Guest, refusal, soup

CSV = b"""Kind,Text,Detail,Road 1,Pack
origin,<b>A</b> salt mine,The surface,,Deep & dark
crossroad,A lift,It is full of bats,The stairs
crossroad,A lake,It is very still,The shore
"""


def upload(guest, data=CSV, path="/packs/"):
    guest.get("/packs/")
    token = guest.client.cookies["csrftoken"].value
    file = SimpleUploadedFile("mine.csv", data)
    return guest.client.post(path, {"file": file, "csrfmiddlewaretoken": token})


def gm_with(key):
    gm, player = Guest("Maya"), Guest("Tom")
    gm.create("wanderers", "gm", pack=key)
    player.join(gm.invite("wanderer"))
    player.move("sheet", name="Ash")
    return gm, player


def cards(guest, move):
    return [
        {part["data-field"]: part.text for part in card.select("[data-field]")}
        for card in guest.form(move).select("[data-dealt]")
    ]


def test_every_pack_downloads_and_uploads_to_a_page_of_the_same_cards():
    guest = Guest("Maya")
    links = [link["href"] for link in guest.page("/packs/").select("a[data-pack-file]")]
    assert len(links) == 10
    for link in links[::5]:
        theirs, ours = upload(guest, guest.get(link).content).url, link.removesuffix("cards.csv")
        shown = [[c.text for c in guest.page(url).select("[data-card]")] for url in (theirs, ours)]
        assert shown[0] == shown[1]
        assert len(shown[0]) >= 60


@pytest.mark.parametrize(("name", "file"), [("गहरी खदान", "गहरी-खदान.csv"), ("?!", "pack.csv")])
def test_a_download_is_named_after_its_pack_in_any_script(name, file):
    maker = Guest("Maya")
    url = upload(maker, CSV.replace(b"Deep & dark", name.encode())).url
    assert quote(file) in maker.get(url + "cards.csv")["Content-Disposition"]


def test_an_upload_stays_text_and_is_seen_only_by_its_link():
    maker, friend = Guest("Maya"), Guest("Tom")
    url = upload(maker).url
    assert upload(maker).url == url
    page = friend.page(url)
    assert (page.h1.text, page.select_one("[data-card] p").text) == (
        "Deep & dark",
        "<b>A</b> salt mine",
    )
    assert url in maker.text("/packs/")
    assert url not in friend.text("/packs/")
    assert upload(friend, path=url).status_code == friend.post(url + "delete/").status_code == 403
    offered = soup(friend.get(page.select_one("a[href*='?pack=']")["href"]))
    assert offered.select_one("[name=pack][checked]")["value"] == url.split("/")[2]


def test_a_bad_file_is_refused_with_its_row():
    response = upload(Guest("Maya"), CSV + b"orgin,A pit")
    assert response.status_code == 422
    assert refusal(response).startswith("Row 5: “orgin” is not a kind of card.")
    assert not Upload.objects.exists()


def test_a_game_keeps_its_cards_when_the_pack_changes_or_goes_and_an_export_carries_them():
    maker = Guest("Maya")
    url = upload(maker).url
    gm, _player = gm_with(url.split("/")[2])
    assert upload(maker, CSV.replace(b"bats", b"owls"), url).status_code == 302
    assert "owls" in maker.text(url)
    maker.post(url + "delete/")
    assert maker.get(url).status_code == 404
    gm.move("propose", **cards(gm, "propose")[0])
    first, second = cards(gm, "open_crossroad")
    assert {first["conflict"], second["conflict"]} == {"It is full of bats", "It is very still"}
    gm.move("draft_crossroad", **first)
    export = gm.export()
    gm.post("delete/")
    assert not Deck.objects.exists()
    gm.sit(gm.upload(export))
    assert cards(gm, "open_crossroad") == [second, first]


@pytest.mark.parametrize(
    "alter",
    [
        lambda e: e["pack"]["cards"][0].__setitem__(0, "twist"),
        lambda e: e["pack"]["cards"][0].__setitem__(1, ["{who}", "x"]),
        lambda e: e["pack"].update(game="desert-journey"),
        lambda e: e["pack"].update(cards=[]),
        lambda e: e.update(dealt=[[5000, "", []]]),
        lambda e: e["seats"][1].update(stand_in="fair"),
    ],
)
def test_an_export_with_altered_cards_is_refused(alter):
    gm, _player = gm_with("high-water")
    export = gm.export()
    alter(export)
    assert "inconsistent" in refusal(gm.upload(export))


def test_deleting_a_pack_asks_first():
    maker = Guest("Maya")
    url = upload(maker).url
    form = maker.page(url).select_one("details details:not([open]) > form[action$='delete/']")
    assert "Its link stops working" in form.select_one(".hint").text
    maker.send(form)
    assert not Upload.objects.exists()


def test_a_link_to_a_deleted_pack_says_so_and_picks_no_other():
    maker, friend = Guest("Maya"), Guest("Tom")
    url = upload(maker).url
    page = friend.page(url)
    maker.post(url + "delete/")
    picker = friend.page(page.select_one("a[href*='?pack=']")["href"]).select_one("[data-create]")
    assert "That pack is no longer here" in picker.select_one(".notice").text
    assert picker.select("details[open] [name=pack][required]")
    assert not picker.select("[name=pack][checked]")
    assert "no longer here" in refusal(friend.send(page.select_one("form[data-solo]")))


def test_a_table_with_no_pack_named_gets_the_default_and_one_for_another_game_is_refused():
    guest = Guest("Maya")
    guest.get("/new/wanderers/")
    form = {"title": "T", "name": "Maya", "role": "gm"}
    assert guest.post("/new/wanderers/", form | {"pack": "small-debts"}).status_code == 422
    guest.sit(guest.post("/new/wanderers/", form))
    assert guest.export()["pack"]["name"] == "High Water"


def test_a_question_that_was_passed_over_does_not_come_again():
    journeyer = Guest("Maya")
    journeyer.create("desert-journey", "journeyer", pack="lost-property")
    journeyer.move("sheet", name="Noor")
    shown = [span.text for span in journeyer.form("open_scene").select(".questions p span")]
    journeyer.move("open_scene", text="ran")
    journeyer.send(journeyer.page().select_one("#take-back"))
    again = [span.text for span in journeyer.form("open_scene").select(".questions p span")]
    assert len({*shown, *again}) == 6
    assert shown[0] in journeyer.text("/packs/lost-property/")


def test_play_solo_goes_round_the_packs_but_deals_dread_only_if_asked():
    guest = Guest("Maya")
    titles = [guest.sit(guest.post("/new/wanderers/solo/")).session.title for _game in range(5)]
    assert titles == [
        "High Water",
        "The Long Quiet",
        "Under the Hedge",
        "The Sky Road",
        "High Water",
    ]
    asked = guest.post("/new/wanderers/solo/", {"pack": "the-short-days"})
    assert guest.sit(asked).session.title == "The Short Days"
