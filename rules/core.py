"""What a game is. Code outside `rules` knows games only through `Game`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.book import Binding
from rules.cards import Cards
from rules.dice import Dice
from rules.events import Event, Written
from rules.finale import Finale
from rules.frozen import Frozen
from rules.messages import _
from rules.offers import Channel, Field, Move, Offer, Stage
from rules.saga import Saga
from rules.stand_ins import StandIns
from rules.wording import Phrases

S = TypeVar("S")
T = TypeVar("T")
Options = Mapping[str, str]
Step = tuple[S, list[Event]]


class Inconsistent(Exception):
    """Stored play that the rules could not have produced."""


class Seat(Frozen):
    number: int
    role: str


class Role(Frozen):
    name: str
    label: str
    blurb: str
    fixed: int = 0  # seats that the game can't do without; they exist from the start
    most: int = 0  # for a role with no fixed seats: how many may join
    plural: str = ""
    has_character: bool = False
    covers: tuple[str, ...] = ()  # roles that this one stands in for under these options


class Portrait(Frozen):
    """A character as they last stood."""

    name: str
    details: str
    lines: tuple[str, ...]
    answers: Written = ()  # what to offer in the fields of their next sheet, the best first


class Measure(Frozen):
    """One point of a chart. A later point at the same place replaces an earlier one."""

    chart: str
    place: str
    series: str
    value: float
    tone: str
    unit: str = ""


@dataclass(frozen=True, kw_only=True)
class Pace(Generic[S]):
    """What keeps a game moving when its players are apart."""

    limits: str  # tells players what a time limit does
    timed: Callable[[S], str]  # names the wait that a time limit would end now, if there is one
    time_up: Callable[[S], Step[S]]
    standing: Callable[[S, Seat], tuple[Field, ...]] = lambda state, seat: ()  # boxes to tick
    stand: Callable[[S, Seat, Sequence[str]], Step[S]] = lambda state, seat, ticked: (state, [])
    over_days: Callable[[S], S] = lambda state: state  # a new game, with the defaults for that


def _hides_nothing(state: S, heard: frozenset[str]) -> S:
    return state


def _no_private_audience(options: Options, seat: Seat) -> frozenset[str]:
    return frozenset()


_TABLE_TALK = (Channel("table", _("Table")),)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[S]):
    """A game needs the first eight fields. docs/adding-a-game.md has a whole one."""

    slug: str
    title: str
    state_type: type[S]
    event_types: tuple[type[Event], ...]
    roles: Callable[[Options], tuple[Role, ...]]
    start: Callable[[Options, Sequence[Seat]], S]
    offers: Callable[[S, Seat], tuple[Offer, ...]]
    apply: Callable[[S, Seat, Move, Dice], Step[S]]

    # Away from any table
    blurb: str = ""
    players: str = ""
    length: str = ""  # how long it takes
    cover: Frozen = Frozen()  # noqa: RUF009 - for its banner.html
    reference: object = None  # data for the rules page
    dice: bool = True

    # Seating
    options: tuple[Field, ...] = ()
    # The role and name of each seat on one device. Without it, each role gets a seat.
    one_device: tuple[tuple[str, str], ...] = ()
    audiences: Callable[[Options, Seat], frozenset[str]] = _no_private_audience
    # Of a seat's audiences, those that it hears only from when its holder sat down.
    whispered: Callable[[str], bool] = lambda audience: False
    join: Callable[[S, Seat], S] = lambda state, seat: state
    take_over: Callable[[S, Seat], S] = lambda state, seat: state  # a seat that was another's
    leave: Callable[[S, Seat], Step[S]] = lambda state, seat: (state, [])

    # Play
    channels: Callable[[S, Seat], tuple[Channel, ...]] = lambda state, seat: _TABLE_TALK
    ending: Callable[[S], str | None] = lambda state: None
    endings: Mapping[str, str] = field(default_factory=dict)  # each one's label
    # If `endings` has a label that is untrue of this game, the one to show in its place.
    ending_label: Callable[[S, str], str] = lambda state, ending: ""
    pace: Pace[S] | None = None
    # If it differs by reader, once the game is over. Empty where no one ending is true for them.
    ending_for: Callable[[S, Seat | None], str] | None = None
    # The endings so far, each to fill the screen once. The picture is its binding's cover.
    finales: Callable[[S, Seat | None], Iterable[Finale]] = lambda state, seat: ()
    why_no_correction: Callable[[S, Seat, Event], str] = lambda state, seat, event: ""

    # Screens
    stage: Callable[[S, Seat | None], Stage] = lambda state, seat: Stage("")
    part: Callable[[S, Seat], str] = lambda state, seat: ""  # if empty, the label of its role
    doing: Callable[[S, Seat], str] = lambda state, seat: ""  # beside a name: "has voted"
    chapter: Callable[[S], str] = lambda state: ""
    chapter_for: Callable[[S, Seat], str] = lambda state, seat: ""  # if it is not the table's
    sheet: Callable[[S], Frozen] = lambda state: Frozen()  # for the game's sheet.html; public
    banner: Callable[[S], Frozen] = lambda state: Frozen()  # for the game's banner.html; public
    glance: Callable[[S], str] = lambda state: ""
    portrait: Callable[[S, Seat], Portrait | None] = lambda state, seat: None
    # The part of a state that a seat's portrait is drawn from. Until it changes, none is drawn.
    portrayed: Callable[[S, Seat], object] = lambda state, seat: state
    measures: Callable[[S], tuple[Measure, ...]] = lambda state: ()
    phrases: Phrases = field(default_factory=Phrases)  # what a host can reword
    mark: Callable[[str], str] = str  # the label for an Audience's mark

    # Exports. Each check raises Inconsistent for an imported file that play could not have made.
    redact: Callable[[S, frozenset[str]], S] = _hides_nothing
    as_heard: Callable[[S, Seat], S] = lambda state, seat: state  # less what it came too late for
    summary: Callable[[S, Sequence[Event]], dict[str, Any]] = lambda state, events: {}
    check: Callable[[S, Options, Sequence[Seat]], None] = lambda state, options, seats: None
    check_past: Callable[[S], None] = lambda state: None
    check_event: Callable[[Event], None] = lambda event: None

    # Without one, its book has its banner, its passages as they were told, and its sheet.
    binding: Binding[S] | None = None

    saga: Saga[S] = field(default_factory=Saga)

    # A game can do without packs. One with stand-ins needs them, for their words.
    cards: Cards[S] | None = None
    stand_ins: StandIns[S] | None = None

    def __post_init__(self) -> None:
        if self.audiences is not _no_private_audience and self.redact is _hides_nothing:
            raise TypeError("A game with `audiences` needs `redact`, or exports show its secrets.")

    @property
    def folder(self) -> str:
        return self.slug.replace("-", "_")


def require(holds: object, claim: str) -> None:
    if not holds:
        raise Inconsistent(claim)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
