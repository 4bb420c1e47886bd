"""The next table, as those at the last one are offered it."""

from games.models import GameSession, Seat
from games.tables.table import Table
from games.text.language import say
from rules import offers
from rules.frozen import Frozen
from rules.messages import _
from rules.registry import GAMES

__all__: list[str] = []


class Sequel(Frozen):
    by: str
    game: str
    role: str


def promised_role(session: GameSession, seat: Seat) -> str:
    return str(session.sequel["roles"].get(str(seat.number), "")) if session.sequel else ""


def opener(table: Table) -> str:
    sequel = table.session.sequel
    name = table.all_seats[int(sequel["by"]) - 1].name if sequel else ""
    return name or say(_("Player"))  # who has asked to be forgotten


def offered_to(table: Table, seat: Seat) -> Sequel | None:
    if not (role := promised_role(table.session, seat)):
        return None
    game = GAMES[table.session.sequel["game"]]
    options = table.session.options if game is table.game else offers.read(game.options, {})
    label = next(r.label for r in game.roles(options) if r.name == role)
    return Sequel(opener(table), game.title, label)


def yet_to_come(table: Table) -> list[Seat]:
    """Those who are offered a seat at a table that still runs, and have never sat there."""
    sequel = table.session.sequel
    there = (
        Seat.objects.filter(session_id=sequel["session"], session__ending="") if sequel else None
    )
    if not there:
        return []
    came = {None, *(s.player_id for s in there), *(s.former_id for s in there)}
    return [s for s in table.seats if s.player_id not in came and promised_role(table.session, s)]
