"""A machine writes down a recording, and its teller confirms the words."""

import pytest
from django.conf import settings

from games.attachments.shown import AWAITED, BY_MACHINE
from games.queue import running
from games.speech import hearing
from tests.seams import markup
from tests.seams.faults import require
from tests.seams.steps import STEPS, amending, speaking, step
from tests.seams.texts import ANYONE, Text
from tests.support.guests import filled
from tests.support.speech import Listener

MEANWHILE = (
    amending.take_back,
    speaking.remove_a_recording,
    speaking.strike_a_recording,
    speaking.switch_recordings,
)


def _one_piece(world):
    for job in hearing.hear.jobs(world.session.id):
        running.lease(job)
        running.do_outbound(job)
    world.settle()


@step(6, STEPS[speaking.record].when)
def record_and_be_heard(world):
    listener, words = Listener(), f"{world.texts.marker()} {world.texts.marker()}"
    listener.words_of = lambda _recording: words.replace(" ", "|")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(settings, "SPEECH_MODEL", "a model")
        patch.setattr(hearing, "child", listener)
        speaking.record(world)
        world.settle()
        if not (entry := world.session.log.filter(heard=AWAITED).first()):
            return
        text = Text(words, entry.sequence, {ANYONE}, entry.seat, "heard", "text")
        _one_piece(world)
        other = world.rng.choice(MEANWHILE)
        if world.rng.random() < 0.5 and STEPS[other].when(world):
            other(world)
            world.settle()
        entry.refresh_from_db()
        if stands := world.session.attachments.filter(
            sequence=entry.sequence, kind="recording"
        ).exists():
            if entry.withdrawn:
                text.taken_back, text.audience = True, world.at_the_table
            world.texts.here.append(text)
        world.tell(f"the machine hears {words}")
        _one_piece(world)
    entry.refresh_from_db()
    require((words in entry.data) == stands, "a recording has the wrong words", entry.data)
    require(entry.heard == (BY_MACHINE if stands else ""), "heard words are wrongly marked")
    world.met["heard"] += stands


def _unconfirmed(world):
    return [r for r in world.seated if r.page.line and "data-confirm-words" in r.page.html]


@step(3, _unconfirmed)
def confirm_what_was_heard(world):
    reader = world.rng.choice(_unconfirmed(world))
    form = world.rng.choice(markup.forms(reader.page.html, "data-confirm-words"))
    entry = world.session.log.get(sequence=form["action"].split("/")[-3])
    require(entry.seat == reader.number, "someone is asked to confirm another's words", reader)
    # A Voice can't correct during quiet (D31).
    if world.post(reader, form["action"], filled(form), may_refuse=True):
        entry.refresh_from_db()
        require(not entry.heard, "confirmed words stay marked")
