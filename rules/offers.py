"""Offers: what a seat may do. One offer both draws a form and checks the answer to it."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec.structs import replace

from rules.dice import Chance, Pool
from rules.former_openings import opening_for
from rules.frozen import Frozen
from rules.messages import ENGLISH, Catalogue, Message, _, say
from rules.refusals import IllegalMove
from rules.words import (
    LINE,
    NAME,
    PROSE,
    UNWRITTEN,
    Words,
    after_opening,
    tidy,
    with_gap,
    with_opening,
)

__all__ = [
    "LIMITS", "MOVED_ON", "Answers", "Audience", "Channel", "Choice", "Due", "Field", "Fork",
    "FormStep", "Move", "Offer", "Stage", "Stake", "accept", "awaited", "button", "carried", "due",
    "my_move", "pick", "read", "rotated", "some", "tellable",
]  # fmt: skip

MOVED_ON = _("That move is not open to you now: it is someone else’s, or play has moved on.")
LIMITS = {"name": NAME, "line": LINE, "prose": PROSE}


class Stake(Frozen):
    """One row of a small table: "Noor wins", "a new City Trait"."""

    case: str
    result: str
    tone: str = ""


class Choice(Frozen):
    value: str
    label: str
    tone: str = ""
    hints: tuple[str, ...] = ()
    chances: tuple[Chance, ...] = ()
    warning: str = ""
    closed: str = ""  # why it can't be chosen
    current: bool = False
    short: str = ""  # stands for the label in a list, whose first hint alone shows with it
    note: str = ""  # a few characters beside it
    stakes: tuple[Stake, ...] = ()  # one tap away, with the other hints


class Field(Frozen):
    name: str
    label: str
    kind: Literal["name", "line", "prose", "choice", "check", "button"] = "line"
    required: bool = True
    opening: str = ""
    hint: str = ""
    examples: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    default: str = ""
    extra: bool = False  # out of sight until it is wanted; of a button, that it is the lesser one
    compact: bool = False  # it needs no label above it, and its choices stand side by side
    questions: tuple[str, ...] = ()  # one is shown, and can be swapped for the next
    unless: str = ""  # a button that lets a required field stay empty
    when: tuple[tuple[str, str], ...] = ()  # read only if these other fields have these values
    lasting: tuple[str, ...] = ()  # of its questions, those that a pack's don't replace

    @property
    def limit(self) -> int:
        return LIMITS[self.kind]

    def read(self, typed: str, catalogue: Catalogue = ENGLISH) -> str:
        """The opening becomes part of the player's words, so it is said in the table's language."""
        if self.kind == "choice":
            value = typed or self.default
            return self._read_choice(value) if value or self.required else ""
        if self.kind in ("check", "button"):
            if self.required and not typed:
                raise IllegalMove(_("Tick the box first: “{label}”", label=self.label))
            return "on" if typed else ""
        opening = opening_for(say(self.opening, catalogue), typed.strip())
        rest = after_opening(opening, typed.strip()) if opening else typed
        text = tidy(rest, label=self.label, limit=self.limit, one_line=self.kind != "prose")
        if not text and self.required:
            raise IllegalMove(
                _("Finish the sentence “{opening}”.", opening=with_gap(opening))
                if self.opening
                else _("“{label}” needs a few words.", label=self.label)
            )
        return with_opening(opening, text) if text and opening else text

    def _read_choice(self, value: str) -> str:
        choice = next((c for c in self.choices if c.value == value), None)
        if choice is None:
            raise IllegalMove(_("Pick one of the options under “{label}”.", label=self.label))
        if choice.closed:
            raise IllegalMove(choice.closed)
        return value


class Due(Message):
    """What the table waits for: "to roll" beside a name, and as sentences for that seat and the rest."""

    __slots__ = ("awaited", "mine")
    mine: Message
    awaited: Message

    def parts(self) -> tuple[object, ...]:
        return *super().parts(), self.mine, self.awaited


def due(beside: Message, mine: Message, awaited: Message) -> Due:
    made = Due(beside)
    made.lookup, made.blanks = beside.lookup, beside.blanks
    made.mine, made.awaited = mine, awaited
    return made


def my_move(due: str) -> Message:
    if isinstance(due, Due):
        return due.mine
    return _("Your move: {move}", move=due.removeprefix("to "))


def awaited(due: str, names: object) -> Message:
    if isinstance(due, Due):
        return due.awaited.filled(names=names)
    return _("Waiting for {names} {move}.", names=names, move=due)


class FormStep(Frozen):
    """The fields that answer one question. A form is shown a step at a time, and posted once."""

    title: str  # without one, the offer's own
    fields: tuple[str, ...]  # those that no step names are asked in the last
    on_fork: bool = False  # its choices stand on the fork, in place of the offer's `tab`
    recalls: str = ""  # an earlier field, whose answer stands under the question


class Fork(Frozen):
    """Once a passage is typed, it can be sent as it is, or go on as another offer with a `tab`."""

    title: str
    button: str


class Offer(Frozen):
    name: str
    prompt: str  # names the question, so that an answer to an older one is refused
    title: str
    button: str = ""  # without one, the choices of the only field are the buttons
    fields: tuple[Field, ...] = ()
    hint: str = ""
    due: str = ""  # set when the table waits for this: a Due, or plain English such as "to roll"
    aside: bool = False  # possible, but not the thing to do now
    closed: str = ""
    warning: str = ""
    grave: bool = False  # sending it loses the game
    subject: int = 0  # the game's own note of what this is about
    introduces: bool = False  # its "name" and "details" can come from a saved character
    beside: str = ""  # only a button, next to the offer of this name, whose `text` it carries
    tab: str = ""  # what it is called among the offers that share one place on the card
    cost: str = ""  # beside the tab
    free: bool = False  # always open, so that play on one device never stops for it
    cards: tuple[tuple[tuple[str, str], ...], ...] = ()  # each fills several fields, by name
    thread: str = ""  # where a table tells several stories: unsent words stay within their own
    steps: tuple[FormStep, ...] = ()
    fork: Fork | None = None  # of the tab that sends the passage as it is


class Stage(Frozen):
    """What is going on, as one seat should be told it."""

    title: str
    text: str = ""
    pools: tuple[Pool, ...] = ()
    notes: tuple[str, ...] = ()
    ruling: str = ""  # with one, `text` is a lesson: shown the first time, then one tap away
    warning: str = ""
    tokens: tuple[bool, ...] = ()
    at_hand: tuple[
        Stake, ...
    ] = ()  # from the sheet, for screens too small to show it beside the card
    opening: tuple[str, ...] = ()  # sets the mood above the story; its last line is the seat's own
    channel: str = ""  # where a seat with no move is invited to talk
    audience: str = ""  # whom that talk is for, if the channel has several


class Audience(Frozen):
    name: str = ""
    mark: str = ""  # a key that is stored with each message; `Game.mark` gives its label
    label: str = ""
    readers: tuple[str, ...] = ()  # the players' names, which the table adds to one with a label


class Channel(Frozen):
    """A place to talk. The first of its audiences is the default."""

    name: str
    label: str
    audiences: tuple[Audience, ...] = (Audience(),)
    hint: str = ""
    closed: str = ""


class Move(Frozen):
    name: str
    prompt: str
    values: Mapping[str, str]
    id: str  # unique in its session; the ids of its Words start with it
    catalogue: Catalogue = ENGLISH  # the table's language
    stand_ins: frozenset[int] = frozenset()  # the seats that they hold
    solo: bool = False  # one player holds all the others
    recorded: bool = False  # a recording comes with it, which counts as its passage (D32)


class Answers:
    """The checked values of a move."""

    def __init__(self, offer: Offer, move: Move) -> None:
        self.offer = offer
        self._id = move.id
        self.catalogue = move.catalogue
        told = passage_of(offer) if move.recorded else None
        fields = (replace(f, required=False) if f is told else f for f in offer.fields)
        self._values = read(fields, move.values, move.catalogue)
        if told and self._values.get(told.name) == "":
            self._values[told.name] = UNWRITTEN

    def __getitem__(self, name: str) -> str:
        return self._values.get(name, "")

    def words(self, name: str) -> Words:
        return Words(f"{self._id}.{name}", self[name])

    def optional(self, name: str) -> Words | None:
        return self.words(name) if self[name] else None


def read(
    fields: Iterable[Field], values: Mapping[str, str], catalogue: Catalogue = ENGLISH
) -> dict[str, str]:
    found = {}
    for field in fields:
        if all(values.get(name) == value for name, value in field.when):
            excused = field.unless and values.get(field.unless)
            asked = replace(field, required=False) if excused else field
            try:
                found[field.name] = asked.read(values.get(field.name, ""), catalogue)
            except IllegalMove as refusal:
                refusal.field = field.name
                raise
    return found


def accept(offers: Iterable[Offer], move: Move) -> Answers:
    for offer in offers:
        if (offer.name, offer.prompt) == (move.name, move.prompt):
            if offer.closed:
                raise IllegalMove(offer.closed)
            return Answers(offer, move)
    raise IllegalMove(MOVED_ON)


def pick(name: str, label: str, choices: Iterable[Choice], *, compact: bool = False) -> Field:
    return Field(name, label, "choice", choices=tuple(choices), compact=compact)


def button(name: str, label: str, *, extra: bool = False) -> Field:
    """Another way to send a form. It reads as "on" if it was the one pressed."""
    return Field(name, label, "button", required=False, extra=extra)


def tellable(text: Field, questions: tuple[str, ...] = ()) -> tuple[Field, Field]:
    """A passage that can be typed, or marked as told aloud (D32, W16)."""
    typed = replace(text, unless="aloud", compact=True, questions=questions)
    return typed, button("aloud", _("Told aloud"), extra=True)


def passage_of(offer: Offer) -> Field | None:
    """The field that can be spoken instead of typed. No Trait, name or statement ever can (D32)."""
    fields = (f for f in offer.fields if f.unless == "aloud" or (offer.beside and f.name == "text"))
    return next(fields, None)


def carried(text: Field) -> tuple[Field]:
    return (replace(text, required=False),)


def rotated(questions: tuple[str, ...], turn: int) -> tuple[str, ...]:
    at = turn % len(questions)
    return questions[at:] + questions[:at]


def some(examples: tuple[str, ...], turn: int) -> tuple[str, ...]:
    """Three examples, and three others next turn."""
    return tuple(examples[(turn * 3 + i) % len(examples)] for i in range(3))
