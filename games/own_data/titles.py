"""Striking the title that a player gave a story."""

from contextlib import suppress

from django.http import Http404

from games.actions.transaction import changing
from games.own_data import belongings
from games.tables import sagas, unasked
from games.tables.table import Table
from games.text.language import say, speaking
from rules.words import NAME

__all__: list[str] = []

_HANDED_ON = NAME - len(" (999)")  # so much of a title is sure to reach the next table


def given_by(table: Table, player: int) -> bool:
    """Who typed it is not stored. It was whoever opened the table, or a host since."""
    opened = belongings.written(table, player).filter(sequence=1).exists()
    renamed = table.session.named and any(map(table.hosted_from, belongings.held(table, player)))
    return (opened or renamed) and not table.untitled


def strike(session_id: str, title: str) -> None:
    """Also at the tables that went on under it. Each takes its game's name, until its host gives one."""
    stem, ahead = unasked.without_number(title)[:_HANDED_ON], [session_id]
    for one in ahead:
        with suppress(Http404), changing(one) as writer, speaking(writer.session.locale):
            session, writer.played = writer.session, False
            if unasked.without_number(session.title)[:_HANDED_ON] == stem:
                session.title, session.named = say(writer.table.game.title), False
                writer.touch()
                later = sagas.sessions(session).filter(episode__gt=session.episode)
                ahead += later.values_list("pk", flat=True)[:1]
                ahead += [session.sequel["session"]] if session.sequel else []
