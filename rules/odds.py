"""Exact odds of one pool of dice against another."""

from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.frozen import Frozen
from rules.messages import _, within


class Odds(Frozen):
    win: Fraction
    tie: Fraction
    lose: Fraction

    @property
    def total(self) -> Fraction:
        return self.win + self.tie + self.lose


@lru_cache(maxsize=4096)
def contest(mine: int, theirs: int, head_start: int = 0) -> Odds:
    """Each die succeeds half the time, so my successes plus their failures are binomial."""
    dice, level = mine + theirs, theirs - head_start
    lose, ways = 0, 1
    for below in range(min(level, dice + 1)):
        lose += ways
        ways = ways * (dice - below) // (below + 1)
    tie = ways if 0 <= level <= dice else 0
    rolls = 1 << dice
    return Odds(Fraction(rolls - tie - lose, rolls), Fraction(tie, rolls), Fraction(lose, rolls))


@lru_cache(maxsize=4096)
def without_ones(mine: int, theirs: int, extra: int, *, for_me: bool = True) -> Odds:
    """The chance of each result *and* no 1 on the `extra` dice, which are added to one side."""
    win = tie = lose = Fraction(0)
    for hits in range(extra + 1):
        # Three faces succeed; two fail without being a 1.
        weight = Fraction(comb(extra, hits) * 3**hits * 2 ** (extra - hits), 6**extra)
        odds = contest(mine, theirs, hits if for_me else -hits)
        win, tie, lose = win + weight * odds.win, tie + weight * odds.tie, lose + weight * odds.lose
    return Odds(win, tie, lose)


@lru_cache(maxsize=2048, typed=True)
def percent(chance: Fraction | float, places: int = 0) -> str:
    """Rounded half up, but never to a certainty that isn't one."""
    if chance in (0, 1):
        return _("{number}%", number=int(chance) * 100)
    scale = 10**places
    steps = int(chance * 100 * scale + Fraction(1, 2))
    shown = min(max(steps, 1), 100 * scale - 1)
    whole, _point, fraction = f"{shown / scale:.{places}f}".partition(".")
    number = (
        within("a decimal number", "{whole}.{fraction}", whole=whole, fraction=fraction)
        if places
        else whole
    )
    if shown == steps:
        return _("{number}%", number=number)
    return (
        _("under {number}%", number=number) if shown > steps else _("over {number}%", number=number)
    )
