"""What was realized on earlier journeys, as prompts for this one (D34)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.frozen import Frozen
from rules.messages import _
from rules.offers import Field
from rules.quotes import excerpt
from rules.saga import legible
from rules.words import Words

__all__: list[str] = []

_IN_A_SCENE = 3


class Memory(Frozen):
    hero: Words
    realization: Words

    @property
    def question(self) -> str:
        return _(
            "{hero} once realized: “{words}”. What does that bring back?",
            hero=self.hero,
            words=excerpt(self.realization),
        )


def prompted(field: Field, remembered: Sequence[Memory], hero: Words | None, turn: int) -> Field:
    """The hero's own and the latest come first. Once each has led, they follow the other questions."""
    known = [memory for memory in reversed(remembered) if legible([memory.realization])]
    if not known:
        return field
    known.sort(key=lambda memory: not hero or memory.hero.text != hero.text)
    first = turn * _IN_A_SCENE
    places = range(first, first + min(_IN_A_SCENE, len(known)))
    asked = tuple(known[place % len(known)].question for place in places)
    questions = asked + field.questions if first < len(known) else field.questions + asked
    return replace(field, questions=questions, lasting=asked)
