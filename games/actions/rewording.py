"""The host rewords the ritual phrases, and whatever else of Wayside's stands in the story."""

from collections.abc import Mapping

from games.actions.retelling import retell
from games.actions.transaction import Writer
from games.quotas import logs
from games.storage.encoding import encode
from games.text import direction
from rules import wording


def reword(writer: Writer, typed: Mapping[str, str]) -> None:
    """`typed` has the phrases by their English, and may name the story's language as `played_in`."""
    session = writer.session
    worded = wording.read(writer.table.game.phrases, typed)
    played_in = direction.read(typed.get("played_in", session.played_in), session.played_in)
    if (worded, played_in) == (session.wording, session.played_in):
        return
    grown = len(encode(worded).encode()) - len(encode(session.wording).encode())
    logs.charge(session, max(grown, 0), new=False)
    session.wording, session.played_in = worded, played_in
    retell(writer, session.log.all())
