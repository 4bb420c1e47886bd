"""A party that sets out again (W19): what is told of it, and what its players are offered."""

from collections.abc import Iterator
from typing import ClassVar

from rules.events import RECORD, Event, Keepsakes, Passage, Written
from rules.messages import _
from rules.offers import Choice, Offer, due, pick
from rules.saga import SO_FAR, AlsoCarried, is_carried, legible, strikable
from rules.wanderers.state import Attribute, Ending, State
from rules.words import Words

__all__: list[str] = []

READY = due(
    _("to set out"), _("Your move: set out"), _("Waiting for {names} to set out.", names="")
)


class SoFar(Event, tag="so_far"):
    ending: Ending | None  # of the last wandering, unless it was abandoned
    origin: Words  # of this one
    way: tuple[Words, ...]
    lore: tuple[Words, ...]

    def tell(self, author: str) -> Passage:
        if self.ending == "darkness":
            line = _(
                "Darkness took the last party. Another sets out from: {origin}", origin=self.origin
            )
        else:
            line = _("The party sets out again from: {origin}", origin=self.origin)
        recalled = (
            Keepsakes(_("The road behind"), "lantern", legible(self.way)),
            Keepsakes(_("Learned on the way"), "lore", legible(self.lore)),
        )
        kept = tuple(keepsakes for keepsakes in recalled if keepsakes.items)
        return Passage("mark", line, label=SO_FAR, tone="lantern", keepsakes=kept)

    def written(self) -> Written:
        return strikable((self.origin, *self.way, *self.lore))


class CameBack(Event, tag="came_back"):
    name: Words
    details: Words | None
    attributes: tuple[Attribute, ...]

    def tell(self, author: str) -> Passage:
        latest = (words for a in self.attributes for words in legible(a.statements)[-1:])
        truths = tuple(_("“{words}”", words=words) for words in latest)
        return Passage("mark", self.name.shown, label=_("Back on the road"), details=truths)

    def written(self) -> Written:
        held = (words for a in self.attributes for words in (a.name, *a.statements, *a.burdens))
        return strikable((self.name, self.details, *held))


class LetGo(Event, tag="let_go"):
    wanderer: Words
    statement: Words

    def tell(self, author: str) -> Passage:
        line = _("{name} lets go of “{words}”.", name=self.wanderer, words=self.statement)
        return Passage("note", line)


class Retired(Event, tag="retired"):
    wanderer: Words

    def tell(self, author: str) -> Passage:
        return Passage("note", _("{name} walks no further.", name=self.wanderer))


class Ready(Event, tag="ready"):
    stream: ClassVar[str] = RECORD
    wanderer: Words

    def tell(self, author: str) -> Passage:
        return Passage("note", _("{name} is ready to set out.", name=self.wanderer))


EVENT_TYPES = (SoFar, CameBack, LetGo, Retired, Ready, AlsoCarried)


def offers(state: State, seat: int) -> Iterator[Offer]:
    me = state.find(seat)
    if me is None or not is_carried(me.name):
        return
    if not state.crossroads:
        if seat in state.packing:
            yield Offer(
                "set_out",
                "again",
                _("{name} sets out again", name=me.name),
                _("I am ready"),
                hint=_("Under ⋯ you can first let go of a statement, or retire this wanderer."),
            )
        held = [
            Choice(s.id, s.shown, note=a.name.shown) for a in me.attributes for s in a.statements
        ]
        if held:
            yield Offer(
                "let_go",
                f"held{len(held)}",
                _("Let go of a statement"),
                _("Let it go"),
                (pick("statement", _("Which statement?"), held),),
                aside=True,
            )
    if not state.crossroads or me.standing == "gone":
        yield Offer(
            "retire",
            "again",
            _("Retire {name}", name=me.name),
            _("Retire, and write a new wanderer"),
            hint=_("They stay in the earlier sessions, and leave the saga."),
            aside=True,
        )
