"""Turning a file into a checked export, or into a sentence that says what is wrong with it."""

import json
from typing import Any

import msgspec
from msgspec.structs import replace

from games.actions.seating import MOST_SEATS_EVER, fixed_seats
from games.attachments.models import PORTRAIT, RECORDING, SCENE
from games.library.exports.format import FORMAT, Export
from games.library.exports.unpacking import (
    DEEPEST,
    MOST_VALUES,
    NOT_OURS,
    TOO_DEEP,
    BadFile,
    too_large,
    unpack,
)
from games.models import ABANDONED
from games.packs import files
from games.storage import differences
from games.tables.entries import SEATED, event_type, may_have_had
from games.tables.events import Abandoned
from rules import offers, wording
from rules.core import Game, Inconsistent, Seat, require
from rules.messages import _
from rules.refusals import IllegalMove
from rules.registry import GAMES

__all__ = ["DEEPEST", "MOST_VALUES", "NOT_OURS", "TOO_DEEP", "BadFile", "read", "too_large"]

# A few bytes of change can stand for a long state, and each state is checked. This bounds the
# items walked over, at some forty times what the longest game of twelve wanderers needs.
MOST_WORK = 40_000_000


def read(data: bytes) -> tuple[Game[Any], Export[Any, Any]]:
    raw = unpack(data)
    if not isinstance(raw, dict) or type(raw.get("format")) is not int or raw["format"] < 1:
        raise BadFile(NOT_OURS)
    if raw["format"] > FORMAT:
        raise BadFile(
            _(
                "The file is from a newer version of Wayside: its format is {its}, "
                "and this server reads up to {ours}. Ask its operator to upgrade.",
                its=raw["format"],
                ours=FORMAT,
            )
        )
    game = GAMES.get(str(raw.get("game")))
    if game is None:
        name = str(raw.get("game"))[:40]
        raise BadFile(_("The file is for an unknown game: “{name}”.", name=name))
    if isinstance(raw.get("log"), list):
        _unfold_states(game, raw["log"])
    shape: Any = Export
    try:
        export: Export[Any, Any] = msgspec.convert(
            raw, shape[game.state_type, event_type(game.slug)]
        )
    except msgspec.ValidationError as error:
        raise _altered(str(error)) from None
    if export.pack and "edition" not in raw["pack"]:
        export.pack = replace(export.pack, edition=1)
    try:
        _check_options(game, export)
        _check_seats(game, export)
        _check_cards(game, export)
        _check_log(game, export)
        _check_attachments(export)
        _check_summary(game, export, raw)
    except IllegalMove:
        raise _inconsistent(_("its options are unknown")) from None
    except Inconsistent as error:
        raise _inconsistent(error.args[0]) from None
    return game, export


def _altered(detail: str) -> BadFile:
    return BadFile(_("The file is incomplete or altered. {detail}.", detail=detail[:300]))


def _inconsistent(claim: str) -> BadFile:
    return BadFile(_("The file is inconsistent: {claim}.", claim=claim))


def _widest(value: Any) -> int:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return max(len(value), max(map(_widest, items), default=0))
    return 0


def _unfold_states(game: Game[Any], log: list[Any]) -> None:
    """Gives each entry the `state` that its `change` leads to."""
    state, widest, work = None, 0, 0

    def walk(items: int) -> None:
        nonlocal widest, work
        widest, work = max(widest, items), work + items
        if work > MOST_WORK:
            raise BadFile(_("The file is too large: it holds more states than any session."))

    for index, entry in enumerate(log):
        if isinstance(entry, dict) and "change" in entry:
            entry["state"] = None
            if (change := entry["change"]) is not None:
                walk(max(widest, _widest(change)))
                try:
                    state = differences.applied_to_state(state, change, game.state_type, walk)
                except msgspec.ValidationError as error:
                    raise _altered(f"`$.log[{index}].state`: {error}") from None
                except (LookupError, TypeError, ValueError):
                    raise _altered(f"`$.log[{index}].change`") from None
                entry["state"] = state


def _check_options(game: Game[Any], export: Export[Any, Any]) -> None:
    """An option that is newer than the file takes its default."""
    options = offers.read(game.options, export.options)
    require(export.options.items() <= options.items(), _("its options are unknown"))
    export.options, export.wording = options, wording.read(game.phrases, export.wording)


