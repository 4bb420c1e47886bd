"""What one wandering hands to the next (W19)."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.core import Step
from rules.messages import _
from rules.saga import Leg, Saga, also, legible
from rules.wanderers.moves import Play
from rules.wanderers.setting_out import SoFar
from rules.wanderers.state import State

__all__: list[str] = []

_RECALLED = 3  # crossroads, and pieces of lore


def go_on(new: State, last: State, keys: Collection[str]) -> Step[State]:
    """A wandering that was abandoned leaves its party at the Origin."""
    everyone = () if last.ending == "darkness" else (*last.wanderers, *last.resting)
    resting = tuple(replace(w, seat=0, standing="gone") for w in everyone if w.name.id in keys)
    origin = last.destination if last.ending == "arrived" else last.origin
    if origin is None:
        return replace(new, resting=resting), []
    state = replace(
        new,
        phase="destination",
        origin=origin,
        yeses=last.yeses,
        noes=last.noes,
        lore=last.lore,
        old_lore=len(last.lore),
        resting=resting,
    )
    places = legible(crossroad.place for crossroad in last.crossroads)[-_RECALLED:]
    way = (*legible([last.origin] if last.ending == "arrived" else []), *places)
    lore = legible(last.lore)
    so_far = SoFar(last.ending, origin, way, lore[-_RECALLED:])
    return state, [so_far, *also((*lore[:-_RECALLED], *last.yeses, *last.noes))]


def character(state: State, seat: int) -> str:
    wanderer = state.find(seat)
    return wanderer.name.id if wanderer and state.ending != "darkness" else ""


def bring(state: State, seat: int, key: str) -> Step[State]:
    play = Play(state, seat)
    wanderer = next((w for w in state.resting if w.name.id == key), None)
    if wanderer and state.find(seat) is None:
        play.come_back(wanderer)
    return play.state, play.events


def leg(state: State) -> Leg:
    arrived = state.ending == "arrived"
    places = legible((state.origin, state.destination if arrived else None))
    tone = "lantern" if arrived else "burden" if state.ending else ""
    return Leg(len(state.crossroads), tone, tuple(place.text for place in places), arrived)


SAGA = Saga(
    button=_("Set out again"),
    blurb=_(
        "After arrival, the party sets out from the Destination with its statements, burdens and "
        "lore. After darkness, a new party sets out from the same Origin with only the lore."
    ),
    go_on=go_on,
    character=character,
    bring=bring,
    leg=leg,
)
