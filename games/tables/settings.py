"""A table's settings, as the one value that creating, importing and playing again all carry.

A webhook is not among them, since its address is a secret and these go into every export.
"""

from typing import Any

from msgspec.structs import asdict, replace

from games.models import GameSession
from games.packs import decks
from rules import offers, wording
from rules.cards import Pack
from rules.core import Game
from rules.frozen import Frozen
from rules.messages import Locale

__all__: list[str] = []


class Settings(Frozen):
    """Each field but the pack is a column of the session, and each is a key of the export."""

    options: dict[str, str]
    language: str
    played_in: str = ""
    wording: dict[str, str] = {}
    over_days: bool = False
    time_limit: int = 0
    recordings: bool = True
    pictures: bool = True
    pack: Pack | None = None  # none asks for the default

    @classmethod
    def of(cls, session: GameSession) -> "Settings":
        columns = {name: getattr(session, name) for name in _COLUMNS}
        return cls(**columns, pack=decks.load(session.deck_id) if session.deck_id else None)

    @property
    def columns(self) -> dict[str, Any]:
        """For a new session. Its pack is stored apart, as a deck."""
        return {name: value for name, value in asdict(self).items() if name in _COLUMNS}

    @property
    def locale(self) -> Locale:
        return Locale(self.language, tuple(self.wording.items()), self.played_in)

    def for_another(self, game: Game[Any]) -> "Settings":
        """All that still means something in a different game."""
        worded = wording.read(game.phrases, self.wording)
        return replace(self, options=offers.read(game.options, {}), wording=worded, pack=None)


_COLUMNS = frozenset(Settings.__struct_fields__) - {"pack"}
