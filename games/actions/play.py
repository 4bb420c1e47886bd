"""What a seat does at the table: move, talk, take back, pause, set a boundary."""

import secrets
from collections.abc import Mapping, Sequence

import msgspec
from django.db.models import Q

from games.actions.transaction import Writer
from games.models import ABANDONED, LogEntry, Seat
from games.storage import history
from games.storage.encoding import Undo, decode_state, decode_undo, encode
from games.tables import dealing, events, quoting
from games.tables.table import PAUSED
from games.text.language import catalogue
from rules.events import Event
from rules.messages import _, counted
from rules.offers import Move
from rules.refusals import IllegalMove
from rules.words import Words

MOST_BOUNDARIES = 100
Values = Mapping[str, str]


def roll(count: int) -> tuple[int, ...]:
    return tuple(secrets.randbelow(6) + 1 for _die in range(count))


def must_be_in_play(writer: Writer) -> None:
    if writer.session.ending == ABANDONED:
        raise IllegalMove(_("This game was abandoned, so it takes no more moves."))
    if writer.session.paused:
        raise IllegalMove(PAUSED)


def move(writer: Writer, seat: Seat, values: Values, *, recorded: bool = False) -> None:
    must_be_in_play(writer)
    table, session = writer.table, writer.session
    rolled = False

    def dice(count: int) -> tuple[int, ...]:
        nonlocal rolled
        rolled = True
        return roll(count)

    name, prompt = values.get("move", ""), values.get("prompt", "")
    made = Move(
        name,
        prompt,
        values,
        writer.next_id,
        catalogue(),
        table.stand_ins,
        table.one_player,
        recorded,
    )
    state, happened = table.game.apply(table.state, seat.in_rules, made, dice)
    # A take-back finds the state before in the log. Only one that the log lacks is kept for it.
    before = msgspec.Raw(session.state if session.until_whole is None else "null")
    first = session.sequence + 1
    if not seat.stand_in:
        _spend_cards(writer, seat, made, happened)
    quoting.follow_copies(session, happened)
    dealing.follow_drafts(session, happened, made.id)
    writer.record(seat, happened, state)
    # Only the latest move can be taken back, and never a roll: so nothing can re-roll.
    audience = happened[0].audience if all(event.audience for event in happened) else ""
    final = rolled or any(event.final for event in happened)
    undo = Undo(seat.number, first, session.sequence, audience, before)
    session.undo = "" if final else encode(undo)


def _spend_cards(writer: Writer, seat: Seat, made: Move, happened: Sequence[Event]) -> None:
    session = writer.session
    for use in dealing.uses(writer.table, seat, made.values):
        dealing.spend(session, use.spent(made.id))
        if card := use.used:
            quotes, parts = card.quotes_in(use.ask.fields), dealing.by_field(use.ask, card)
            quoting.note(session, card.card, quotes, parts, made.id, quoting.texts_in(happened))


def take_back(writer: Writer, seat: Seat, values: Values) -> None:
    must_be_in_play(writer)
    session, undo = writer.session, decode_undo(writer.session.undo)
    allowed = writer.table.may_take_back(seat, undo)
    if undo is None or not allowed or str(undo.first) != values.get("prompt"):
        raise IllegalMove(
            _("That can no longer be taken back: dice were rolled, or play has moved on.")
            if writer.table.game.dice
            else _("That can no longer be taken back: play has moved on.")
        )
    before = bytes(undo.state).decode()
    if before == "null":
        before = history.state_at(session.id, undo.first - 1)
    state = decode_state(writer.table.game, before)
    writer.record(writer.table.seat(undo.seat), [events.Notice("took_back", to=undo.to)], state)
    session.undo = ""
    since = LogEntry.objects.filter(session_id=session.id, sequence__gte=undo.first)
    taken = since.filter(Q(sequence__lte=undo.last) | Q(stand_in=True))  # and its answers
    taken.update(withdrawn=True, revised=session.sequence)
    writer.revised += taken.order_by("sequence")


def say(writer: Writer, seat: Seat, values: Values) -> None:
    channel = next(
        (c for c in writer.table.channels(seat) if c.name == values.get("channel")), None
    )
    audiences = channel.audiences if channel else ()
    to = next((a for a in audiences if values.get("to", a.name) == a.name), None)
    if channel is None or to is None:
        raise IllegalMove(_("Your seat can’t write there."))
    if channel.closed:
        raise IllegalMove(channel.closed)
    text = Words(writer.next_id, events.TALK.read(values.get("text", "")))
    writer.record(seat, [events.Said(text, to.mark, to.name)])


def pause(writer: Writer, seat: Seat, values: Values) -> None:
    paused = values.get("paused") == "on"
    meant = values.get("pause")
    if meant and not paused and writer.session.paused and meant != str(writer.table.pause):
        raise IllegalMove(_("Someone has paused the table again since. It stays paused."))
    if not paused and not writer.table.may_resume(seat):
        raise IllegalMove(_("The organiser has paused every table."))
    if paused != writer.session.paused:
        writer.session.paused = paused
        writer.record(None, [events.Notice("paused" if paused else "resumed")])


def add_boundary(writer: Writer, seat: Seat, values: Values) -> None:
    text = Words(writer.next_id, events.BOUNDARY.read(values.get("text", "")))
    held = LogEntry.objects.filter(session_id=writer.session.id, stream=events.Boundary.stream)
    if held.count() >= MOST_BOUNDARIES:
        raise IllegalMove(
            counted(
                "A table holds {count} line or veil. Pause, and talk it over.",
                "A table holds {count} lines and veils. Pause, and talk it over.",
                MOST_BOUNDARIES,
            )
        )
    boundary = events.Boundary("veil" if values.get("type") == "veil" else "line", text)
    writer.record(None, [boundary, events.Notice("bounded", boundary.type)])
