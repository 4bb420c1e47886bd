from urllib.parse import urlencode

import pytest
from msgspec.structs import replace

from games.models import Deck, Upload
from games.packs import built_in, editing, files, samples, shelf
from rules.cards import Card, Pack
from rules.refusals import IllegalMove
from rules.registry import GAMES
from tests.games.packs.test_pages import upload
from tests.support.guests import Guest, filled, refusal, soup

MILL = b"""Kind,Set,Text,Detail,Road 1,Pack
crossroad,mill,A mill,It grinds backwards,To the well,Millrace
crossroad,well,A well,It is dry,To the mill
burden,mill,Flour in my lungs
burden,,Wet feet
"""
JOURNEY = b"Kind,Text\nopening,the lamp went out. Who relit it?\n"


class Maker(Guest):
    def __init__(self, data=MILL):
        super().__init__("Maya")
        self.url = self.link = upload(self, data).url
        self.key = self.link.split("/")[2]

    @property
    def pack(self):
        return shelf.find(self.key, "en")

    def card(self, kind, words=""):
        """The page of the card with these words, or of a new one."""
        listed = self.page(f"{self.link}edit/cards/?{urlencode({'kind': kind})}")
        links = listed.select("a.card") if words else listed.select("a.primary")
        return self.page(next(link["href"] for link in links if words in link.text))

    def write(self, kind, words="", **cells):
        return self.send(self.card(kind, words).select_one("[data-pack-draft]"), **cells)

    def reword(self, phrases):
        return self.send(self.page(f"{self.link}edit/wording/").select_one("main form"), **phrases)


def test_anyone_with_the_link_edits_a_copy_and_only_its_maker_the_pack():
    maker, friend = Maker(), Guest("Tom")
    form = friend.page(maker.link).select_one("[data-copy-pack]")
    editor = friend.send(form).url
    assert friend.send(form).url == editor  # pressed twice
    assert shelf.find(editor.split("/")[2], "en") == replace(maker.pack, name="Millrace (copy)")
    friend.send(friend.page(editor).select_one("[data-pack-draft]"), name="Ours", about="<i>Wet")
    assert friend.page(editor.removesuffix("edit/")).select_one(".blurb").text == "<i>Wet"
    assert maker.pack.name == "Millrace"
    assert friend.post(maker.link + "edit/", {"name": "Mine"}).status_code == 403
    assert friend.post(f"/packs/{'0' * 32}/copy/").status_code == 404


def test_a_copy_counts_toward_the_packs_that_one_player_can_keep(monkeypatch):
    monkeypatch.setattr(shelf, "MOST_UPLOADS", 1)
    assert "You can keep 1 packs" in refusal(Maker().post("/packs/high-water/copy/"))


def test_a_card_is_changed_in_its_place_and_a_new_one_sent_twice_is_added_once():
    maker = Maker()
    maker.write("burden", "Flour", Text=" Chaff in {Name}’s\r\ncafe\u0301 ")
    form = maker.card("burden").select_one("[data-pack-draft]")
    for _press in range(2):
        maker.send(form, Text="A limp", Set="WELL")
    assert maker.pack.cards[2:] == (
        Card("burden", ("Chaff in {name}’s café",), "mill"),
        Card("burden", ("Wet feet",)),
        Card("burden", ("A limp",), "well"),
    )


def test_two_tabs_that_change_one_card_keep_both_texts():
    maker = Maker()
    form = maker.card("burden", "Wet").select_one("[data-pack-draft]")
    maker.send(form, Text="Cold feet")
    maker.send(form, Text="Sore feet")
    assert [card.parts[0] for card in maker.pack.cards[3:]] == ["Cold feet", "Sore feet"]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"Text": "x" * 301}, "“Text” can hold 300 characters"),
        ({"Detail": "Ask {nmae}"}, "“{nmae}” is not a blank"),
        ({"Road 1": " "}, "“Road 1” needs a few words"),
        ({"Set": "s" * 61}, "“Set” can hold 60 characters"),
    ],
)
def test_a_card_is_refused_as_its_row_would_be_and_keeps_what_was_typed(cells, cause):
    maker, cells = Maker(), {"Road 2": "</textarea> Over the weir"} | cells
    before, response = maker.pack, maker.write("crossroad", "A mill", **cells)
    assert (response.status_code, maker.pack) == (422, before)
    assert cause in refusal(response)
    again = filled(soup(response).select_one("[data-pack-draft]"), words="")
    assert all(again[header].strip() == text.strip() for header, text in cells.items())


def test_a_pack_grows_no_larger_than_could_be_uploaded(monkeypatch):
    maker = Maker()
    monkeypatch.setattr(files, "MOST_CARDS", 4)
    assert "at most 4 cards" in refusal(maker.write("burden", Text="One more"))
    heavy = tuple(Card("answer", ("🜁" * 7000 + str(n),)) for n in range(40))
    monkeypatch.undo()
    with pytest.raises(IllegalMove, match="1 MB at most"):
        files.must_upload(Pack("wanderers", "Heavy", "", heavy))


