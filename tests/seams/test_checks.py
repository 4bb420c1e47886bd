"""Each check can fail: the product is broken in one way, and the check must say how."""

import logging
from contextlib import contextmanager

import pytest

from games.actions import amending, attaching, striking
from games.heavy.in_sealed import Encoded
from games.models import GameSession
from games.tables import unasked, visibility
from games.tables.settings import Settings
from tests.seams import checks, opening, stored
from tests.seams.faults import Fault
from tests.seams.running import a_world
from tests.seams.steps import apart, playing
from tests.support import pseudo
from tests.support.sockets import on_a_loop

PROVED = set()


def proves(check):
    PROVED.add(check)
    return on_a_loop


@contextmanager
def a_table(slug="desert-journey", language="en"):
    with a_world(1) as world:
        opening.open_table(world, slug, opening.on_one_device, language)
        yield world


def fails(check, world, kind, some=list):
    with pytest.raises(Fault) as caught:
        check(world, some)
    assert caught.value.kind == kind


def behind_its_back(world, **columns):
    GameSession.objects.filter(pk=world.session.pk).update(**columns)
    world.settle()


def say(world, reader, channel="table"):
    typed = {"text": world.texts.marker()}
    world.post(reader, "say/", typed | {"channel": channel})
    audience = world.at_the_table if channel == "table" else world.whoever_holds(reader.number)
    world.wrote(reader, channel, typed, audience)
    world.settle()
    return world.texts.here[-1]


def strike(world, text):
    world.licence.ids |= stored.ids_of(world.session, text)
    world.post(world.host, f"entry/{text.entry}/strike/", {})
    world.settle()
    text.strike()


def test_every_check_is_proved_here():
    assert set(checks.CHECKS) == PROVED


@proves(checks.somebody_can_move)
def test_a_wait_for_nobody_or_for_someone_who_is_not_told():
    with a_table() as world:
        waiting = world.session.waiting
        for seats, kind in (
            ("", "the table waits for nobody"),
            (",9,", "the table waits for a seat that is gone"),
            (",2,", "a page is wrong about whose move it is"),
        ):
            behind_its_back(world, waiting=seats)
            fails(checks.somebody_can_move, world, kind)
        behind_its_back(world, waiting=waiting, paused=1)
        fails(checks.somebody_can_move, world, "a reader is not told of a pause")


@proves(checks.nobody_is_waited_for_who_has_left)
def test_a_wait_for_a_leaver():
    with a_table("wanderers") as world:
        for _move in range(12):
            playing.move_on(world)
            world.settle()
            if form := playing.card(world.readers[2]).select_one("form[data-move=leave_party]"):
                break
        playing.make_move(world, world.readers[2], form)
        behind_its_back(world, waiting=",2,")
        fails(
            checks.nobody_is_waited_for_who_has_left, world, "a wanderer who has left is waited for"
        )


@proves(checks.no_other_text_has_changed)
def test_a_strike_that_reaches_too_far(monkeypatch):
    with a_table() as world:
        say(world, world.host)
        text = say(world, world.host)
        checks.no_other_text_has_changed(world, list)
        monkeypatch.setattr(striking, "reach", lambda *_: {id_: "" for _n, id_ in world.words})
        strike(world, text)
        fails(checks.no_other_text_has_changed, world, "other text has changed")


@proves(checks.hidden_words_stay_hidden)
def test_a_strike_that_leaves_the_words(monkeypatch):
    with a_table() as world:
        text = say(world, world.host)
        monkeypatch.setattr(amending, "rewrite", lambda *_: None)
        strike(world, text)
        fails(checks.hidden_words_stay_hidden, world, "struck words reach an open page")
        fails(checks.search_finds_the_book_and_nothing_hidden, world, "search finds struck words")
        for reader in world.seated:
            reader.page.disconnect()
        for path in checks.FOR_ANYONE + checks.FOR_A_SEAT:
            if path.startswith(("story", "updates", "export")):
                kind = f"struck words reach {path.partition('?')[0]}"
                place = [(world.host, path)]
                fails(checks.hidden_words_stay_hidden, world, kind, lambda _all, one=place: one)


