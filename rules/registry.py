from typing import Any

from rules.core import Game
from rules.desert_journey.game import DESERT_JOURNEY
from rules.wanderers.game import WANDERERS

_ALL: tuple[Game[Any], ...] = (DESERT_JOURNEY, WANDERERS)
GAMES = {game.slug: game for game in _ALL}
