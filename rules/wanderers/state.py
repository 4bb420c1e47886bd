from typing import Literal

from msgspec.structs import replace

from rules.frozen import Frozen
from rules.words import Words

Phase = Literal[
    "proposal", "genre", "lists", "destination",  # before the road
    "road",  # the GM is to describe the next crossroad
    "turn", "burden", "lore", "between", "vote", "tie", "ended",
]  # fmt: skip
Ending = Literal["arrived", "darkness"]

GM_ONLY = "gm"
MOST_WANDERERS = 12
MOST_ATTRIBUTES = 6
MOST_STATEMENTS = 20  # on one attribute
MOST_BURDENS = 60  # on one wanderer
MOST_LORE = 100
MOST_LISTED = 100
MOST_ROADS = 8
MOST_DRAFTS = 20
MOST_CROSSROADS = 100


class Attribute(Frozen):
    name: Words
    statements: tuple[Words, ...] = ()
    burdens: tuple[Words, ...] = ()


class Wanderer(Frozen):
    seat: int
    name: Words
    details: Words | None
    attributes: tuple[Attribute, ...]
    # Joining and leaving wait for the turn to end (W14).
    standing: Literal["joining", "walking", "leaving", "gone"]


class Road(Frozen):
    name: Words
    to_destination: bool


class Crossroad(Frozen):
    place: Words
    conflict: Words | None  # dropped once the party has left: the log has it
    roads: tuple[Road, ...]
    handled: bool = False
    taken: int | None = None


class Vote(Frozen):
    seat: int
    road: int


class State(Frozen):
    gm: int
    players: tuple[int, ...]
    phase: Phase
    origin: Words | None = None  # the GM's proposal, or the players' genre
    destination: Words | None = None
    yeses: tuple[Words, ...] = ()
    noes: tuple[Words, ...] = ()
    passed: bool = False
    wanderers: tuple[Wanderer, ...] = ()
    pool: int = 0
    crossroads: tuple[Crossroad, ...] = ()
    drafts: tuple[Crossroad, ...] = ()
    turn: int = 1
    acted: tuple[int, ...] = ()
    actor: int | None = None  # whose action is unfinished
    lore: tuple[Words, ...] = ()
    votes: tuple[Vote, ...] = ()
    ending: Ending | None = None
    epilogues: tuple[int, ...] = ()
    unanswered: int | None = None  # whose action the GM is invited to answer (W15)
    described: bool = False  # the GM has told the arrival, or the darkness (W17)
    consented: int | None = None  # who agreed to darkness with the action in hand (W20)
    # In a saga (W19)
    resting: tuple[Wanderer, ...] = ()  # with no seat, until their players sit down
    packing: tuple[int, ...] = ()  # who have come, and not yet said that they are ready
    retired: tuple[int, ...] = ()
    old_lore: int = 0  # how much of the lore was carried on

    @property
    def party(self) -> tuple[Wanderer, ...]:
        return tuple([w for w in self.wanderers if w.standing in ("walking", "leaving")])

    @property
    def pool_size(self) -> int:
        return len(self.party) + 1

    @property
    def present(self) -> tuple[int, ...]:
        """The party's seats, less any that the host has removed."""
        return tuple(w.seat for w in self.party if w.seat in self.players)

    @property
    def staying(self) -> tuple[int, ...]:
        """The seats whose wanderers will be in the party after this turn."""
        return tuple(w.seat for w in self.wanderers if w.standing in ("walking", "joining"))

    @property
    def may_act(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.present if seat not in self.acted)

    @property
    def yet_to_act(self) -> tuple[int, ...]:
        """A wanderer who is leaving may still act, but the turn does not wait for that (W20)."""
        staying = self.staying
        return tuple(seat for seat in self.may_act if seat in staying)

    @property
    def helpless(self) -> bool:
        """The rulings allow a party that can do nothing but accept more burdens (W10)."""
        attributes = [a for wanderer in self.party for a in wanderer.attributes]
        return bool(attributes) and all(a.burdens and not a.statements for a in attributes)

    @property
    def mid_turn(self) -> bool:
        return self.phase in ("turn", "burden", "lore") and bool(self.acted)

    @property
    def turn_prompt(self) -> str:
        return f"c{len(self.crossroads)}t{self.turn}"

    @property
    def lister(self) -> int | None:
        """Who adds to the yes and no lists next (W2)."""
        return next((seat for seat in self.players if seat not in self.acted), None)

    @property
    def crossroad(self) -> Crossroad:
        return self.crossroads[-1]

    @property
    def leading_roads(self) -> tuple[int, ...]:
        tally = [sum(v.road == i for v in self.votes) for i in range(len(self.crossroad.roads))]
        return tuple(i for i, votes in enumerate(tally) if votes == max(tally))

    def find(self, seat: int | None) -> Wanderer | None:
        for wanderer in self.wanderers:
            if wanderer.seat == seat:
                return wanderer
        return None

    def wanderer(self, seat: int | None) -> Wanderer:
        found = self.find(seat)
        assert found is not None
        return found

    def with_wanderer(self, wanderer: Wanderer) -> "State":
        swapped = (wanderer if w.seat == wanderer.seat else w for w in self.wanderers)
        return replace(self, wanderers=tuple(swapped))

    def with_crossroad(self, **changes: object) -> "State":
        return replace(self, crossroads=(*self.crossroads[:-1], replace(self.crossroad, **changes)))
