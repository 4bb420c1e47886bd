"""The fields that players write in, and examples for a table that has prepared nothing."""

from msgspec.structs import replace

from rules.offers import Field, some
from rules.wanderers.state import MOST_ATTRIBUTES

ORIGIN = Field(
    "origin", "Origin", hint="Where the party starts. It tells everyone what kind of tale this is.",
    examples=(
        "A flooded river town, the spring after the war",
        "The last tram depot of a city gone dark",
        "A mountain school for failed magicians",
    ),
)  # fmt: skip
DESTINATION = Field(
    "destination", "Destination", hint="Where it all ends, if they get there.",
    examples=(
        "The lighthouse that still sends letters",
        "The orchard where the king is buried",
        "A station that appears on one map only",
    ),
)  # fmt: skip
GENRE = Field(
    "genre", "Genre", examples=("Folk horror", "Worn-out space opera", "A western in winter")
)
LISTED = Field("text", "What is it?", examples=("Talking animals", "Guns", "Any kind of king"))
NAME = Field("name", "Your wanderer’s name", "name")
DETAILS = Field("details", "Who are they?", "prose", required=False, extra=True)
PLACE = Field("place", "Place")
CONFLICT = Field("conflict", "Conflict", "prose")
ROAD = Field("road", "The road")
STATEMENT = Field(
    "statement", "The new statement", hint="A short truth about your wanderer, to use again later.",
    examples=("I was raised by ferrymen", "It opens one lock a year", "My guild still owes me"),
)  # fmt: skip
NARRATION = Field("text", "What happens?", "prose")
BURDEN = Field(
    "burden", "The burden", hint="Harm, trouble or fallout that they now carry.",
    examples=("A cough that won’t leave", "Recognised at the last inn", "It cracked in the cold"),
)  # fmt: skip
LORE = Field("lore", "What was learned?", hint="It stays on show for the rest of the wandering.")
EPILOGUE = Field("text", "Your epilogue", "prose")
DARKNESS = Field(
    "darkness", "Yes, let the party fall to darkness", "check", hint="This ends the game."
)

_PLACES = (
    "A toll bridge with no keeper", "A market held only at night", "A village that has been expecting you",
    "A ferry frozen in mid-river", "A library used as a stable", "The camp of a disbanded army",
    "A well that answers", "A pass buried under prayer flags", "An inn with one guest too many",
)  # fmt: skip
_CONFLICTS = (
    "Who wants the party to stay?", "What must be paid to pass?", "Who is being blamed unfairly?",
    "What has followed them here?", "Which two people each need the only one there is?",
    "What rule have they broken without knowing?", "Who recognises one of them?",
    "What will be gone by morning?", "Who asks to come along?",
)  # fmt: skip
_ROADS = (
    "The towpath", "Over the burnt hills", "With the salt caravan", "Down the old mine",
    "Along the wall", "Through the reeds by night", "The pilgrims’ stair", "Out across the ice",
    "The way the birds went",
)  # fmt: skip
_OFFERED = ("Background", "Heirloom", "Society")


def attribute_field(number: int) -> Field:
    offered = _OFFERED[number - 1] if number <= len(_OFFERED) else ""
    hint = "Attributes are broad topics. Keep these, rename them or clear some." * (number == 1)
    return Field(
        f"attribute_{number}", f"Attribute {number}", "name", required=number == 1, hint=hint,
        default=offered, extra=not offered,
    )  # fmt: skip


SHEET = (NAME, *(attribute_field(n + 1) for n in range(MOST_ATTRIBUTES)), DETAILS)


def destination_check(name: str, label: str = "This road", *, extra: bool = False) -> Field:
    return Field(name, f"{label} leads to the Destination", "check", required=False, extra=extra)


def crossroad_fields(turn: int) -> tuple[Field, ...]:
    fields = [
        replace(PLACE, examples=some(_PLACES, turn)),
        replace(CONFLICT, hint="Stuck? " + " ".join(some(_CONFLICTS, turn))),
    ]
    for n in (1, 2, 3):
        examples = some(_ROADS, turn) if n == 1 else ()
        fields += (
            Field(f"road_{n}", f"Road {n}", required=n == 1, examples=examples, extra=n == 3),
            destination_check(f"road_{n}_arrives", f"Road {n}", extra=n == 3),
        )
    return tuple(fields)