def _check_seats(game: Game[Any], export: Export[Any, Any]) -> None:
    require(export.title.strip(), _("it has no title"))
    roles, seats = game.roles(export.options), export.seats
    require(
        [s.number for s in seats] == list(range(1, len(seats) + 1)), _("its seats are misnumbered")
    )
    fixed = [(seat.role, False) for seat in fixed_seats("", roles)]
    require(
        [(s.role, s.removed) for s in seats[: len(fixed)]] == fixed, _("a needed seat is missing")
    )
    room = {role.name: role.most for role in roles if not role.fixed}
    require(len(seats) <= MOST_SEATS_EVER, _("it has too many seats"))
    for seat in seats[len(fixed) :]:
        require(seat.role in room, _("seat {number} has the wrong role", number=seat.number))
        room[seat.role] -= not seat.removed
    require(min(room.values(), default=0) >= 0, _("it has too many seats"))
    seated = [Seat(seat.number, seat.role) for seat in seats if not seat.removed]
    require(export.exported_by in (seat.number for seat in seated), _("its exporter has no seat"))
    game.check_past(export.state)
    game.check(export.state, export.options, seated)


def _check_cards(game: Game[Any], export: Export[Any, Any]) -> None:
    pack, dealt = export.pack, [one.card for one in export.dealt_cards]
    sound = pack is None or (game.cards and pack.game == game.slug and files.is_sound(pack))
    require(sound, _("its cards have been altered"))
    in_pack = set(dealt) <= set(range(len(pack.cards) if pack else 0))
    require(in_pack and len(set(dealt)) == len(dealt), _("its cards have been altered"))
    for seat in (seat for seat in export.seats if seat.stand_in):
        manner = game.stand_ins and game.stand_ins.manner(seat.stand_in)
        free = not seat.removed and seat.number != export.exported_by
        fits = pack and manner and manner.role == seat.role and free
        require(fits, _("seat {number} has the wrong role", number=seat.number))


def _check_log(game: Game[Any], export: Export[Any, Any]) -> None:
    mine = Seat(export.exported_by, export.seats[export.exported_by - 1].role)
    heard = game.audiences(export.options, mine) | {"", SEATED}
    require(len(export.log) == export.entries, _("its log has lost or gained entries"))
    previous, last_state = 0, None
    for entry in export.log:
        try:
            require(entry.sequence > previous, _("it is out of order"))
            require((entry.seat or 0) <= len(export.seats), _("its seat does not exist"))
            require(1970 <= entry.at.year < 9999, _("its date is out of range"))
            game.check_event(entry.event)
            fits = may_have_had(game, entry.event, entry.audience)
            require(fits and entry.audience in heard, _("its audience is wrong"))
            if entry.state is not None:
                game.check_past(last_state := entry.state)
        except Inconsistent as error:
            raise Inconsistent(
                _("in entry {number}, {claim}", number=entry.sequence, claim=error.args[0])
            ) from None
        previous = entry.sequence
    require(1970 <= export.created.year < 9999, _("its date is out of range"))
    require(export.log and export.log[0].state is not None, _("the start of its log is missing"))
    public = game.redact(export.state, frozenset())
    require(
        public == game.redact(last_state, frozenset()), _("its state is not where its log ends")
    )
    abandoned = any(isinstance(entry.event, Abandoned) for entry in export.log)
    ending = ABANDONED if abandoned else game.ending(export.state)
    require(export.ending == ending, _("its ending does not match its log"))


def _check_attachments(export: Export[Any, Any]) -> None:
    """Each has a place of its own, and a recording is by whoever made its entry."""
    tellers, places = {entry.sequence: entry.seat for entry in export.log}, set()
    for one in export.attachments:
        place = one.kind, one.entry, one.seat if one.kind == PORTRAIT else None
        if one.kind in (RECORDING, SCENE):
            fits = one.entry in tellers and (one.kind == SCENE or tellers[one.entry] == one.seat)
        else:
            fits = one.entry is None
        seated = one.seat <= len(export.seats)
        require(
            fits and seated and place not in places, _("“{name}” is out of place", name=one.file)
        )
        places.add(place)


def _check_summary(game: Game[Any], export: Export[Any, Any], raw: dict[str, Any]) -> None:
    try:
        summary = game.summary(export.state, [e.event for e in export.log if not e.withdrawn])
    except IndexError:
        raise Inconsistent(_("its log refers to something that is missing")) from None
    for name, expected in json.loads(json.dumps(summary)).items():
        matches = _agrees(raw.get(name, expected), expected)
        require(matches, _("its “{name}” summary does not match its log", name=name))


def _agrees(given: Any, expected: Any) -> bool:
    """Equal, but for keys that are newer than the file."""
    if isinstance(given, dict) and isinstance(expected, dict):
        return all(key in expected and _agrees(given[key], expected[key]) for key in given)
    if isinstance(given, list) and isinstance(expected, list):
        return len(given) == len(expected) and all(map(_agrees, given, expected))
    return bool(given == expected)
