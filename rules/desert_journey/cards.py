"""The kinds of card in a Desert Journey pack, and which forms they are offered in."""

from collections.abc import Iterator

from rules.cards import Ask, Cards, Facts, Kind, SampleDeal
from rules.desert_journey.state import OPENINGS, SCENE_OPENINGS, Journey, State
from rules.desert_journey.state import Kind as TraitKind
from rules.messages import _
from rules.offers import Field
from rules.quotes import excerpt, unstopped
from rules.words import Words

__all__ = ["CARDS", "KINDS", "asks", "facts_of"]

_LINE = (Field("text", _("Text")),)
_PROSE = (Field("text", _("Text"), "prose"),)
_EPILOGUE = _("The Guide’s epilogue.")

KINDS = (
    Kind(
        "journeyer question", _("Questions for the Journeyer"),
        _("Offered to the Journeyer as they open a scene."), _LINE,
    ),
    Kind(
        "guide question", _("Questions for the Guide"),
        _("Offered to a Guide as they open a scene."), _LINE,
    ),
    Kind(
        "opening", _("The Guide’s openings"), _("Each opens a scene, and ends with a question."),
        (Field("text", _("Text"), "prose", opening=SCENE_OPENINGS["guide"]),), leads=True,
    ),
    Kind(
        "follow-up", _("Follow-ups"),
        _("What the Guide asks about any memory, or about its set’s opening."), _LINE,
    ),
    Kind(
        "twist", _("Twists"), _("What happens in the Desert, just before the Challenge is called."),
        _PROSE,
    ),
    Kind("closing", _("Closings"), _("The Desert, as a scene closes."), _PROSE),
    Kind(
        "city trait", _("City Traits"), _("Examples for the Journeyer."),
        (Field("text", _("Text"), opening=OPENINGS["city"]),),
    ),
    Kind(
        "desert trait", _("Desert Traits"), _("What a scene brings to light."),
        (Field("text", _("Text"), opening=OPENINGS["desert"]),),
    ),
    Kind("hopeful voice", _("Hopeful Voices"), _("Lines that draw the Journeyer on."), _LINE),
    Kind("doubting voice", _("Doubting Voices"), _("Lines that hold the Journeyer back."), _LINE),
    Kind("city ending", _("Endings in the City"), _EPILOGUE, _PROSE, gathers=True),
    Kind("desert ending", _("Endings in the Desert"), _EPILOGUE, _PROSE, gathers=True),
    Kind("edge ending", _("Endings on the Edge"), _EPILOGUE, _PROSE, gathers=True),
    Kind("last word", _("Last words"), _("A Voice’s line in the epilogue."), _LINE),
)  # fmt: skip


_CITY, _DESERT = Ask("city trait", ("city",)), Ask("desert trait", ("desert",))


def asks(state: State, seat: int, move: str) -> tuple[Ask, ...]:
    journey, part = state.journey, state.journey.part(seat)
    match move:
        case "sheet":
            return _CITY, _DESERT
        case "write_trait":
            return (_CITY if part == "journeyer" else _DESERT,)
        case "realize" if "new_city" in journey.owed:
            return (_CITY,)
        case "open_scene" if part == "journeyer":
            return (Ask("journeyer question", ("text",), "question"),)
        case "open_scene":
            return Ask("guide question", ("text",), "question"), Ask(
                "opening", ("text",), "on request"
            )
        case "narrate" if journey.phase == "scene" and part == "guide":
            return (Ask("follow-up", ("text",), "question"),)
        case "speak" if not journey.ending:
            mood = "hopeful" if (journey.scene + seat) % 2 else "doubting"
            return (Ask(f"{mood} voice", ("text",), "on request"),)
    return ()


def _trait(journey: Journey, kind: TraitKind) -> Words | None:
    """Each Trait has its turn, scene by scene. An ending goes back to those that they set out with."""
    traits = [trait.words for trait in journey.traits(kind) if trait.words.text]
    turn = 0 if journey.ending else journey.scene
    return unstopped(traits[turn % len(traits)]) if traits else None


def words_of(journey: Journey) -> dict[str, Words | None]:
    realized = (r for r in reversed(journey.realizations) if r.text and not r.unwritten)
    return {
        "name": journey.name,
        "city trait": _trait(journey, "city"),
        "desert trait": _trait(journey, "desert"),
        "realization": excerpt(next(realized, None)),
    }


def facts_of(journey: Journey) -> Facts:
    return Facts(opened=(journey.opened,)).quoting(words_of(journey))


def _quotable(state: State) -> Iterator[tuple[str, Words | None]]:
    for journey in state.journeys:
        yield "name", journey.name
        yield from (("city trait", unstopped(trait.words)) for trait in journey.city)
        yield from (("desert trait", unstopped(trait.words)) for trait in journey.desert)


_SAMPLE = SampleDeal(
    order=(
        "city trait", "desert trait", "journeyer question", "follow-up", "twist", "hopeful voice",
        "opening", "follow-up", "twist", _("Then you realize something."), "doubting voice",
        "desert trait", "closing", _("And the knowledge stays with you."), "city ending",
        "last word",
    ),
    blanks=(
        ("name", _("Noor")),
        ("memory", _("I remember when I taught my daughter to swim")),
        ("realization", _("I never was in a hurry")),
    ),
    fills=(("city trait", "city trait", 0), ("desert trait", "desert trait", 0)),
)  # fmt: skip

CARDS: Cards[State] = Cards(
    kinds=KINDS,
    blanks=("name", "city trait", "desert trait", "realization", "memory"),
    packs=(
        "small-debts",
        "lost-property",
        "sand-in-your-slippers",
        "the-thing-behind",
        "the-last-caravan",
    ),
    asks=asks,
    facts=lambda state, seat: facts_of(state.journey),
    quotable=_quotable,
    gentle=("sand-in-your-slippers",),
    grim=("the-thing-behind",),
    sample=_SAMPLE,
)
