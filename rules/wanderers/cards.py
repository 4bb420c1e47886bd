"""The kinds of card in a Wanderers pack, and which forms they are offered in."""

from collections.abc import Iterator

from rules.cards import Ask, Cards, Facts, Kind, SampleDeal
from rules.messages import _
from rules.offers import Field
from rules.quotes import unstopped
from rules.wanderers.state import State, Wanderer
from rules.words import Words

__all__ = ["CARDS", "CROSSROAD", "FINALES", "KINDS", "asks", "blanks_for", "facts"]

_LINE = Field("text", _("Text"))
_PROSE = Field("text", _("Text"), "prose")
_ROADS = tuple(Field(f"road_{n}", _("Road {number}", number=n), required=n == 1) for n in (1, 2, 3))

KINDS = (
    Kind(
        "origin", _("Origins"), _("Where the party starts. The detail is its Destination."),
        (_LINE, Field("detail", _("Detail"))), leads=True,
    ),
    Kind(
        "attribute", _("Attributes"), _("Suggested for a new wanderer."),
        (Field("text", _("Text"), "name"),),
    ),
    Kind("statement", _("Statements"), _("Examples for the players."), (_LINE,)),
    Kind(
        "crossroad", _("Crossroads"), _("A place, with its conflict as the detail, and its roads."),
        (_LINE, Field("detail", _("Detail"), "prose"), *_ROADS), leads=True,
    ),
    Kind("complication", _("Complications"), _("What happens while a conflict lasts."), (_PROSE,)),
    Kind("answer", _("Answers"), _("What the GM says once a conflict is handled."), (_PROSE,)),
    Kind(
        "oracle", _("Oracles"), _("A yes or a no, for a wanderer’s question."),
        (_PROSE,), optional=True,
    ),
    Kind(
        "clue", _("Clues"), _("For a question that no yes or no would answer."),
        (_PROSE,), optional=True,
    ),
    Kind("burden", _("Burdens"), _("Harm, trouble or fallout to carry."), (_LINE,)),
    Kind("relief", _("Relief"), _("What the GM says when a burden is lifted."), (_PROSE,)),
    Kind(
        "lore", _("Lore"), _("How a lore scene opens. The detail is what is learned."),
        (_PROSE, Field("detail", _("Detail"))),
    ),
    Kind("arrival", _("Arrivals"), _("The Destination’s own scene."), (_PROSE,), gathers=True),
    Kind("darkness", _("Darkness"), _("How it falls, if it does."), (_PROSE,), gathers=True),
)  # fmt: skip

CROSSROAD = Ask("crossroad", ("place", "conflict", "road_1", "road_2", "road_3"), "on request")
FINALES = {"arrived": "arrival", "darkness": "darkness"}
_ASKS = {
    "propose": Ask("origin", ("origin", "destination"), "on request"),
    "set_destination": Ask("origin", ("", "destination")),
    "sheet": Ask("attribute", ("attribute_1",), "hint"),
    "add": Ask("statement", ("statement",)),
    "open_crossroad": CROSSROAD,
    "draft_crossroad": CROSSROAD,
    "place_burden": Ask("burden", ("burden",)),
    "close_lore": Ask("lore", ("", "lore")),
}


def asks(state: State, seat: int, move: str) -> tuple[Ask, ...]:
    if move == "narrate" and state.ending:
        return (Ask(FINALES[state.ending], ("text",), "on request"),)
    if move == "narrate" and state.phase == "turn" and not state.crossroad.handled:
        return (Ask("complication", ("text",), "on request"),)
    if move == "write_lore" and seat == state.gm:
        return (Ask("lore", ("text", ""), "on request"),)
    return (_ASKS[move],) if move in _ASKS else ()


def words_of(wanderer: Wanderer | None) -> dict[str, Words | None]:
    if wanderer is None:
        return {}
    said = [s for attribute in wanderer.attributes for s in attribute.statements if s.text]
    borne = [b for attribute in wanderer.attributes for b in attribute.burdens if b.text]
    return {
        "name": wanderer.name,
        "statement": unstopped(said[-1]) if said else None,
        "burden": unstopped(borne[-1]) if borne else None,
    }


def _other_statement(state: State, quoted: Words | None) -> Words | None:
    said = (s for w in state.party for a in w.attributes for s in a.statements if s.text)
    return unstopped(next((s for s in said if not quoted or s.id != quoted.id), None))


def blanks_for(wanderer: Wanderer | None) -> dict[str, str]:
    """Only programs call this. It can't be in games/compat.py, which may not import a game."""
    return dict(Facts().quoting(words_of(wanderer)).blanks)


def facts(state: State, seat: int) -> Facts:
    """Cards speak of whoever is acting, and otherwise of each wanderer in turn."""
    party, last = state.party, state.crossroads[-1] if state.crossroads else None
    someone = state.find(state.actor) or state.find(seat)
    if someone is None and party:
        someone = party[(len(state.crossroads) + (state.phase == "road")) % len(party)]
    blanks = words_of(someone) | {"destination": unstopped(state.destination)}
    blanks["other statement"] = _other_statement(state, blanks.get("statement"))
    road = last.roads[last.taken].name.text if last and last.taken is not None else ""
    # A crossroad that the party has left has no conflict, and a struck card brings no set.
    here = last.place if last and last.conflict and last.conflict.text else None
    opened = tuple(words.move for words in (state.origin, here) if words and words.text)
    return Facts(lead=road, opened=opened).quoting(blanks)


def _quotable(state: State) -> Iterator[tuple[str, Words | None]]:
    yield "destination", unstopped(state.destination)
    for wanderer in state.wanderers:
        yield "name", wanderer.name
        yield from (("statement", unstopped(s)) for a in wanderer.attributes for s in a.statements)


_SAMPLE = SampleDeal(
    order=(
        "origin", "attribute", "statement", "crossroad", "complication", "burden", "lore",
        "answer", _("It is time to move on."), "crossroad", "oracle", "relief", "arrival",
    ),
    blanks=(("name", _("Ash")), ("other statement", _("My voice carries over water"))),
    fills=(("destination", "origin", 1), ("statement", "statement", 0), ("burden", "burden", 0)),
)  # fmt: skip

CARDS: Cards[State] = Cards(
    kinds=KINDS,
    blanks=("name", "statement", "other statement", "burden", "destination"),
    packs=("high-water", "the-long-quiet", "under-the-hedge", "the-short-days", "the-sky-road"),
    asks=asks,
    facts=facts,
    quotable=_quotable,
    played_whole=("destination",),
    gentle=("under-the-hedge",),
    grim=("the-short-days",),
    sample=_SAMPLE,
)
