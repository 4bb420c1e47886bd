"""A character's sheet outlives its session, and a strike elsewhere in the saga still reaches it.

With the log gone, such a sheet can't be drawn anew. So it notes the ids of the texts that it shows.
"""

from collections.abc import Mapping

from games.models import Character, GameSession, Sheet
from games.render.sentences import to_plain
from games.storage import history, texts
from games.storage.encoding import decode_state
from games.tables import sagas
from games.tables.table import Table
from games.text.language import say
from rules.words import Words

__all__: list[str] = []


def _shown_by(table: Table, seat: int, state: str) -> dict[str, str]:
    """By id. It draws the sheet with each text's id in the place of its words."""
    written = {one: text for one, text in texts.held_in(state).items() if text}
    marked = decode_state(table.game, texts.replaced(state, {one: f"<{one}>" for one in written}))
    portrait = table.game.portrait(marked, table.all_seats[seat - 1].in_rules)
    if portrait is None:
        return {}
    drawn = " ".join(map(to_plain, (portrait.name, portrait.details, *portrait.lines)))
    return {one: text for one, text in written.items() if f"<{one}>" in drawn}


def note_words(table: Table) -> None:
    """Before the session's log is deleted."""
    session = table.session
    for sheet in Sheet.objects.filter(source=session.id) if session.saga else ():
        if sheet.seat and (state := history.state_at(session.id, sheet.sequence)):
            shown = _shown_by(table, sheet.seat, state)
            sheet.saga = session.saga
            sheet.words = {sagas.carried_id(session, one): text for one, text in shown.items()}
            sheet.save(update_fields=["saga", "words"])


def _reword(sheet: Sheet, old: str, new: str) -> None:
    sheet.name, sheet.details = (new if was == old else was for was in (sheet.name, sheet.details))
    sheet.lines = [line.replace(old, new or say(Words("", "").shown)) for line in sheet.lines]
    # An answer is its text less any ritual opening.
    sheet.answers = {
        field: [answer for answer in answers if answer not in old]
        for field, answers in (sheet.answers or {}).items()
    }


def strike(session: GameSession, struck: Mapping[str, str]) -> None:
    """`struck` has each of this session's texts that a strike has changed, as it now reads."""
    now = {sagas.carried_id(session, one): text for one, text in struck.items()}
    for sheet in Sheet.objects.filter(saga=session.saga) if session.saga else ():
        if reached := [one for one, text in sheet.words.items() if text and one in now]:
            # The longest first, since a card that quotes a text holds its letters.
            for one in sorted(reached, key=lambda one: -len(sheet.words[one])):
                _reword(sheet, sheet.words[one], now[one])
                sheet.words[one] = now[one]
            sheet.save()
            born_there = Character.objects.filter(pk=sheet.character_id, source=sheet.source)
            born_there.update(name=sheet.name, details=sheet.details)
