"""What a player, an address and the disk may hold."""

import gzip
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F, Sum

from games.models import Deck, GameSession, LogEntry, Player, Upload
from games.quotas import disk, usage
from games.quotas.models import AddressCharge
from games.quotas.paying import Payer
from games.views import long_reads
from rules import wording
from rules.registry import GAMES
from tests.support.gatherings import room
from tests.support.guests import Guest, desert, filled, refusal, soup

pytestmark = pytest.mark.django_db

KB, MB = 2**10, 2**20
LONG = "sand " * 1500


def stored(guest):
    return usage.of(guest.session.seats.get(number=guest.number).player_id)


def talk(guest, text=LONG):
    return guest.post("say/", {"channel": "table", "text": text})


def talk_until_refused(guest, text=LONG):
    return next(r for _ in range(60) if (r := talk(guest, text)).status_code != 302)


def start(guest):
    return guest.send(guest.page("/new/wanderers/").select_one("form[data-create]"), title="Kept")


def upload_pack(guest):
    file = SimpleUploadedFile("mine.csv", guest.get("/packs/high-water/cards.csv").content)
    return guest.client.post(
        "/packs/", filled(guest.page("/packs/").select_one("[data-pack]")) | {"file": file}
    )


def test_a_player_past_their_quota_keeps_their_words_and_can_still_pause_and_strike(settings):
    settings.QUOTA_BYTES = 300 * KB
    maya, sam, _ = desert()
    refused = talk_until_refused(maya)
    assert "for each player" in refusal(refused)
    assert LONG.strip() in soup(refused).text
    logged = sum(len(e.data) + len(e.folded) for e in LogEntry.objects.all())
    assert 200 * KB < logged <= stored(maya) <= 300 * KB
    GameSession.objects.update(prepaid=0)
    assert maya.post("pause/", {"paused": "on"}).status_code == 302
    assert maya.post(f"entry/{maya.entry('stood in the rain')}/strike/").status_code == 302
    assert talk(sam).status_code == 302
    assert "for each player" in refusal(start(maya))
    maya.post("delete/")
    assert start(maya).status_code == 302


def test_an_import_counts_as_it_is_stored_after_unpacking_and_folding(settings):
    maya, *_ = desert()
    talk(maya, "\ufdfa" * 8000)  # each folds to eighteen letters
    file = maya.get("export.wayside").content
    assert len(file) < 10 * KB < len(gzip.decompress(file)) < 50 * KB
    settings.QUOTA_BYTES, noor = 500 * KB, Guest("Noor")
    assert stored(noor.sit(noor.upload(file))) > 8000 * 30
    assert "for each player" in refusal(noor.upload(file))
    assert GameSession.objects.count() == 2


def test_fresh_cookies_share_their_addresss_day(settings):
    settings.ADDRESS_QUOTA_BYTES = 100 * KB
    answers = [start(Guest("Anyone")) for _ in range(4)]
    assert [answer.status_code for answer in answers] == [302, 302, 302, 413]
    assert "Try again tomorrow" in refusal(answers[-1])
    assert "Kept" in soup(answers[-1]).text
    elsewhere = Guest("Far")
    elsewhere.client.defaults["REMOTE_ADDR"] = "192.0.2.7"
    assert start(elsewhere).status_code == 302
    AddressCharge.objects.update(at=F("at") - timedelta(days=1))
    assert start(Guest("Anyone")).status_code == 302


def test_an_ipv6_home_is_one_address():
    home, same, other = (Payer("", f"2001:db8:0:{n}").network for n in ("1::1", "1::2", "2::1"))
    assert home == same != other
    assert Payer("", "::ffff:192.0.2.7").network == Payer("", "192.0.2.7").network


def test_packs_and_characters_count(settings):
    maya, *_ = desert()
    before = stored(maya)
    assert upload_pack(maya).status_code == 302
    maya.post("/characters/", {"name": "Noor", "details": LONG})
    assert stored(maya) == before + len(Upload.objects.get().cards.encode()) + len(LONG.strip())
    settings.QUOTA_BYTES = stored(maya) + KB
    assert "for each player" in refusal(maya.post("/characters/", {"name": "Ash", "details": LONG}))


