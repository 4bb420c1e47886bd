"""A state as the screens show it."""

from rules.core import Measure, Portrait, Seat
from rules.desert_journey.challenges import RULES
from rules.desert_journey.chances import endgame_odds
from rules.desert_journey.moves import values
from rules.desert_journey.prompts import trait_field
from rules.desert_journey.stage import stage as stage
from rules.desert_journey.state import KINDS, PARTS, Journey, Kind, State
from rules.desert_journey.wording import effects_text, terms_text, trait_line
from rules.frozen import Frozen
from rules.messages import DOT, _, joined
from rules.odds import percent

__all__ = [
    "REFERENCE", "Horizon", "JourneySheet", "Sheet", "TraitList", "TraitRow", "banner", "chapter",
    "doing", "ending", "ending_for", "measures", "part", "portrait", "portrayed", "sheet",
]  # fmt: skip

_ENDED: dict[str, str] = {
    "city": _("Ended in the City"),
    "desert": _("Ended in the Desert"),
    "edge": _("Ended on the Edge"),
}
_STATUS = {
    "city": _("ended in the City"),
    "desert": _("ended in the Desert"),
    "edge": _("ended on the Edge"),
}


def ending(state: State) -> str | None:
    # The journey in play is a finished one only once they all are (D26).
    return state.journey.ending


def ending_for(state: State, seat: Seat | None) -> str:
    """In a ring, a Journeyer's own. For anyone else, the one that all journeys share, if any."""
    own = [j for j in state.journeys if seat and j.journeyer == seat.number]
    first, *others = {journey.ending or "" for journey in own or state.journeys}
    return "" if others else first


def ending_label(state: State, ending: str) -> str:
    return _("Came back, marked") if state.variants.returns_marked(ending) else ""


def chapter(state: State) -> str:
    journey = state.journey
    if journey.ending:
        return _ENDED.get(ending_for(state, None), _("Every journey has ended"))
    if journey.phase == "sheet":
        return _("Before the journey")
    whose = _("{hero}’s journey", hero=journey.hero) if state.mutual else ""
    return joined((whose, _("Scene {scene}", scene=journey.scene)), DOT)


def _unwritten(state: State, seat: Seat) -> bool:
    return any(j.journeyer == seat.number and not j.name for j in state.journeys)


def chapter_for(state: State, seat: Seat) -> str:
    """In a ring, another's journey can be under way before this seat's has a sheet."""
    return _("Before the journey") if _unwritten(state, seat) else ""


def part(state: State, seat: Seat) -> str:
    """In the journey in play. Before and after a ring's journeys, in the seat's own."""
    walked = ending(state) and any(j.journeyer == seat.number for j in state.journeys)
    own = walked or _unwritten(state, seat)
    return PARTS["journeyer" if own else state.journey.part(seat.number)]


def doing(state: State, seat: Seat) -> str:
    journey = state.journey
    votes = journey.ahead + (journey.challenge.votes if journey.challenge else ())
    return _("has voted") if any(vote.seat == seat.number for vote in votes) else ""


class TraitRow(Frozen):
    text: str
    value: int
    staked: bool
    born: str = ""  # the id of its Words


class TraitList(Frozen):
    kind: Kind
    progress: str
    rows: tuple[TraitRow, ...]


class JourneySheet(Frozen):
    name: str
    details: str
    status: str
    lists: tuple[TraitList, ...]
    edge: int
    odds: str
    seat: int = 0


class Sheet(Frozen):
    journeys: tuple[JourneySheet, ...]
    variants: tuple[str, ...]


def _trait_list(state: State, journey: Journey, kind: Kind) -> TraitList:
    traits, needed = journey.traits(kind), state.variants.endgame_needs(kind)
    held = len(traits)
    progress, reached = (
        (
            _("{held} of {needed} for the Journeyer’s Endgame", held=held, needed=needed),
            _("Journeyer’s Endgame open"),
        )
        if kind == "city"
        else (
            _("{held} of {needed} for the Guide’s Endgame", held=held, needed=needed),
            _("Guide’s Endgame open"),
        )
    )
    rows = (
        TraitRow(t.words.shown, t.value, i == journey.chosen(kind), t.words.id)
        for i, t in enumerate(traits)
    )
    ahead = progress if held < needed else reached
    return TraitList(kind, "" if journey.ending else ahead, tuple(rows))


