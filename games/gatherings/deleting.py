"""Deleting a gathering."""

import logging

from games.actions import deleting, empty_players, host_tools, overseeing
from games.actions.transaction import Writer, atomic
from games.gatherings.models import Gathering
from games.gatherings.transaction import change_table, locked
from games.live import broadcast
from games.storage import erasing

__all__: list[str] = []

log = logging.getLogger("wayside")


def delete(gathering: Gathering, *, with_tables: bool) -> None:
    """A table at a time, so that one that was stopped can be pressed again.

    A class's tables always go, since they would otherwise be left to the pupils with no teacher.
    """
    while True:
        for session_id in list(gathering.sessions.values_list("pk", flat=True)):
            if not (with_tables or gathering.is_class):
                change_table(session_id, _leave_to_its_players)
            if gathering.sessions.filter(pk=session_id).exists():
                deleting.delete(session_id)
        with atomic():
            with locked(gathering):
                if gathering.sessions.exists():  # another organiser has just seated everyone
                    continue
            people = [
                *gathering.guests.values_list("player_id", flat=True),
                *gathering.organisers.values_list("player_id", flat=True),
            ]
            log.info("gathering %s deleted", gathering.id)
            gathering.delete()
            empty_players.delete(people)
            erasing.after_commit()
            return


def _leave_to_its_players(writer: Writer) -> None:
    table, session = writer.table, writer.session
    organiser, heir = table.seatless_host, next((s for s in table.seats if s.player_id), None)
    if organiser and heir:
        for held in list(session.held_strikes.values_list("pk", flat=True)):
            overseeing.answer_strike(writer, organiser, {"answer": "confirm"}, held)
        if table.host is organiser:
            host_tools.pass_hosting(writer, organiser, str(heir.number))
        session.seats.filter(number=organiser.number).delete()
        session.gathering_id = session.bulletin = None
        session.in_class = False
        writer.touch()
        broadcast.recheck(session.id)


def delete_unorganised() -> None:
    """Gatherings whose last organiser has been forgotten.

    Nobody asked for their stories to go, so even a class's are left to their players.
    """
    for gathering in Gathering.objects.filter(organisers=None):
        gathering.is_class = False
        delete(gathering, with_tables=False)