def test_a_sheet_that_outlives_its_session_counts_in_bytes():
    maya = Guest("Maya").create("desert-journey", "journeyer")
    maya.move("sheet", name="Noor", details="砂" * 2000)
    maya.post("delete/")
    assert usage.of(Player.objects.get().pk) > 2 * 3 * 2000  # the character's, and the sheet's


def test_a_tables_own_copy_of_a_pack_counts_against_its_first_host():
    plain, maya = Guest("Sam").create("wanderers", "gm"), Guest("Maya")
    maya.post("/packs/high-water/copy/")
    pack = Upload.objects.get()
    maya.create("wanderers", "gm", query=f"?pack={pack.token}", pack=pack.token)
    deck = Deck.objects.get(sessions=maya.session)
    assert stored(maya) >= stored(plain) + len(pack.cards) + len(deck.cards) - 100


def test_what_adds_no_entry_counts_too():
    organiser, *_ = room(0, seated=False)
    maya = Guest("Maya").create("wanderers", "gm")
    invite, public = maya.session.invites.first(), maya.share().url
    phrase = GAMES["wanderers"].phrases.others[0]

    def counted():
        return AddressCharge.objects.aggregate(all=Sum("size"))["all"] - maya.session.prepaid

    for store in (
        lambda: maya.host("replace_invite", invite.pk),
        lambda: maya.post("wording/", {wording.key(phrase): f"{phrase} and on"}),
        lambda: Guest("Reader").post(f"/report/?address={public}", {"reason": "Rude"}),
        lambda: organiser.welcome("Noor"),
    ):
        before = counted()
        store()
        assert counted() > before


def test_moving_to_another_device_brings_what_was_stored():
    maya, other = desert()[0], Guest("Maya").create("wanderers", "gm")
    both = stored(maya) + stored(other)
    other.post(f"/me/{maya.session.seats.get(number=maya.number).player.link}/")
    assert stored(maya) == both


def test_near_a_full_disk_only_running_games_go_on(monkeypatch):
    maya, *_ = desert()
    file = maya.get("export.wayside").content
    monkeypatch.setattr(
        disk.shutil, "disk_usage", lambda folder: SimpleNamespace(total=10**11, free=100 * MB)
    )
    gathering = maya.page("/new/gathering/").select_one("form[data-gathering]")
    for answer in (
        start(maya),
        maya.post("/new/wanderers/solo/"),
        maya.post("/new/wanderers/one-device/"),
        maya.send(gathering),
        maya.upload(file),
        upload_pack(maya),
    ):
        assert "disk is nearly full" in refusal(answer)
    assert [talk(maya).status_code for _ in range(5)] == [302] * 5
    assert GameSession.objects.count() == 1


def test_only_the_default_reserve_shrinks_on_a_small_disk(monkeypatch, settings):
    small = SimpleNamespace(total=1000 * MB, free=200 * MB)
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda folder: small)
    assert start(Guest("Maya")).status_code == 302
    settings.RESERVE_IS_CHOSEN = True
    assert "disk is nearly full" in refusal(start(Guest("Maya")))


def test_a_json_export_that_could_not_be_imported_points_to_the_game_file(settings):
    maya, *_ = desert()
    for _ in range(3):
        talk(maya)
    size = len(maya.get("export.json").content)
    settings.IMPORT_BYTES = size - 100  # its repeated states don't count
    assert Guest("Noor").upload(maya.get("export.json").content).status_code == 302
    for settings.IMPORT_BYTES in (size // 2, size // 5):
        refused = maya.get("export.json")
        assert "JSON export would be too large to import" in refusal(refused)
        assert (
            maya.get(soup(refused).select_one("[data-export=game-file]")["href"]).status_code == 200
        )


def test_what_is_too_large_to_hold_is_streamed_and_its_page_points_to_the_files(monkeypatch):
    maya, *_ = desert()
    monkeypatch.setattr(long_reads, "MOST_HELD", 100)
    page = maya.page("story/")
    assert page.select("[data-too-long]")
    markdown = maya.get(page.select_one("[data-export=markdown]")["href"])
    assert (markdown.streaming, b"stood in the rain" in markdown.content) == (True, True)
    assert "the-long-way-home.md" in markdown["Content-Disposition"]
