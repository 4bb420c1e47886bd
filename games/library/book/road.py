"""A volume's picture: a saga's whole road, or the roads that a gathering's tables took."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import sin, tau

from games.render import fragments
from rules import drawing
from rules.cards import lot
from rules.drawing import Point
from rules.frozen import Frozen
from rules.saga import Leg

__all__: list[str] = []

_START, _HORIZON = (130, 585), (1060, 385)
_INN = (600, 600)
_MOST_STOPS, _SAMPLES = 7, 12
_UNFINISHED = "#d5def0"
_COLOURS = {
    "lantern": "#f2c66d", "burden": "#8fa3c8",
    "city": "#6fd3d0", "desert": "#f0a95b", "edge": "#c7a2ff",
}  # fmt: skip
_HILLS = ((305, 48, 9), (362, 10, 6), (450, 30, 5), (560, 36, 4), (770, 60, 3))


class Stretch(Frozen):
    number: int
    path: str
    colour: str
    stops: tuple[Point, ...]
    end: Point
    size: int  # of what stands at its end, in percent
    reached: bool


def _stretch(number: int, leg: Leg, start: Point, end: Point, crowd: int) -> Stretch:
    sway = min(abs(end[0] - start[0]) // 9, 30)

    def at(share: float) -> Point:
        x, y = (a + (b - a) * share for a, b in zip(start, end, strict=True))
        return round(x), round(y + sway * sin(share * tau))

    stops = min(leg.stops, _MOST_STOPS, 24 // crowd)
    return Stretch(
        number,
        drawing.curve([at(n / _SAMPLES) for n in range(_SAMPLES + 1)]),
        _COLOURS.get(leg.tone, _UNFINISHED),
        tuple(at(n / (stops + 1)) for n in range(1, stops + 1)),
        end,
        max((50 + (end[1] - 370) // 3) * 6 // max(crowd, 6), 30),
        bool(leg.tone) and leg.leads_on,
    )


def _one_after_another(legs: Sequence[Leg]) -> Iterator[tuple[Point, Point]]:
    """One that did not lead on is a side road, which ends in the hills."""
    onward = [leg.leads_on for leg in legs[:-1]] + [True]
    here, walked, strayed = _START, 0, 0
    for leads_on in onward:
        if leads_on:
            walked += 1
            end = drawing.along(_START, _HORIZON, walked / sum(onward))[:2]
            yield here, end
            here, strayed = end, 0
        else:
            yield (
                here,
                (here[0] + 90 + 70 * (strayed % 6), max(here[1] - 150 + 18 * (strayed % 6), 350)),
            )
            strayed += 1


def _side_by_side(legs: Sequence[Leg]) -> Iterator[tuple[Point, Point]]:
    for place in range(len(legs)):
        share = (place + 0.5) / len(legs)
        yield _INN, (round(40 + 1120 * share), round(390 + 400 * (share - 0.5) ** 2))


def drawn(legs: Sequence[tuple[int, Leg]], *, in_a_row: bool, view: str) -> str:
    """Each leg comes with the number that the contents give it."""
    ways = (_one_after_another if in_a_row else _side_by_side)([leg for _number, leg in legs])
    numbers = count()

    def between(low: int, high: int) -> int:
        return low + lot("road", next(numbers)) % (high - low + 1)

    return fragments.render(
        "book/road.html",
        view=view,
        numbered=in_a_row,
        stars=drawing.stars(between, 170, 230),
        bright=drawing.constellation(between, len(legs)),
        hills=[drawing.ridge(between, *layer) for layer in _HILLS],
        start=_START if in_a_row else _INN,
        stretches=[_stretch(*leg, *way, len(legs)) for leg, way in zip(legs, ways, strict=False)],
    )
