"""Sharing the organiser's job."""

from games.gatherings.models import Gathering, Organiser
from games.gatherings.transaction import locked
from games.live import broadcast
from games.models import new_token
from rules.messages import _, counted
from rules.refusals import IllegalMove

__all__: list[str] = []

MOST_ORGANISERS = 20
USED = _("This link has been used or replaced. Ask the organiser for a new one.")


def accept(gathering: Gathering, token: str, player: int, name: str) -> None:
    """The link admits one person, since it gives so much."""
    with locked(gathering):
        if gathering.organised_by(player):
            return
        if token != gathering.organiser_token:
            raise IllegalMove(USED)
        if gathering.organisers.count() >= MOST_ORGANISERS:
            raise IllegalMove(
                counted(
                    "A gathering has at most {count} organiser.",
                    "A gathering has at most {count} organisers.",
                    MOST_ORGANISERS,
                )
            )
        gathering.organisers.create(player_id=player, name=name)
        gathering.organiser_token = new_token()


def replace_link(gathering: Gathering) -> None:
    with locked(gathering):
        gathering.organiser_token = new_token()


def may_drop(gathering: Gathering, player: int) -> list[Organiser]:
    """Those who came later, and oneself while another is left."""
    everyone = list(gathering.organisers.order_by("pk"))
    mine = next((n for n, each in enumerate(everyone) if each.player_id == player), len(everyone))
    return everyone[mine:] if everyone[1:] else []


def drop(gathering: Gathering, player: int, organiser: int) -> None:
    with locked(gathering):
        for each in may_drop(gathering, player):
            if each.pk == organiser:
                each.delete()
                # They know both links.
                gathering.organiser_token, gathering.board = new_token(), new_token()
                for session_id in gathering.sessions.values_list("pk", flat=True):
                    broadcast.recheck(session_id)
