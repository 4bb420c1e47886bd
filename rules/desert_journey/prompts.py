"""The fields that players write in, and examples for those who are stuck."""

from msgspec.structs import replace

from rules.desert_journey.state import OPENINGS, SCENE_OPENINGS, Kind, Part
from rules.offers import Field, some

NAME = Field("name", "Your character’s name", "name")
DETAILS = Field("details", "Who are they?", "prose", required=False, hint="No effect on the dice.")
NARRATION = Field("text", "What else happens?", "prose")
EPILOGUE = Field("text", "Your epilogue", "prose")
RESURRECTION_TRAIT = "I don’t want to face any more pain"

_TRAITS = {
    "city": (
        "teach my son to swim", "finish the letter in my coat", "see the orchard bear fruit",
        "clear my sister’s name", "be there when the ferry comes in", "give back what I took",
        "hear that song to its end", "grow old in a noisy kitchen", "ask her why she stayed",
    ),
    "desert": (
        "the call I let ring", "my father’s workshop", "who was driving",
        "the promise I made too easily", "how relieved I felt", "the friend I left waiting",
        "a house with one cup in it", "what the money was for", "being forgiven",
    ),
}  # fmt: skip
_SCENES = {
    "journeyer": (
        "When were you last completely happy?", "Who taught you something you still use?",
        "What did you almost say?", "Where did you go to be alone?",
        "What did you promise, and to whom?", "When were you braver than you felt?",
        "Which ordinary day do you miss?", "What did you make with your hands?",
        "Who waited up for you?",
    ),
    "guide": (
        "Who did they let down?", "What did they pretend not to see?",
        "Which door did they not knock on?", "What did it cost someone else?",
        "Which of their memories isn’t quite true?", "What did they run from?",
        "Who stopped writing back?", "What would have happened had they stayed?",
        "What did they overhear?",
    ),
}  # fmt: skip


def trait_field(kind: Kind, turn: int = 0) -> Field:
    label = f"{kind.title()} Trait"
    return Field(kind, label, opening=OPENINGS[kind], examples=some(_TRAITS[kind], turn))


def sheet_fields(*, resurrection: bool) -> tuple[Field, ...]:
    desire = "The one desire that calls them back." if resurrection else "What draws them home."
    city = replace(trait_field("city"), hint=f"{desire} It starts at 3.")
    desert = replace(trait_field("desert"), hint="What holds them back. It starts at 1.")
    return (NAME, city, DETAILS) if resurrection else (NAME, city, desert, DETAILS)


def scene_field(part: Part, turn: int = 0) -> Field:
    hint = "Stuck? " + " ".join(some(_SCENES[part], turn))
    return Field("text", "The scene", "prose", opening=SCENE_OPENINGS[part], hint=hint)
