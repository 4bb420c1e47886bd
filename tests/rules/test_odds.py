from fractions import Fraction
from itertools import product

import pytest

from rules.desert_journey.challenges import GUIDES_ENDGAME, MIRRORED_ENTROPY, RULES
from rules.desert_journey.chances import outlook
from rules.desert_journey.state import Journey, Trait
from rules.odds import contest, percent, without_ones
from rules.words import Words


def hits(faces):
    return sum(face > 3 for face in faces)


@pytest.mark.parametrize(("mine", "theirs"), list(product(range(4), range(3))))
def test_odds_agree_with_every_possible_roll(mine, theirs):
    margins = [hits(r[:mine]) - hits(r[mine:]) for r in product(range(1, 7), repeat=mine + theirs)]
    odds = contest(mine, theirs)
    assert odds.win == Fraction(sum(m > 0 for m in margins), len(margins))
    assert odds.tie == Fraction(margins.count(0), len(margins))
    assert odds.total == 1


def test_the_reference_figures():
    assert [percent(p, 2) for p in (contest(5, 3).win, contest(5, 3).tie)] == ["63.67%", "21.88%"]
    assert [percent(p, 2) for p in (contest(7, 3).win, contest(7, 3).tie)] == ["82.81%", "11.72%"]
    assert percent(1 - without_ones(5, 3, 2).total, 2) == "30.56%"


def test_rounding_never_claims_certainty():
    shown = [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)]
    assert shown == ["0%", "under 1%", "50%", "over 99%", "100%"]


@pytest.mark.parametrize(
    ("rule", "edge_side", "mine", "theirs", "at_risk"),
    [
        (RULES["journey"], "journeyer", 1, 1, lambda margin, one: one),
        (RULES["humanity"], None, 3, 1, lambda margin, one: margin < 0),
        (RULES["humanity"], "journeyer", 3, 1, lambda margin, one: one or margin < 0),
        (RULES["entropy"], "journeyer", 1, 3, lambda margin, one: one or margin < 0),
        (MIRRORED_ENTROPY, "journeyer", 1, 3, lambda margin, one: one or margin > 0),
        (RULES["endgame"], "journeyer", 2, 2, lambda margin, one: one and margin < 0),
        (RULES["endgame"], "opposing", 2, 2, lambda margin, one: one and margin < 0),
        (GUIDES_ENDGAME, "opposing", 2, 2, lambda margin, one: one and margin > 0),
    ],
)
def test_the_risk_agrees_with_every_possible_roll(rule, edge_side, mine, theirs, at_risk):
    trait = (Trait(Words("1", "x"), 1),)
    journey = Journey(1, 2, city=trait, desert=trait, edge=2)
    results = []
    for roll in product(range(1, 7), repeat=mine + theirs + 2 * bool(edge_side)):
        edge = roll[mine + theirs :]
        margin = hits(roll[:mine]) - hits(roll[mine : mine + theirs])
        margin += hits(edge) * (-1 if edge_side == "opposing" else 1)
        results.append((margin > 0, margin == 0, at_risk(margin, 1 in edge)))
    odds = outlook(rule, journey, edge_side)
    expected = [sum(column) / len(results) for column in zip(*results, strict=True)]
    assert [odds.win, odds.tie, odds.risk] == pytest.approx(expected)
