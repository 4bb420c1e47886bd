"""A table whose story is in another language than its buttons, and runs the other way."""

import re
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from games.models import GameSession
from games.text import direction
from rules.messages import Locale
from tests.support.arabic import in_arabic, told_in_arabic
from tests.support.guests import Guest, desert, refusal, soup

HEBREW = tuple((english, "{hero} יוצא") for english in "abc")


@pytest.mark.parametrize(
    ("locale", "writing"),
    [
        (Locale("de"), ("de", "ltr")),
        (Locale("en", (), "fr"), ("fr", "ltr")),
        (Locale("en", (), "fa"), ("fa", "rtl")),
        (Locale("ar"), ("ar", "rtl")),
        (Locale("en", HEBREW), ("und", "rtl")),
        (Locale("en", HEBREW, "yi"), ("yi", "rtl")),
        (Locale("en", HEBREW, "en"), ("en", "ltr")),
        (Locale("en", HEBREW[:2]), ("en", "ltr")),
        (Locale("en", (), "und"), ("und", "ltr")),
    ],
)
def test_the_direction_is_the_named_languages_or_else_the_wordings(locale, writing):
    assert direction.of_the_story(locale) == writing


def writing(element):
    return element["lang"], element["dir"]


def english_in(element):
    """Outside what is marked as English. Wayside's name is the same in every language."""
    for marked in element.select("[lang=en], svg, style, .handle"):
        marked.extract()
    labels = (labelled["aria-label"] for labelled in element.select("[aria-label]"))
    return re.findall("[A-Za-z]+", " ".join((element.text, *labels)))


@pytest.mark.parametrize("game", ["desert-journey", "wanderers"])
@pytest.mark.parametrize("end", ["", pytest.param("played", marks=pytest.mark.slow), "abandoned"])
def test_with_every_phrase_reworded_each_form_of_the_story_is_arabic(game, end):
    host, *_ = told_in_arabic(game, end)
    GameSession.objects.update(imported=True)
    marked = host.session.log.values_list("edited", "struck", "withdrawn")
    assert all(map(any, zip(*marked, strict=True)))
    table = host.page()
    assert writing(table.html) == ("en", "ltr")
    assert {writing(entry) for entry in table.select("[data-log=story] > li")} == {("ar", "rtl")}
    assert not english_in(table.select_one("[data-log=story]"))

    file = host.page("export.html")
    assert writing(file.html) == ("ar", "rtl")
    for book in (host.page("story/").select_one(".book"), file.select_one(".book")):
        assert writing(book) == ("ar", "rtl")
        kept = {(e.get("class") or e.parent["class"])[0] for e in book.select("[lang=en]")}
        assert kept <= {"anchor", "colophon", "invitation", "lanterns", "titling", "workings"}
        assert len(book.select(".colophon [lang=en]")) == 1  # the credit that the game is owed
        assert not english_in(book)

    epub = ZipFile(BytesIO(host.get("export.epub").content))
    package = ElementTree.fromstring(epub.read("book/package.opf"))
    assert package.findtext(".//{*}language") == "ar"
    assert package.find("{*}spine").get("page-progression-direction") == "rtl"
    for name in (name for name in epub.namelist() if name.endswith(".xhtml")):
        page = BeautifulSoup(epub.read(name).partition(b"\n")[2], "html.parser")
        assert writing(page.html) == ("ar", "rtl")
        assert not english_in(page.body)


def test_a_latin_name_does_not_turn_an_arabic_sentence_round():
    host, *_ = desert()
    in_arabic(host)
    line = host.page("story/").select_one(".prologue .line")
    assert line.bdi.text == "Noor"


@pytest.mark.parametrize(
    ("played_in", "worded", "dateline"),
    [
        ("fr", "Conté en {month}", "Conté en mars 2026"),
        ("und", "Toldi {month}", "Toldi 2026-03"),
        ("fr", "", "Told on Wayside, March 2026"),
    ],
)
def test_the_colophons_month_is_in_the_language_of_its_sentence(played_in, worded, dateline):
    host, *_ = desert()
    GameSession.objects.update(created="2026-03-04T12:00Z")
    host.post("wording/", {"played_in": played_in, "Told on Wayside, {month}": worded})
    assert host.page("story/").select_one(".colophon p").text == dateline


def picked(page):
    return [option["value"] for option in page.select("[name=played_in] [selected]")]


def test_it_can_be_named_at_the_start_from_a_closed_fold():
    host = Guest("Maya")
    assert host.page("/new/wanderers/").select("details:not([open]) [name=played_in]")
    host.create("wanderers", "gm", played_in="he")
    assert picked(host.page("wording/")) == ["he"]
    assert writing(host.page("story/").select_one(".book")) == ("he", "rtl")


def test_a_language_that_is_not_listed_is_refused_and_the_wording_is_kept_in_its_box():
    host, *_ = desert()
    answer = host.post("wording/", {"played_in": '"><b>', "Guide": "Passeur"})
    assert refusal(answer) == "Pick the story’s language from the list."
    assert soup(answer).select_one("[name=Guide]")["value"] == "Passeur"
    assert not host.session.wording
    form = {"title": "T", "name": "Maya", "role": "gm", "played_in": "xx"}
    assert host.post("/new/wanderers/", form).status_code == 422


def test_a_language_that_only_a_file_named_outlasts_a_rewording():
    host, *_ = desert()
    host.sit(host.upload(host.export() | {"played_in": "yi"}))
    assert picked(host.page("wording/")) == ["yi"]
    for form in ({"played_in": "yi", "Guide": "פֿירער"}, {}):
        assert host.post("wording/", form).status_code == 302
        assert host.session.played_in == "yi"
