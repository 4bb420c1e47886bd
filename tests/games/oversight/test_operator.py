"""The operator's figures, reports, take-downs and pass phrase."""

import io
import re
from datetime import timedelta
from urllib.parse import quote, urlsplit
from urllib.robotparser import RobotFileParser

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F
from django.urls import get_resolver
from prometheus_client.parser import text_string_to_metric_families

from games.models import GameSession, Upload
from games.oversight.models import OperatorLink, Report
from games.web import pass_phrase
from tests.support.guests import Guest, desert, refusal, soup

pytestmark = pytest.mark.django_db


def wayside(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def report(path, reason="It names my street."):
    reader = Guest("Reader")
    form = reader.page(reader.page(path).select_one("[data-report-link]")["href"]).form
    assert "Thank you" in reader.text(reader.send(form, reason=reason)["Location"])


def own_pack(guest):
    guest.post("/packs/high-water/copy/")
    return f"/packs/{Upload.objects.get().token}/"


def test_the_command_the_page_and_the_metrics_agree_and_hold_no_private_story(settings):
    maya, *_ = desert()
    Guest("Ola").create("wanderers", "gm", "A secret title")
    report(maya.share().url + "story/", "<b>Rude</b> \x9b31m")
    printed = wayside("status")
    link = urlsplit(printed.split()[-1]).path
    page = Guest("Operator").page(link)
    settings.METRICS_TOKEN = "sesame"
    scraped = Guest("").get("/metrics", headers={"Authorization": "Bearer sesame"}).content.decode()
    metrics = {m.name: m.samples[0].value for m in text_string_to_metric_families(scraped)}
    for name, label, value in (
        ("tables_now", "Tables in play in the last 15 minutes", 2),
        ("players_now", "Players at those tables", 4),
        ("tables_public", "Tables with a public link", 1),
        ("reports", "Open reports", 1),
    ):
        assert metrics[f"wayside_{name}"] == value
        assert re.search(rf"{label} +{value}\n", printed)
        assert page.find("th", string=label).find_next("td").text == str(value)
    assert [metrics[f"wayside_{n}_today"] for n in ("tables_started", "tables", "players")] == [
        2,
        2,
        4,
    ]
    assert "<b>Rude</b>" in page.select_one("[data-reports]").text
    assert "\x9b" not in printed
    for private in ("secret title", "Long Way", "stood in the rain", "Maya", maya.session_id):
        assert private not in printed + str(page) + scraped
    OperatorLink.objects.update(made=F("made") - timedelta(hours=12))
    assert Guest("Operator").get(link).status_code == 404


def test_metrics_need_the_token(settings):
    assert Guest("").get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "sesame"
    for given in ("", "Bearer sesam", "Basic sesame", "Bearer é"):
        assert Guest("").get("/metrics", headers={"Authorization": given}).status_code == 401


def test_only_what_is_public_can_be_reported():
    maya, *_ = desert()
    for path in (maya.url, maya.url + "story/", "/packs/high-water/", "/"):
        assert not maya.page(path).select("[data-report-link]")
        assert maya.post(f"/report/?address={path}", {"reason": "No"}).status_code == 404
    public = maya.share().url
    assert maya.post(f"/report/?address={public}", {"reason": " "}).status_code == 422
    for _twice in range(2):
        report(public)
    assert Report.objects.count() == 1


@pytest.mark.parametrize(
    "written",
    ["https://example.org/wayside{}story/?talk=on#e4", "{}export.epub", "<http://localhost{}>."],
)
def test_a_story_is_unshared_by_any_of_its_addresses(written):
    maya, *_ = desert()
    spectator = maya.share()
    report(spectator.url)
    assert "Reports closed: 1" in wayside("take-down", written.format(spectator.url))
    assert spectator.get().status_code == 404
    assert "out of public view" in maya.text()


@pytest.mark.slow
def test_an_address_that_a_mail_program_has_wrapped_in_its_own():
    spectator = desert()[0].share()
    wrapped = quote(f"https://example.org{spectator.url}story/", safe="")
    wayside("take-down", f"https://links.example.com/?url={wrapped}&data=05")
    assert spectator.get().status_code == 404


@pytest.mark.slow
def test_reports_of_what_its_owner_has_deleted_can_be_closed():
    maya, *_ = desert()
    report(story := maya.share().url)
    report(pack := own_pack(Guest("Ola")))
    maya.post("delete/")
    assert "Reports closed: 1" in wayside("take-down", story, "--delete")
    assert Report.objects.get().address == pack


def test_a_reporter_cannot_aim_the_operator_at_another_story():
    maya, *_ = desert()
    pack = own_pack(Guest("Troll"))
    for path in (f"/watch/{'0' * 32}/{maya.session_id}", f"{pack}../../s/{maya.session_id}/"):
        assert maya.post(f"/report/?address={path}", {"reason": "No"}).status_code == 404
    maya.post(f"/report/?address={pack}{maya.session_id}", {"reason": "Delete it"})
    address = Report.objects.get().address
    Upload.objects.update(token="1" * 32)
    assert "The pack" in wayside("take-down", address, "--delete")
    assert maya.get().status_code == 200


def test_a_report_still_finds_a_story_whose_link_was_replaced_and_its_owner_can_be_barred():
    maya, sam, _ = desert()
    report(reported := maya.share().url)
    maya.host("unshare")
    again = maya.share()
    player = re.search(r"player:\d+", wayside("take-down", reported, "--bar"))[0]
    assert again.get().status_code == 404
    for answer in (maya.host("share"), maya.post("/new/wanderers/solo/"), maya.upload(b"{}")):
        assert "barred" in refusal(answer)
    maya.say("Still here")
    assert sam.post("/new/wanderers/solo/").status_code == 302
    wayside("take-down", player, "--unbar")
    assert maya.share().get().status_code == 200


def test_deleting_dismissing_and_packs_and_gatherings():
    maya, *_ = desert()
    report(pack := own_pack(maya))
    wayside("take-down", pack, "--dismiss")
    assert (Report.objects.count(), maya.get(pack).status_code) == (0, 200)
    wayside("take-down", pack + "cards.csv")
    assert maya.get(pack).status_code == 404
    wayside("take-down", f"/packs/{Upload.objects.get().token}", "--delete")
    wayside("take-down", maya.share().url, "--delete")
    assert (Upload.objects.count(), GameSession.objects.count()) == (0, 0)
    maya.sit(maya.send(maya.page("/new/gathering/").select_one("form[data-gathering]")))
    report(link := urlsplit(maya.page().select_one("[data-invite=gathering]")["value"]).path)
    wayside("take-down", link)
    assert Guest("").get(link).status_code == 404
    for nothing in (pack, "/packs/high-water/", "nonsense"):
        with pytest.raises(CommandError, match="at that address"):
            wayside("take-down", nothing)


def test_the_pass_phrase_is_asked_once_loses_nothing_and_spares_guests(settings):
    settings.PASS_PHRASE = "Open Sésame"
    maya = Guest("Maya")
    create = maya.page("/new/desert-journey/").select_one("form[data-create]")
    asked = soup(maya.send(create, title="The Dunes", role="journeyer"))
    wrong = maya.send(asked.select_one("[data-pass-phrase]"), pass_phrase="open barley")
    assert (refusal(wrong), "barley" in wrong.content.decode()) == (
        "That is not the pass phrase.",
        False,
    )
    assert not GameSession.objects.exists()
    maya.sit(maya.send(soup(wrong).select_one("[data-pass-phrase]"), pass_phrase="open sesame "))
    assert maya.session.title == "The Dunes"
    assert maya.post("/new/wanderers/solo/").status_code == 302
    sam = Guest("Sam").join(maya.invite("guide"))
    sam.say("No phrase for me")
    sam.client.cookies["wayside_pass"] = maya.client.cookies["wayside_pass"].value
    for path in (
        "new/wanderers/solo",
        "new/wanderers/one-device",
        "new/gathering",
        "import",
        "packs",
        "packs/high-water/copy",
    ):
        assert soup(sam.post(f"/{path}/")).select("[data-pass-phrase]"), path
    assert sam.page("/import/").select("[data-import] [name=pass_phrase]")
    settings.PASS_PHRASE = "another"
    assert maya.post("/new/wanderers/solo/").status_code == 403
    assert set(get_resolver().reverse_dict) >= pass_phrase.ROUTES


def test_search_engines_get_the_home_page_and_previewers_get_everything():
    maya, *_ = desert()
    robots = RobotFileParser()
    robots.parse(maya.text("/robots.txt").splitlines())
    for path in (maya.url, maya.invite("voice"), maya.share().url, own_pack(maya), "/gather/x/"):
        assert not robots.can_fetch("Googlebot", path)
        assert "noindex" in maya.get(path)["X-Robots-Tag"]
        assert all(robots.can_fetch(bot, path) for bot in ("Twitterbot", "Discordbot", "WhatsApp"))
    assert all(robots.can_fetch("Googlebot", path) for path in ("/", "/rules/wanderers/"))
