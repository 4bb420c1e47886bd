"""Ways to play, who sits where, and who hears what."""

from collections.abc import Sequence
from typing import Literal, cast

from msgspec.structs import replace

from rules.core import Options, Role, Seat
from rules.desert_journey.state import MOST_VOICES, Journey, State, Variants, notes, whispers
from rules.offers import Audience, Channel, Choice, Field

OPTIONS = (
    Field(
        "journeyers",
        "Mutual Guides",
        "choice",
        default="1",
        hint="Each player has a Journeyer and guides the next player’s. Extra Voices are welcome.",
        choices=(
            Choice("1", "Off: one Journeyer and a Guide"),
            Choice("2", "Two players"),
            *(Choice(str(n), f"A ring of {n}") for n in range(3, 7)),
        ),
    ),
    Field(
        "resurrection",
        "Resurrection",
        "choice",
        default="no",
        hint="For a character who died in another game. Say now what the Desert ending means.",
        choices=(
            Choice("no", "Off"),
            Choice("fails", "On: in the Desert, the spell fails"),
            Choice("marked", "On: from the Desert, they return marked"),
        ),
    ),
    Field(
        "mirrored_entropy",
        "Mirrored Entropy",
        "check",
        required=False,
        hint="House rule: the Entropy Challenge’s two outcomes change places.",
    ),
    Field(
        "long_journey",
        "Long journey",
        "check",
        required=False,
        hint="House rule: the Journeyer’s Endgame needs 5 City Traits instead of 3.",
    ),
)

_JOURNEYER = Role(
    "journeyer",
    "Journeyer",
    "Plays the one who walks, and rolls the dice.",
    fixed=1,
    has_character=True,
)
_GUIDE = Role("guide", "Guide", "Speaks for the Desert, and calls the Challenges.", fixed=1)
_VOICE = Role(
    "voice",
    "Voice",
    "Comments, tempts, and votes an extra die to one side.",
    most=MOST_VOICES,
    plural="Voices",
)


def roles(options: Options) -> tuple[Role, ...]:
    ring = int(options["journeyers"])
    if ring == 1:
        return _JOURNEYER, _GUIDE, _VOICE
    blurb = "Walks a journey of their own, and guides another player’s."
    return replace(_JOURNEYER, blurb=blurb, fixed=ring, covers=("guide",)), _VOICE


def _journeys(options: Options) -> tuple[Journey, ...]:
    """Fixed seats are numbered from 1 in the order of `roles`. Each guides the next (D26)."""
    ring = int(options["journeyers"])
    if ring == 1:
        return (Journey(journeyer=1, guide=2),)
    return tuple(Journey(journeyer=i + 1, guide=i or ring) for i in range(ring))


def start(options: Options, seats: Sequence[Seat]) -> State:
    variants = Variants(
        cast(Literal["no", "fails", "marked"], options["resurrection"]),
        bool(options["mirrored_entropy"]),
        bool(options["long_journey"]),
    )
    return State(_journeys(options), variants, tuple(seat.number for seat in seats))


def audiences(options: Options, seat: Seat) -> frozenset[str]:
    """An audience belongs to a journey, so it stays the same as the turn goes round the ring."""
    parts = [journey.part(seat.number) for journey in _journeys(options)]
    return frozenset(
        whispers(i) if part == "voice" else notes(i)
        for i, part in enumerate(parts)
        if part != "journeyer"
    )


def channels(state: State, seat: Seat) -> tuple[Channel, ...]:
    hushed = state.journey.quiet and state.journey.part(seat.number) == "voice"
    reason = "The Journeyer has asked for quiet. You can still whisper and vote."
    found = [Channel("table", "Table", closed=reason * hushed)]
    in_play_first = sorted(enumerate(state.journeys), key=lambda pair: pair[0] != state.current)
    for part, name, label, audience, hearers in (
        ("voice", "voices", "Whisper", whispers, "Voices ever see these"),
        ("guide", "notes", "Notes", notes, "Guide ever sees these"),
    ):
        heard = tuple(
            Audience(
                audience(i),
                label + f", journey {i + 1}" * state.mutual,
                f"On journey {i + 1}: {journey.hero}" * state.mutual,
            )
            for i, journey in in_play_first
            if journey.part(seat.number) == part
        )
        if heard:
            hint = f"Only {'that journey’s' if state.mutual else 'the'} {hearers}."
            found.append(Channel(name, label, heard, hint))
    return tuple(found)
