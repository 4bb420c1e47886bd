"""Solo and one device open with one press, so Wayside makes up a title and names for the seats.

They are known by their words, since stored games and exports have nothing else that tells.
"""

import re
from typing import Any

from games.models import GameSession, Seat
from games.packs import decks
from games.text.language import say, speaking
from rules.core import Game
from rules.messages import _

__all__: list[str] = []

# As earlier releases wrote them, whatever the catalogues say now.
_STORED_NAMES = {
    "en": ("Player", "Wanderer"),
    "de": ("Gast", "Person", "Figur"),
    "es": ("Visitante", "Persona", "Errante"),
    "ja": ("プレイヤー", "放浪者"),
}
_STORED_TITLE = re.compile(r".+ (on one device|auf einem Gerät|en un dispositivo)|1台で遊ぶ.+")
_SEQUEL = re.compile(r" \([0-9]+\)$")


def _unnumbered(name: str) -> str:
    return name.rstrip("0123456789").rstrip()


def is_name(session: GameSession, game: Game[Any], seat: Seat, name: str) -> bool:
    """Whether this name, which the seat has or once had, is one that Wayside made up."""
    if not session.one_device and seat.since and seat.name == name:
        return False  # they typed it as they joined
    with speaking(session.locale):
        roles = [say(role.label) for role in game.roles(session.options) if role.name == seat.role]
        today = [say(_("Player")), *roles, *(say(sitter) for _role, sitter in game.one_device)]
    if not (session.one_device or session.imported) and name != _unnumbered(name):
        return _unnumbered(name) in roles  # a solo player's further seat
    stored = (*_STORED_NAMES["en"], *_STORED_NAMES.get(session.language, ()))
    return _unnumbered(name) in map(_unnumbered, (*today, *stored))


def without_number(title: str) -> str:
    """“Rain”, for “Rain (2)”."""
    return _SEQUEL.sub("", title)


def is_title(session: GameSession, game: Game[Any]) -> bool:
    """Whether the title is its pack's name, or says only how the game was played."""
    if session.named:
        return False
    title = without_number(session.title)
    with speaking(session.locale):
        today = say(_("{game} on one device", game=game.title))
    if title == today or _STORED_TITLE.fullmatch(title):
        return True
    return session.deck_id is not None and title == decks.load(session.deck_id).name
