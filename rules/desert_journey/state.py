from typing import Literal

from msgspec.structs import replace

from rules.core import put
from rules.desert_journey.memories import Memory
from rules.frozen import Frozen
from rules.messages import _
from rules.words import Words

Kind = Literal["city", "desert"]
Side = Literal["journeyer", "opposing"]
Teller = Literal["journeyer", "guide"]
Part = Literal["journeyer", "guide", "voice"]
Ending = Literal["city", "desert", "edge"]
ChallengeName = Literal[
    "journey", "introspection", "humanity", "desert", "nightmare", "entropy", "edge", "endgame"
]
Phase = Literal[
    "sheet", "open", "scene", "pick", "traits", "vote", "side", "roll", "tie", "effects", "close",
    "ended",
]  # fmt: skip
Effect = Literal[
    "new_city", "new_desert", "raise_city", "raise_desert", "raise_chosen_desert",
    "gain_edge", "lose_edge", "no_edge_to_lose", "edge_challenge", "edge_die",
    "end_city", "end_desert", "end_edge",
]  # fmt: skip

KINDS: tuple[Kind, ...] = ("city", "desert")
SIDES: tuple[Side, ...] = ("journeyer", "opposing")
OPENINGS = {"city": _("I want to"), "desert": _("I don’t want to face")}
SCENE_OPENINGS = {"journeyer": _("I remember when I"), "guide": _("You recall that")}
PARTS = {"journeyer": _("Journeyer"), "guide": _("Guide"), "voice": _("Voice")}
KEEPER: dict[Kind, Part] = {"city": "journeyer", "desert": "guide"}
MOST_TRAITS = 50
MOST_VOICES = 40
MOST_REALIZATIONS = 30  # that an ending lays out; the log has them all


class Trait(Frozen):
    words: Words
    value: int


class Vote(Frozen):
    seat: int
    side: Side | None


class Standing(Frozen):
    seat: int
    choice: str


class Challenge(Frozen):
    name: ChallengeName
    city_trait: int | None = None
    desert_trait: int | None = None
    votes: tuple[Vote, ...] = ()  # emptied when the vote closes
    voices: Side | None = None
    edge_showed_one: bool = False


class Verdict(Frozen):
    """How a Challenge went for the Journeyer, which under Mirrored Entropy is not who won it."""

    challenge: ChallengeName
    held: bool


class Journey(Frozen):
    journeyer: int
    guide: int
    name: Words | None = None
    details: Words | None = None
    city: tuple[Trait, ...] = ()
    desert: tuple[Trait, ...] = ()
    edge: int = 0
    scene: int = 1
    phase: Phase = "sheet"
    ready: bool = False
    quiet: bool = False
    challenge: Challenge | None = None
    owed: tuple[Effect, ...] = ()
    ending: Ending | None = None
    epilogues: tuple[int, ...] = ()
    word: Teller = "guide"  # whom an open scene waits for (D30)
    unrealized: Verdict | None = None  # the Journeyer is yet to say what they realize (D29)
    realizations: tuple[Words, ...] = ()
    ahead: tuple[Vote, ...] = ()  # cast before the scene's vote opens (D33)
    latecomers: tuple[int, ...] = ()  # Voices who sat down after votes were cast, and see no tally
    cut_short: Verdict | None = None  # `unrealized`, from a scene's close until the next opens
    opened: str = ""  # the id of the move that opened this scene

    @property
    def hero(self) -> str:
        return self.name.shown if self.name else _("The Journeyer")

    @property
    def opener(self) -> Part:
        return "journeyer" if self.scene % 2 else "guide"

    @property
    def pending(self) -> Challenge:
        assert self.challenge is not None
        return self.challenge

    def part(self, seat: int) -> Part:
        return "journeyer" if seat == self.journeyer else "guide" if seat == self.guide else "voice"

    def keeper(self, kind: Kind) -> int:
        return self.journeyer if kind == "city" else self.guide

    def traits(self, kind: Kind) -> tuple[Trait, ...]:
        return self.city if kind == "city" else self.desert

    def with_traits(self, kind: Kind, traits: tuple[Trait, ...]) -> "Journey":
        return replace(self, **{kind: traits})

    def chosen(self, kind: Kind) -> int | None:
        if self.challenge is None:
            return None
        return self.challenge.city_trait if kind == "city" else self.challenge.desert_trait

    def choosing(self, kind: Kind, index: int) -> "Journey":
        return self.with_challenge(**{f"{kind}_trait": index})

    def with_challenge(self, **changes: object) -> "Journey":
        return replace(self, challenge=replace(self.pending, **changes))


class Variants(Frozen):
    resurrection: Literal["no", "fails", "marked"] = "no"
    mirrored_entropy: bool = False
    long_journey: bool = False

    def returns_marked(self, ending: str | None) -> bool:
        return (ending, self.resurrection) == ("desert", "marked")

    def endgame_needs(self, kind: Kind) -> int:
        return 3 if kind == "city" and not self.long_journey else 5


class State(Frozen):
    journeys: tuple[Journey, ...]
    variants: Variants
    seats: tuple[int, ...]
    current: int = 0
    standing: tuple[Standing, ...] = ()
    over_days: bool = False  # Voices are then asked for their vote ahead of time
    remembered: tuple[Memory, ...] = ()  # from a saga's earlier journeys, the latest last (D34)

    @property
    def journey(self) -> Journey:
        return self.journeys[self.current]

    @property
    def voices(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if self.journey.part(seat) == "voice")

    @property
    def scene_prompt(self) -> str:
        return f"j{self.current}s{self.journey.scene}"

    @property
    def mutual(self) -> bool:
        return len(self.journeys) > 1

    def with_journey(self, journey: Journey, index: int | None = None) -> "State":
        at = self.current if index is None else index
        return replace(self, journeys=put(self.journeys, at, journey))


def kind_kept(part: Part) -> Kind | None:
    return next((kind for kind in KINDS if KEEPER[kind] == part), None)


def whispers(journey: int) -> str:
    return f"voices:{journey}"


def notes(journey: int) -> str:
    return f"guide:{journey}"
