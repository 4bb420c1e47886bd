"""A wandering as its book tells it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.book import Binding, LastSheet, Retold, Row, Rubric, Telling
from rules.events import Event, Passage
from rules.messages import DOT, _, joined
from rules.wanderers import events, setting_out
from rules.wanderers.cover import cover
from rules.wanderers.sample import SAMPLE
from rules.wanderers.state import Attribute, State
from rules.words import Words


def retell(state: State, telling: Telling) -> Iterator[Retold]:
    untaken: dict[str, Words] = {}
    left = False  # whether the party has gone on from this crossroad
    for event, passage in telling:
        if isinstance(event, events.CrossroadOpened):
            untaken = {road.name.id: road.name for road in event.roads}
            left = any(c.taken is not None for c in state.crossroads[event.number - 1 :][:1])
        elif isinstance(event, events.RoadAdded):
            untaken[event.road.name.id] = event.road.name
        elif isinstance(event, events.RoadTaken):
            untaken.pop(event.road.id, None)
            if untaken:
                others = _("Not taken: {roads}", roads=joined(untaken.values(), DOT))
                passage = replace(passage, details=(others,))
            elif state.destination and event.road.text == state.destination.text:
                yield Retold(None)  # the arrival names it in the next line
                continue
        yield _retold(event, passage, left)


def _tokens(action: events.Action) -> tuple[bool, ...]:
    return tuple(n < action.pool for n in range(action.pool_size))


def _retold(event: Event, passage: Passage, left: bool) -> Retold:
    """The GM is the narrator, who has no name. Wanderers speak under theirs."""
    match event:
        case events.Listed(list="yes", text=Words() as text):
            return Retold(Passage("mark", text.shown, label=_("In this world")))
        case events.Listed(list="no", text=Words() as text):
            return Retold(Passage("mark", text.shown, label=_("Not in this world")))
        case events.Listed() | events.WandererWritten() | setting_out.CameBack():
            return Retold(None)  # the cast has the wanderers
        case events.RoadAdded() if left:
            return Retold(None)  # the road taken names the others
        case events.PartyChanged(change="will join" | "will leave"):
            return Retold(None)
        case events.CrossroadOpened():
            number = _("Crossroad {number}", number=event.number)
            roads = () if left else event.ways
            return Retold(replace(passage, label=number, line=event.place.shown, details=roads))
        case events.StatementUsed():
            return _statement(event, passage)
        case events.BurdenAccepted(text=None, aloud=False):
            return Retold(None)  # the burden itself comes next
        case events.BurdenPlaced():
            label = _("{wanderer}’s burden", wanderer=event.action.wanderer)
            return Retold(replace(passage, label=label), tokens=_tokens(event.action))
        case events.Narrated():
            return Retold(replace(passage, label=event.wanderer.shown if event.wanderer else ""))
        case events.WanderingEnded():
            return Retold(replace(passage, keepsakes=()))  # they are on the last sheets
    return Retold(passage)


def _statement(event: events.StatementUsed, passage: Passage) -> Retold:
    name, tokens = event.action.wanderer.shown, _tokens(event.action)
    freed = (
        (_("{name} is free of “{burden}”.", name=event.relieved, burden=event.burden),)
        if event.effect == "remove"
        else ()
    )
    if event.text:
        told = replace(passage, label=name, details=freed)
        return Retold(told, (event.statement.shown,), tokens)
    # With nothing else typed, the statement is what the wanderer says.
    said = Passage("prose", body=event.statement.shown, label=name, tone="lantern", details=freed)
    return Retold(said, tokens=tokens)


def _rubric(attribute: Attribute) -> Rubric:
    burdens = (Row(_("Burden: {burden}", burden=b), tone="burden") for b in attribute.burdens)
    return Rubric(attribute.name.shown, (*(Row(s.shown) for s in attribute.statements), *burdens))


def sheets(state: State) -> tuple[LastSheet, ...]:
    party = (LastSheet(w.name.shown, tuple(map(_rubric, w.attributes))) for w in state.wanderers)
    lore = Rubric("", tuple(Row(lore.shown) for lore in state.lore), "lore")
    return (*party, LastSheet(_("Learned on the way"), (lore,)))


def _title(state: State) -> str:
    return state.destination.text.rstrip(".。") if state.destination else ""


BINDING = Binding(retell=retell, sheets=sheets, cover=cover, sample=SAMPLE, title=_title)
