"""Ways to begin, who sits where, and who hears what."""

from collections.abc import Sequence

from rules.core import Options, Role, Seat
from rules.messages import _
from rules.offers import Audience, Channel, Choice, Field
from rules.wanderers.state import GM_ONLY, MOST_WANDERERS, State

OPTIONS = (
    Field(
        "origin",
        _("Who makes up the Origin?"),
        "choice",
        default="gm",
        choices=(
            Choice("gm", _("The GM proposes Origin and Destination")),
            Choice("players", _("The players build it: a genre, then yeses and noes")),
        ),
    ),
)
_ROLES = (
    Role("gm", _("GM"), _("Describes each crossroad, and writes the burdens."), fixed=1),
    Role(
        "wanderer",
        _("Wanderer"),
        _("Walks with the party, and spends its shared tokens."),
        most=MOST_WANDERERS,
        plural=_("Wanderers"),
        has_character=True,
    ),
)


def roles(options: Options) -> tuple[Role, ...]:
    return _ROLES


def start(options: Options, seats: Sequence[Seat]) -> State:
    gm = next(seat.number for seat in seats if seat.role == "gm")
    players = tuple(seat.number for seat in seats if seat.role == "wanderer")
    return State(gm, players, "proposal" if options["origin"] == "gm" else "genre")


def audiences(options: Options, seat: Seat) -> frozenset[str]:
    return frozenset({GM_ONLY} if seat.role == "gm" else ())


def mark(key: str) -> str:
    return _("Notes")


_TABLE = Channel("table", _("Table"))
_NOTES = Channel(
    "notes",
    _("Notes"),
    (Audience(GM_ONLY, "notes"),),
    _("Only the GM sees notes and drafts. They pass with the seat."),
)


def channels(state: State, seat: Seat) -> tuple[Channel, ...]:
    return (_TABLE, _NOTES) if seat.number == state.gm else (_TABLE,)