def _journey_sheet(state: State, journey: Journey) -> JourneySheet:
    number = next(n for n, j in enumerate(state.journeys, 1) if j is journey)
    status = (
        (_("journey {number}", number=number) if state.mutual else ""),
        (_("in play") if state.mutual and journey is state.journey and not journey.ending else ""),
        _STATUS[journey.ending] if journey.ending else "",
    )
    return JourneySheet(
        journey.hero,
        journey.details.shown if journey.details else "",
        joined(status),
        tuple(_trait_list(state, journey, kind) for kind in KINDS),
        journey.edge,
        "" if journey.ending else percent(endgame_odds(journey)),
        journey.journeyer,
    )


def sheet(state: State) -> Sheet:
    variants, at = state.variants, state.current
    named = (
        (
            state.mutual,
            _(
                "Mutual Guides: {journeys} journeys take a scene each in turn.",
                journeys=len(state.journeys),
            ),
        ),
        (variants.resurrection == "fails", _("Resurrection: in the Desert, the spell fails.")),
        (
            variants.resurrection == "marked",
            _("Resurrection: from the Desert, they return marked."),
        ),
        (variants.mirrored_entropy, _("Mirrored Entropy: that Challenge’s outcomes are swapped.")),
        (variants.long_journey, _("Long journey: the Journeyer’s Endgame needs 5 City Traits.")),
    )
    return Sheet(
        tuple(
            _journey_sheet(state, j) for j in state.journeys[at:] + state.journeys[:at] if j.name
        ),
        tuple(text for on, text in named if on),
    )


class Horizon(Frozen):
    nearness: float  # of the City, from 0 to 1
    ending: str


def banner(state: State) -> Horizon:
    journey = state.journey
    if journey.ending and not ending_for(state, None):
        return Horizon(0.5, "")  # no one picture is true of a ring that ended in different ways
    if journey.ending in ("city", "desert"):
        return Horizon(float(journey.ending == "city"), journey.ending or "")
    nearness = round(endgame_odds(journey) ** 3, 2) if journey.name else 0.2
    return Horizon(nearness, journey.ending or "")


def portrayed(state: State, seat: Seat) -> object:
    mine = (j for j in state.journeys if j.journeyer == seat.number)
    return [(j.name, j.details, j.city, j.desert, j.edge) for j in mine]


def portrait(state: State, seat: Seat) -> Portrait | None:
    journey = next((j for j in state.journeys if j.journeyer == seat.number and j.name), None)
    if journey is None:
        return None
    lines = [trait_line(k, t.value, t.words) for k in KINDS for t in journey.traits(k)]
    details = journey.details.shown if journey.details else ""
    lines.append(_("Edge {edge}", edge=journey.edge))
    answers = (
        (trait_field(kind), trait.words)
        for kind in KINDS
        for trait in sorted(journey.traits(kind), key=lambda trait: -trait.value)
    )
    return Portrait(journey.hero, details, tuple(lines), tuple(answers))


def measures(state: State) -> tuple[Measure, ...]:
    found: list[Measure] = []
    for index, journey in enumerate(state.journeys):
        if journey.name:
            hero = (
                _("Journey {number}, {hero}", number=index + 1, hero=journey.hero)
                if state.mutual
                else journey.hero
            )
            scene, now = journey.scene - (journey.phase == "open"), values(journey)
            place, chart = (
                _("Scene {scene}", scene=scene) if scene else _("Start"),
                _("{hero}: the sheet", hero=hero),
            )
            odds = round(100 * endgame_odds(journey), 1)
            found += (
                Measure(chart, place, _("City"), sum(now.city), "city"),
                Measure(chart, place, _("Desert"), sum(now.desert), "desert"),
                Measure(chart, place, _("Edge"), now.edge, "edge"),
                Measure(
                    _("{hero}: Endgame odds", hero=hero),
                    place,
                    _("Wins or ties"),
                    odds,
                    "city",
                    "%",
                ),
            )
    return tuple(found)


REFERENCE = tuple(
    {
        "title": rule.title,
        "picker": rule.picker,
        "blurb": rule.blurb,
        "journeyer": terms_text(rule.journeyer),
        "opposing": terms_text(rule.opposing),
        "always": effects_text(rule.always) if rule.always else "",
        "win": effects_text(rule.win),
        "lose": effects_text(rule.lose),
    }
    for rule in RULES.values()
)
