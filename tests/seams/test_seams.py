"""Games at random. Two variables of the environment play others than the usual ones:

SEAMS_REPLAY=12:40,13:5 plays only the seed 12 for 40 steps, and the seed 13 for 5.
SEAMS_MINUTES=60 plays fresh seeds for an hour. It goes on past failures, and prints each at once.
"""

import os
import secrets
import time
from collections import Counter
from itertools import count

import pytest

from tests.seams.running import play_game
from tests.support.sockets import on_a_loop

QUICK = [(2, 12), (3, 12)]  # seeds, and their steps
SLOW = [(0, 18), (1, 18), *((seed, 60) for seed in range(4, 15))]
STEPS_OF_A_FRESH_SEED = 100


def _chosen_games():
    if replay := os.environ.get("SEAMS_REPLAY"):
        return [tuple(map(int, game.split(":"))) for game in replay.split(",")]
    return QUICK + [pytest.param(*game, marks=pytest.mark.slow) for game in SLOW]


def _play_fresh_seeds(seconds):
    """Returns how many games failed in each way. Only the first of a kind is printed in full."""
    end, failures, met, steps = time.monotonic() + seconds, Counter(), Counter(), 0
    first = secrets.randbelow(10**9)
    for seed in count(first):
        game = play_game(seed, STEPS_OF_A_FRESH_SEED)
        steps, met = steps + game.steps, met + game.met
        print(
            f"{seed}:{game.steps}",
            f"FAILED: {game.failure}" if game.failure else "passed",
            flush=True,
        )
        if game.failure:
            failures[game.failure] += 1
            if failures[game.failure] == 1:
                print(game, flush=True)
        if time.monotonic() > end:
            break
    print(f"{seed - first + 1} games, with {steps} steps in all. They met:")
    print(", ".join(f"{name} {times}" for name, times in sorted(met.items())))
    return failures


if minutes := os.environ.get("SEAMS_MINUTES"):

    @on_a_loop
    def test_fresh_seeds(capsys):
        with capsys.disabled():
            failures = _play_fresh_seeds(60 * float(minutes))
        assert not failures, "".join(f"\n{n} games: {kind}" for kind, n in failures.most_common())

else:

    @pytest.mark.parametrize(("seed", "steps"), _chosen_games())
    @on_a_loop
    def test_every_check_holds_after_every_step(seed, steps):
        game = play_game(seed, steps)
        if game.failure:
            pytest.fail(str(game), pytrace=False)
