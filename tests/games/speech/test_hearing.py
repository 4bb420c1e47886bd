import pytest
from pebble import ProcessExpired

from games.actions import play, spoken
from games.heavy.in_sealed import Encoded
from games.queue import running
from games.queue.models import Job
from games.speech import hearing
from games.speech.in_child import ModelFailed
from rules.offers import passage_of
from tests.support import actions
from tests.support.guests import Guest, desert, hurry, wandering
from tests.support.jobs import Clock
from tests.support.recordings import record
from tests.support.speech import Listener

MARK = "heard by a machine"


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture(autouse=True)
def model(monkeypatch, settings):
    settings.SPEECH_MODEL = "a model"
    monkeypatch.setattr(hearing, "child", Listener())
    return hearing.child


def shown(guest, sequence):
    return guest.page().select_one(f'[data-entry="{sequence}"]')


def one_piece(clock):
    clock.is_down(1)
    job = running.next_due(outbound=True)
    assert running.lease(job)
    running.do_outbound(job)


def raises(error):
    def fail():
        raise error

    return fail


def test_words_reach_everyone_and_are_marked_until_their_teller_confirms_them(clock):
    teller, guide = desert(voices=0)
    watcher = teller.share()
    told = record(teller, "narrate", b"The ferry was late.|Nobody minded.")
    assert shown(teller, told).select_one("[data-awaits-words]")
    assert not shown(teller, told).select_one("[data-add-line]")
    clock.passes(1)
    for path in ("", "story/", "replay/?step=99", "search/?q=ferry", "export.md"):
        page = watcher.text(path)
        assert "was late. Nobody minded." in page, path
        assert MARK in page, path
    assert not shown(guide, told).select_one("[data-confirm-words]")
    assert guide.post(f"entry/{told}/correct/").status_code == 422
    teller.send(shown(teller, told).select_one("[data-confirm-words]"))
    assert "The ferry was late." in shown(guide, told).text
    assert not shown(guide, told).select(".marks")
    assert not Job.objects.exists()


def test_the_words_and_their_mark_are_imported_however_long_the_line(clock):
    voice = desert()[2]
    told = record(voice, "speak", b"The wind rises. " * 40)
    clock.passes(1)
    voice.post(f"entry/{told}/silence/")
    importer = Guest("")
    importer.sit(importer.upload(voice.export()))
    assert shown(importer, told).text.count("The wind rises.") == 40
    assert MARK in shown(importer, told).text


def test_the_model_is_told_the_language_and_the_names_that_anyone_may_read(clock, model):
    gm = wandering(players=1)[0]
    actions.move(gm, "narrate", text="Kaelith came to Thornmere. Water, at last: water!")
    gm.say("Beware of Mordaunt", channel="notes")
    actions.move(gm, "narrate", text="Then came Struckley.")
    gm.post(f"entry/{gm.entry('Struckley')}/strike/")
    record(gm, "narrate", b"They met Misheard.")
    record(gm, "narrate", b"On.")
    clock.passes(1)
    _text, language, prompt = model.asked[1]
    assert language == "en"
    assert prompt.startswith("Ash 1, Maya, Player 1, Salt Road, Thornmere, Kaelith")
    assert not any(word in prompt for word in ("Water", "Mordaunt", "Struckley", "Misheard"))
    gm.post("wording/", {"played_in": "pt-br"})
    record(gm, "narrate", b"Sim.")
    clock.passes(1)
    assert model.asked[2][1] == "pt"


def test_a_scene_opens_in_the_tables_language(clock, model):
    teller = Guest("Maya").create("desert-journey", "journeyer", language="de")
    actions.join(Guest("Sam"), teller, "guide")
    actions.move(teller, "sheet")
    told = record(teller, "open_scene", "Ich weiß noch wie ich am Fluss stand.".encode())
    clock.passes(1)
    assert model.asked[0][1] == "de"
    assert shown(teller, told).select_one(".prose").text.strip() == (
        "Ich weiß noch, wie ich am Fluss stand."
    )


def test_tables_take_turns_a_piece_at_a_time(clock, model):
    talkative, brief = wandering(players=1)[0], wandering(players=1)[0]
    record(talkative, "narrate", b"a1|a2|a3")
    clock.is_down(1)
    record(brief, "narrate", b"b1|b2")
    one_piece(clock)
    record(talkative, "narrate", b"a4")
    for _piece in range(5):
        one_piece(clock)
    assert [text for text, *_ in model.asked] == ["a1", "b1", "a2", "b2", "a3", "a4"]


def test_a_killed_server_loses_only_the_piece_that_it_was_at(clock, model):
    gm = wandering(players=1)[0]
    told = record(gm, "narrate", b"One.|Two.|Three.")
    one_piece(clock)
    assert running.lease(running.next_due(outbound=True))
    clock.passes(running.LEASE.seconds)
    assert "One. Two. Three." in shown(gm, told).text
    assert len(model.asked) == 3


