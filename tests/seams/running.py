"""One seeded game, from opening a table to the last check."""

import logging
import random
import traceback
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass
from logging.handlers import BufferingHandler

import pytest
from django.conf import settings

from games.actions import play
from games.heavy import once
from games.queue.models import Job
from games.support.cache import shared_cache
from games.web import one_time_keys
from tests.seams import opening
from tests.seams.checks import CHECKS
from tests.seams.faults import Fault
from tests.seams.steps import (  # noqa: F401
    STEPS,
    amending,
    apart,
    carrying,
    ending,
    hearing,
    hosting,
    leaving,
    overseeing,
    packs,
    picturing,
    playing,
    sagas,
    seating,
    speaking,
)
from tests.seams.world import World
from tests.support.jobs import Clock
from tests.support.receivers import Receiver

NOVELTY = 4  # a step is so much likelier until it is first taken, so that a short game mixes many


@dataclass
class Game:
    seed: int
    steps: int
    met: Counter  # the steps that were taken, and the forms that were accepted
    failure: str = ""  # its kind
    report: str = ""

    def __str__(self):
        replay = f"SEAMS_REPLAY={self.seed}:{self.steps} pytest tests/seams/test_seams.py"
        return f"{self.report}\nTo replay it: {replay}"


@contextmanager
def a_world(seed):
    with pytest.MonkeyPatch.context() as patch, Receiver() as receiver:
        patch.setattr(settings, "ALERT_HOSTS", [receiver.host])
        _seed_the_server(patch, seed)
        world = World(seed, Clock(patch), receiver)
        complaints = BufferingHandler(10**6)
        complaints.setLevel(logging.WARNING)
        patch.setattr(logging.getLogger("wayside"), "handlers", [complaints])
        patch.setattr(logging.getLogger("wayside"), "propagate", False)
        world.log = complaints
        try:
            yield world
        finally:
            world.close_pages()
            Job.objects.all().delete()


def _seed_the_server(patch, seed):
    """A session's id decides its cards and its stand-ins' choices."""
    dice, ids = random.Random(f"dice {seed}"), random.Random(f"ids {seed}")
    patch.setattr(play, "roll", lambda count: tuple(dice.randint(1, 6) for _die in range(count)))
    patch.setattr(one_time_keys, "new_session_id", lambda *_asked: ids.randbytes(8).hex())
    shared_cache().clear()
    once.kept.clear()


def play_game(seed, steps):
    """Stops at the first failure. A shorter game is the start of a longer one."""
    with a_world(seed) as world:
        try:
            _play(world, seed, steps)
        except Exception as error:
            return Game(seed, world.step, world.met, _kind(error), _report(world, error))
        return Game(seed, steps, world.met)


def _play(world, seed, steps):
    picks = random.Random(f"checks {seed}")

    def one(options):
        return picks.sample(options, min(len(options), 1))

    def every(options):
        return picks.sample(options, len(options))

    opening.open_table(world, *opening.of_seed(seed))
    _check(world, one)
    # Each game has its own habits, so that rare things come together in some of them.
    names = sorted(STEPS, key=lambda step: step.__name__)
    habits = {step: STEPS[step].weight * world.rng.choice([0.3, 1, 1, 3]) for step in names}
    for world.step in range(1, steps + 1):
        able = [step for step in habits if STEPS[step].when(world)]
        weights = [habits[step] * (1 if world.met[step.__name__] else NOVELTY) for step in able]
        [step] = world.rng.choices(able, weights)
        world.tell(f"{world.step}. {step.__name__}")
        world.met[step.__name__] += 1
        step(world)
        world.settle()
        _check(world, one)
    world.tell("the last checks")
    _check(world, every)


def _check(world, some):
    for check in CHECKS:
        check(world, some)


def _kind(error):
    if isinstance(error, Fault):
        return error.kind
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {place.name}"


def _report(world, error):
    lines = (line if line.partition(". ")[0].isdigit() else f"    {line}" for line in world.told)
    cause = str(error) if isinstance(error, Fault) else "".join(traceback.format_exception(error))
    return "\n".join([*lines, "", cause])
