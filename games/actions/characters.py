"""Characters keep the last sheet of each session that they are played in."""

from collections.abc import Collection
from typing import Any

from django.db.models import Q

from games.actions import portraits
from games.models import Character, Seat, Sheet
from games.render.sentences import to_plain
from games.storage import history
from games.storage.encoding import decode_state
from games.support.numbers import whole
from games.tables.sheets import first_answers
from games.tables.table import Table
from games.text import names
from games.text.language import say, speaking
from rules.core import Portrait
from rules.messages import Message
from rules.words import after_opening

MOST_CHARACTERS = 500  # of those added by hand


def _written(text: str) -> str:
    """Nothing, if it is only Wayside's word for what was struck."""
    return "" if isinstance(text, Message) else text


def _columns(table: Table, portrait: Portrait) -> dict[str, Any]:
    with speaking(table.session.locale):
        answers: dict[str, list[str]] = {}
        for field, words in portrait.answers:
            if words is None:  # left empty on purpose, which struck words were not
                answers.setdefault(field.name, [])
            elif words.text:
                opening = say(field.opening)
                text = after_opening(opening, words.text) if opening else words.text
                answers.setdefault(field.name, []).append(text)
        return {
            "name": _written(portrait.name),
            "details": _written(portrait.details),
            "game": say(table.game.title),
            "lines": [to_plain(line) for line in portrait.lines],
            "answers": answers,
            "started": table.session.created,
        }


def _keep(table: Table, character: int, seat: int, portrait: Portrait, sequence: int) -> None:
    columns, source = _columns(table, portrait) | {"sequence": sequence}, table.session.id
    if not Sheet.objects.filter(character_id=character, source=source, seat=seat).update(**columns):
        Sheet.objects.create(character_id=character, source=source, seat=seat, **columns)
    # Only in the session where they were first written are a character's name and details its own.
    own = {"name": columns["name"], "details": columns["details"]}
    Character.objects.filter(id=character, source=source).update(**own)


def _seat(seat: Seat, character: Character | None) -> None:
    seat.character = character
    Seat.objects.filter(pk=seat.pk).update(character=character)


def _met_before(table: Table, seat: Seat, name: str) -> Character | None:
    """For a player who gets a seat back, or imports a game that they played here."""
    same = Q(started=table.session.created, seat=seat.number) | Q(started=None, name=name)
    found = Sheet.objects.filter(same, character__player_id=seat.player_id or 0).first()
    return found.character if found else None


def _cast(table: Table, seat: Seat, portrait: Portrait, *, inherited: bool) -> None:
    """A sheet under another name than the character who was brought is someone else's."""
    name = _written(portrait.name)
    offered = first_answers(seat.character)["name"] if seat.character else None
    if offered is None or not all(names.alike(known, name) for known in offered):
        known = _met_before(table, seat, name) if inherited else None
        born = {"player_id": seat.player_id, "source": table.session.id}
        _seat(seat, known or Character.objects.create(**born))
    else:
        portraits.bring(table.session, seat)


def _withdraw(table: Table, seat: Seat) -> None:
    """The sheet was taken back. A character who had no life but that goes with it."""
    character, source = seat.character_id or 0, table.session.id
    Sheet.objects.filter(character_id=character, source=source, seat=seat.number).delete()
    born_here = Character.objects.filter(pk=character, source=source)
    if born_here.exists():
        elsewhere = Seat.objects.filter(character_id=character).exclude(pk=seat.pk)
        if not elsewhere.exists():
            born_here.filter(sheets=None).delete()
        born_here.update(source="")
        _seat(seat, None)


def keep_up(table: Table, before: Any, newcomers: Collection[int] = ()) -> None:
    """A character is made only with a new sheet or a new holder, so a forgotten one stays so."""
    game = table.game
    for seat in table.seats:
        place, arrived = seat.in_rules, seat.number in newcomers
        same = game.portrayed(table.state, place) == game.portrayed(before, place)
        if (same and not arrived) or not seat.player_id:
            continue
        now, then = game.portrait(table.state, place), game.portrait(before, place)
        if now and (arrived or not then):
            _cast(table, seat, now, inherited=bool(then))
        if now and seat.character_id and (arrived or now != then):
            _keep(table, seat.character_id, seat.number, now, table.session.sequence)
        elif then and not now:
            _withdraw(table, seat)


def complete(table: Table) -> None:
    """Format 1 kept one sheet for all of a character's sessions, and no answers with it."""
    for seat in table.seats:
        if seat.character_id and (portrait := table.game.portrait(table.state, seat.in_rules)):
            _keep(table, seat.character_id, seat.number, portrait, table.session.sequence)


def _place(table: Table, sheet: Sheet) -> None:
    """Format 1 did not note a sheet's seat or moment. They are where the log is most like it."""
    session, best = table.session, (False, False, 0, 0)
    for sequence, _withdrawn, state in history.states(table.game, session.id, session.sequence):
        for seat in table.all_seats:
            portrait = table.game.portrait(state, seat.in_rules)
            if portrait and sheet.name == portrait.name:
                same = (sheet.details == portrait.details, sheet.lines == list(portrait.lines))
                best = max(best, (*same, sequence, seat.number))
    sheet.sequence, sheet.seat = best[2:]
    sheet.save(update_fields=["sequence", "seat"])


def left_behind(table: Table) -> list[Sheet]:
    """The sheets of those who have lost their seats. Ask before any text of the log is changed."""
    followed = {(seat.character_id, seat.number) for seat in table.seats}
    sheets = Sheet.objects.filter(source=table.session.id)
    left = [sheet for sheet in sheets if (sheet.character_id, sheet.seat) not in followed]
    for sheet in left:
        if sheet.seat is None:
            _place(table, sheet)
    return left


def redraw(table: Table, sheets: Collection[Sheet]) -> None:
    """From the log as it was when each was left, where corrections and strikes go by a text's id."""
    for sheet in sheets:
        if sheet.seat and (stored := history.state_at(table.session.id, sheet.sequence)):
            seat, state = table.all_seats[sheet.seat - 1], decode_state(table.game, stored)
            if portrait := table.game.portrait(state, seat.in_rules):
                _keep(table, sheet.character_id, sheet.seat, portrait, sheet.sequence)


def owned(player: int | None, given: str | None) -> Character | None:
    return (
        Character.objects.filter(player_id=player or 0, pk=whole(given)).first() if given else None
    )
