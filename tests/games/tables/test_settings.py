"""Creating, importing and playing again all carry a table's settings whole."""

import pytest
from msgspec.structs import fields

from games.models import GameSession
from games.packs import built_in
from games.tables.settings import Settings
from rules.registry import GAMES
from tests.games.actions.test_sequels import again
from tests.support.guests import Guest, desert, refusal


@pytest.fixture
def host():
    """Of a table with no setting left at its default."""
    host, *_ = desert(language="es", pace="days", pack="lost-property", long_journey="on")
    host.post("wording/", {"I want to": "Vull", "Contents": "Índex"})
    GameSession.objects.update(played_in="ca", time_limit=600)
    chosen = Settings.of(host.session)
    assert all(getattr(chosen, field.name) for field in fields(Settings))
    return host


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("named", [True, False])
def test_the_pack_is_in_the_table_s_language_whatever_the_browser_s(game, named):
    key, spanish = next(iter(built_in.packs(game, "es").items()))
    role = game.one_device[0][0]
    host = Guest("Ana").create(game.slug, role, language="es", pack=key if named else "")
    assert Settings.of(host.session).pack == spanish != built_in.default(game, "en")


@pytest.mark.parametrize("file", ["export.json", "export.wayside"])
def test_an_import_has_the_same_settings(host, file):
    importer = Guest("Maya")
    importer.sit(importer.upload(host.get(file).content))
    assert Settings.of(importer.session) == Settings.of(host.session)


@pytest.mark.parametrize(
    "altered", [{"time_limit": -1}, {"time_limit": 15 * 86400}, {"played_in": '"><'}]
)
def test_a_file_with_a_setting_that_no_host_could_choose_is_refused(host, altered):
    assert f"$.{next(iter(altered))}" in refusal(Guest("Maya").upload(host.export() | altered))


def test_playing_again_has_the_same_settings(host):
    before = Settings.of(host.session)
    host.host("abandon")
    assert Settings.of(host.sit(again(host)).session) == before


def test_the_other_game_keeps_all_that_is_not_this_game_s_own(host):
    host.host("abandon")
    pack = built_in.default(GAMES["wanderers"], "es")
    assert Settings.of(host.sit(again(host, game="wanderers")).session) == Settings(
        {"origin": "gm"}, "es", "ca", {"Contents": "Índex"}, True, 600, pack=pack
    )


def test_playing_solo_again_keeps_the_table_s_words_for_its_own_player_alone():
    host, stranger = Guest("Maya"), Guest("Sam")
    host.sit(host.post("/new/desert-journey/solo/?language=de"))
    host.post("wording/", {"I want to": "Ik wil"})
    host.host("abandon")
    host.get("/?language=en")
    form = host.page().select_one("#ended form[action*='/solo/']")
    after = Settings.of(host.sit(host.send(form)).session)
    assert (after.language, after.wording) == ("de", {"I want to": "Ik wil"})
    assert not stranger.sit(
        stranger.post(form["action"], {"after": host.session.id})
    ).session.wording