def test_a_piece_that_two_processes_hear_counts_once(clock, model):
    gm = wandering(players=1)[0]
    told = record(gm, "narrate", b"One.|Two.|Three.")
    model.meanwhile = [lambda: (one_piece(clock), one_piece(clock))]
    clock.passes(5)
    assert "One. Two. Three." in shown(gm, told).text
    assert [text for text, *_ in model.asked] == ["One.", "One.", "Two.", "Three."]


def test_typed_words_are_never_replaced(clock, model):
    gm = wandering(players=1)[0]
    beside = record(gm, "narrate", b"Misheard.", text="Typed beside it.")
    later = record(gm, "narrate", b"Misheard.")
    correction = {f"{later}.text": "Typed meanwhile."}
    model.meanwhile = [lambda: gm.post(f"entry/{later}/correct/", correction)]
    clock.passes(1)
    assert len(model.asked) == 1
    assert "Typed beside it." in shown(gm, beside).text
    assert "Typed meanwhile." in shown(gm, later).text
    assert "Misheard" not in gm.text("export.json")
    assert MARK not in gm.text()


@pytest.mark.parametrize("how", ["strike", "silence"])
@pytest.mark.parametrize("piece", [1, 2])
def test_nothing_is_kept_of_a_recording_that_goes_while_it_is_heard(clock, model, how, piece):
    gm = wandering(players=1)[0]
    told = record(gm, "narrate", b"Secret one.|Secret two.")
    after = record(gm, "narrate", b"And on.")
    kept = []

    def erase():
        gm.post(f"entry/{told}/{how}/")
        kept.append(str(Job.objects.get().details))

    model.meanwhile = [lambda: None] * (piece - 1) + [erase]
    clock.passes(1)
    assert "Secret" not in kept[0] + gm.text("export.json")
    assert not shown(gm, told).select_one("[data-awaits-words]")
    assert "And on." in shown(gm, after).text


@pytest.mark.parametrize(
    ("recording", "failures"),
    [
        (b" ", []),
        (b"One.|Two.", [lambda: None, raises(ModelFailed("it is damaged"))]),
        (b"One.", [raises(TimeoutError())]),
        (b"One.", [raises(ProcessExpired("killed"))] * hearing.MOST_ATTEMPTS),
    ],
    ids=["silence", "failure", "hang", "crashes"],
)
def test_without_words_the_teller_is_asked_for_a_line(clock, model, caplog, recording, failures):
    gm = wandering(players=1)[0]
    told, model.meanwhile = record(gm, "narrate", recording), list(failures)
    clock.passes(60)
    entry = shown(gm, told)
    assert entry.select_one("audio")
    assert entry.select_one("[data-add-line]")
    assert ("The speech model a model failed" in caplog.text) == bool(failures)
    assert not Job.objects.exists()


def test_a_killed_child_is_asked_again(clock, model):
    gm = wandering(players=1)[0]
    told, model.meanwhile = record(gm, "narrate", b"One."), [raises(ProcessExpired("killed"))]
    clock.passes(5)
    assert "One." in shown(gm, told).text


def test_with_speech_off_the_teller_is_asked_for_a_line(clock, model, settings):
    gm = wandering(players=1)[0]
    before = record(gm, "narrate", b"One.")
    settings.SPEECH_MODEL = ""
    assert shown(gm, record(gm, "narrate", b"Two.")).select_one("[data-add-line]")
    clock.passes(1)
    assert shown(gm, before).select_one("[data-add-line]")
    assert not model.asked


@pytest.mark.slow
@pytest.mark.parametrize("begin", [desert, wandering])
def test_a_game_that_is_only_spoken_writes_its_book(clock, monkeypatch, begin):
    guests, said, typed = begin(), {}, play.move

    def speak_instead(writer, seat, values, recorded=False):
        offer = next(o for o in writer.table.offers(seat) if o.name == values["move"])
        if recorded or not (field := passage_of(offer)):
            return typed(writer, seat, values, recorded=recorded)
        said[words := f"spoken{len(said)}words"] = offer.name
        voice = Encoded(words.encode(), "audio/mpeg", milliseconds=1000)
        return spoken.move(writer, seat, values | {field.name: ""}, voice)

    monkeypatch.setattr(play, "move", speak_instead)
    hurry(guests)
    clock.passes(1)
    importer = Guest("")
    importer.sit(importer.upload(guests[0].export()))
    assert len(set(said.values())) >= 3
    for page in (guests[0].text("story/"), importer.text("story/"), importer.text("export.md")):
        assert not {move for words, move in said.items() if words not in page}
