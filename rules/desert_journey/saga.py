"""What one journey hands to the next (D34): no value, but what was realized."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.core import Step
from rules.desert_journey.events import JourneyEnded
from rules.desert_journey.memories import Memory
from rules.desert_journey.state import MOST_REALIZATIONS, Ending, Journey, State, Trait
from rules.events import Event, Keepsakes, Passage, Written
from rules.frozen import Frozen
from rules.messages import SPACE, _, joined
from rules.saga import SO_FAR, AlsoCarried, Leg, Saga, also, legible, shortened, strikable
from rules.words import Words

__all__: list[str] = []

_RECALLED = 3  # realizations
_MOST_REMEMBERED = 2 * MOST_REALIZATIONS


class Walked(Frozen):
    hero: Words
    ending: Ending | None  # none if the game was abandoned first

    @property
    def line(self) -> str:
        if self.ending is None:
            return _("{name} sets out across the Desert.", name=self.hero)
        return JourneyEnded(self.hero, self.ending, "no").tell("").line


class SoFar(Event, tag="so_far"):
    journeys: tuple[Walked, ...]
    city: tuple[Words, ...]
    desert: tuple[Words, ...]
    realizations: tuple[Words, ...]

    def tell(self, author: str) -> Passage:
        recalled = (
            Keepsakes(_("Toward the City"), "city", legible(self.city)),
            Keepsakes(_("Toward the Desert"), "desert", legible(self.desert)),
            Keepsakes(_("Realized on the way"), "", shortened(self.realizations)),
        )
        kept = tuple(keepsakes for keepsakes in recalled if keepsakes.items)
        line = joined((journey.line for journey in self.journeys), SPACE)
        return Passage("mark", line, label=SO_FAR, keepsakes=kept)

    def written(self) -> Written:
        heroes = (journey.hero for journey in self.journeys)
        return strikable((*heroes, *self.city, *self.desert, *self.realizations))


EVENT_TYPES = (SoFar, AlsoCarried)


def _strongest(traits: tuple[Trait, ...]) -> tuple[Words, ...]:
    return legible(trait.words for trait in sorted(traits, key=lambda trait: -trait.value))[:1]


def _memories(journey: Journey) -> list[Memory]:
    hero = journey.name
    return [Memory(hero, words) for words in legible(journey.realizations)] if hero else []


def go_on(new: State, last: State, keys: Collection[str]) -> Step[State]:
    earlier = (memory for memory in last.remembered if legible([memory.realization]))
    latest = (memory for journey in last.journeys for memory in _memories(journey))
    remembered = (*earlier, *latest)[-_MOST_REMEMBERED:]
    realized = tuple(memory.realization for memory in remembered)
    walked = tuple(Walked(j.name, j.ending) for j in last.journeys if j.name)
    if not walked:
        return replace(new, remembered=remembered), also(realized)
    # A ring's Traits would make it long, and would not say whose they are.
    city, desert = ((), ()) if last.mutual else (last.journey.city, last.journey.desert)
    so_far = SoFar(walked, _strongest(city), _strongest(desert), realized[-_RECALLED:])
    return replace(new, remembered=remembered), [so_far, *also(realized[:-_RECALLED])]


def character(state: State, seat: int) -> str:
    return next((j.name.id for j in state.journeys if j.journeyer == seat and j.name), "")


def leg(state: State) -> Leg:
    heroes = legible(journey.name for journey in state.journeys)
    scenes = sum(journey.scene for journey in state.journeys if journey.name)
    return Leg(scenes, state.journey.ending or "", tuple([joined(heroes)] if heroes else ()))


SAGA = Saga(
    button=_("Another journey"),
    blurb=_(
        "The same Journeyer or a new one sets out afresh. What was realized on the earlier "
        "journeys is offered among the prompts."
    ),
    go_on=go_on,
    character=character,
    leg=leg,
)
