"""In a class, a strike hides its words until an organiser confirms it or restores them.

The strike is carried out as at any table, so no page, search or export can miss it. What it took
is kept apart, where only the organiser is shown it.
"""

import msgspec

from games.models import HeldStrike
from rules.frozen import Frozen
from rules.quotes import Quote

__all__: list[str] = []


class Taken(Frozen):
    before: dict[str, str] = {}  # each text that the strike changed, by its id
    after: dict[str, str] = {}
    quotes: dict[int, tuple[Quote, ...]] = {}  # those that stood in these texts, by card
    heard: dict[int, str] = {}  # by entry, the mark on words that a machine wrote down
    attachments: tuple[str, ...] = ()  # their tokens


def taken_by(strike: HeldStrike) -> Taken:
    return msgspec.json.decode(strike.taken, type=Taken)