def test_a_set_follows_the_card_that_opens_it_and_the_last_card_stays():
    maker = Maker()
    maker.write("crossroad", "A mill", Set="wheel")
    assert [card.set for card in maker.pack.cards] == ["wheel", "well", "wheel", ""]
    form = maker.card("crossroad", "A mill").select_one("[data-remove]")
    assert "also removes 1 card" in form.text
    for _press in range(2):
        assert maker.send(form).status_code == 302
    assert [card.parts[0] for card in maker.pack.cards] == ["A well", "Wet feet"]
    maker.send(maker.page("edit/cards/?kind=burden").select_one("[data-remove]"))
    last = maker.send(maker.page("edit/cards/?kind=crossroad").select_one("[data-remove]"))
    assert "at least one card" in refusal(last)


def test_removing_them_all_spares_a_card_that_the_page_did_not_show():
    maker = Maker()
    form = maker.page("edit/cards/?kind=burden").select_one("[data-remove]")
    maker.write("burden", Text="Written since")
    assert "have changed" in refusal(maker.send(form))
    assert len(maker.pack.cards) == 5


def test_words_for_a_pack_that_was_deleted_meanwhile_are_handed_back():
    maker = Maker()
    form = maker.card("burden").select_one("[data-pack-draft]")
    Upload.objects.all().delete()
    assert "Hard won" in soup(maker.send(form, Text="Hard won")).select_one("textarea").text


def test_an_edited_pack_downloads_as_files_that_upload_equal():
    maker = Maker(JOURNEY)
    maker.write("twist", Text='=SUM("a"),\r\n\r\n“{city trait}”')
    maker.reword({"You recall that": "The log shows that", "Scene {scene}": "-{scene}-"})
    assert len(maker.pack.wording) == 2
    assert files.read(maker.get("cards.csv").content, "x") == maker.pack
    assert files.read(files.write_workbook(maker.pack), "x") == maker.pack


def test_a_table_starts_with_its_packs_wording_and_keeps_it_and_its_cards():
    maker, host = Maker(JOURNEY), Guest("Tom")
    plain = Guest("Ines")
    plain.create("desert-journey", "journeyer", pack=maker.key)
    maker.reword({"I want to": "I swear to"})
    assert "I swear to" in host.page(maker.link).select_one(".worded").text
    host.create("desert-journey", "journeyer", pack=maker.key)
    maker.reword({"I want to": "I long to"})
    maker.write("opening", "lamp", Text="the bell rang. Why?")
    host.move("sheet", name="Noor", city="go home")
    assert "I swear to go home" in host.page().text
    assert host.export()["pack"]["cards"][0][1] == ["the lamp went out. Who relit it?"]
    assert (plain.session.wording, Deck.objects.count()) == ({}, 1)


def test_a_packs_wording_is_checked_as_a_tables_is():
    maker = Maker(JOURNEY)
    response = maker.reword({"I want to": "I {beg} to", "Guide": "Ferryman"})
    assert "leave out its braces" in refusal(response)
    assert soup(response).select_one("[name=Guide]")["value"] == "Ferryman"


def test_a_spreadsheet_spells_a_phrase_loosely_and_anywhere():
    data = b"Kind,Text,Detail\nWording,i don't want to face...,I flee\nwording,Guide,\ntwist,Sand\n"
    assert files.read(data, "x").wording == (("I don’t want to face", "I flee"),)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (b"wording,Origin,Home", "Row 3: “Origin” is not a phrase of this game"),
        (b"wording,Guide,A\nwording,guide,B", "Row 4: “Guide” is already worded"),
        (b"wording,I want to," + b"x" * 81, "Row 3: .* can hold 80 characters"),
    ],
)
def test_a_bad_row_of_wording_is_refused_with_its_row(rows, cause):
    with pytest.raises(IllegalMove, match=cause):
        files.read(b"Kind,Text,Detail\ntwist,Sand\n" + rows, "x")


def test_a_sample_is_dealt_in_the_packs_wording_with_its_blanks_filled():
    maker = Maker(JOURNEY)
    maker.reword({"You recall that": "The log shows that", "Then you realize something.": "Look."})
    page = Guest("Tom").page(maker.link + "sample/")
    dealt = page.select_one("[data-sample]")
    assert "The log shows that the lamp went out" in dealt.text
    assert ("Look." in dealt.text, "{" in dealt.text, dealt.select("[href]")) == (True, False, [])
    again = maker.page(maker.link + "sample/" + page.select_one("a.primary")["href"])
    assert again.select_one("[data-sample]").text != dealt.text
    assert len(again.select("[data-sample] [href]")) == 1  # the rest are borrowed


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_a_sample_brings_up_the_card_that_is_being_tried(game):
    pack = built_in.default(game, "en")
    for card in {(c.kind, bool(c.set), bool(c.blanks)): c for c in pack.cards}.values():
        assert card in [line.card for line in samples.deal(pack, "1", card)]


def test_a_card_that_nothing_opens_is_marked_and_its_sample_says_why():
    maker = Maker()
    listed = maker.page(maker.write("burden", Text="A limp", Set="mil").url)
    assert ["A limp" in mark.parent.text for mark in listed.select(".stranded")] == [True]
    assert editing.card_id(maker.pack.cards[-1]) in listed.select_one(".notice a")["href"]
    assert "could not be dealt" in maker.page(listed.select_one(".notice a")["href"]).text