@on_a_loop
def test_private_words_in_a_frame(monkeypatch):
    with a_table() as world:
        monkeypatch.setattr(visibility, "sees", lambda *_: True)
        with pytest.raises(Fault, match=r"private words \(notes\) reach a frame"):
            say(world, world.readers[2], "notes")


@proves(checks.search_finds_the_book_and_nothing_hidden)
def test_a_search_that_misses():
    with a_table() as world:
        for _move in range(2):
            playing.move_on(world)
            world.settle()
        world.session.log.update(folded="")
        kind = "search misses what the book shows"
        fails(checks.search_finds_the_book_and_nothing_hidden, world, kind)


@proves(checks.a_voice_reaches_the_link_only_by_its_owners_word)
def test_a_voice_that_a_seat_can_no_longer_fetch():
    check = checks.a_voice_reaches_the_link_only_by_its_owners_word
    with a_table() as world:
        entry = say(world, world.host).entry
        sound = Encoded(b"a voice", "audio/mpeg")
        attaching.keep(world.session.id, None, "recording", sound, seat=1, sequence=entry)
        check(world, list)
        world.session.attachments.update(hidden=True)
        fails(check, world, "a recording has the wrong listeners")


@proves(checks.alerts_tell_no_story)
def test_an_alert_with_a_players_words():
    with a_table() as world:
        behind_its_back(world, title=world.texts.marker())
        apart.paste_a_webhook(world)
        world.post(world.host, "alerts/", {"test": "on"})
        world.clock.passes(1)
        fails(checks.alerts_tell_no_story, world, "players' words reach an alert")


@proves(checks.an_ending_is_shown_once_it_has_come)
def test_an_ending_that_no_page_shows():
    with a_table() as world:
        behind_its_back(world, ending="city")
        fails(checks.an_ending_is_shown_once_it_has_come, world, "a page is wrong about the ending")


@proves(checks.the_book_credits_only_what_people_typed)
def test_a_cover_with_made_up_words(monkeypatch):
    check = checks.the_book_credits_only_what_people_typed
    with a_table() as world:
        monkeypatch.setattr(unasked, "is_name", lambda *_: False)
        fails(check, world, "a byline is wrong")
        world.post(world.host, "name/", {"title": world.settings["pack"]})
        fails(check, world, "a book has its pack's name")


@proves(checks.a_live_page_equals_a_reloaded_one)
def test_a_change_that_is_not_pushed():
    with a_table() as world:
        say(world, world.host)
        world.session.log.update(edited=True)
        fails(checks.a_live_page_equals_a_reloaded_one, world, "a live page differs in an entry")
        behind_its_back(world, paused=1)
        with pytest.raises(Fault, match="a live page differs in '"):
            checks.a_live_page_equals_a_reloaded_one(world, list)


@proves(checks.an_export_imports_to_an_equal_table)
def test_an_import_that_drops_a_setting(monkeypatch):
    with a_table() as world:
        world.post(world.host, "alerts/", {"seconds": 600})
        world.settings["time_limit"] = 600
        world.settle()
        columns = Settings.columns.fget
        monkeypatch.setattr(Settings, "columns", property(lambda s: columns(s) | {"time_limit": 0}))
        kind = "the setting 'time_limit' is wrong after an import"
        fails(checks.an_export_imports_to_an_equal_table, world, kind)


@pytest.mark.parametrize("language", [pseudo.CODE, "de"])
@proves(checks.no_english_is_on_another_table)
def test_english_on_a_page(language):
    with a_table(language=language) as world:
        behind_its_back(world, title="The road")
        world.read(world.host, "host/")
        fails(checks.no_english_is_on_another_table, world, "English is in host/")


@proves(checks.the_server_logs_no_failure)
def test_a_failure_that_is_only_logged():
    with a_world(1) as world:
        logging.getLogger("wayside").warning("a push failed")
        fails(checks.the_server_logs_no_failure, world, "the server logs 'a push failed'")
