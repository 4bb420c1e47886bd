"""A picture's limits, and having one encoded."""

from pathlib import Path

from games.attachments.models import PORTRAIT
from games.heavy import sealed
from games.heavy.children import Allowance
from games.heavy.in_sealed import DAMAGED, HEAVY, Encoded, Refused
from rules.messages import _
from rules.offers import Field
from rules.refusals import IllegalMove

__all__: list[str] = []

MOST_MEGAPIXELS = 110
LONGEST_SIDE, LONGEST_SIDE_OF_A_PORTRAIT = 1600, 640
ALLOWANCE = Allowance(seconds=40, megabytes=1500)
DESCRIPTION = Field("description", _("What does it show?"), required=False)

REFUSALS = {
    "unknown": _(
        "That file is damaged, or is not a picture. Wayside takes JPEG, PNG, HEIC, WebP, AVIF and GIF."
    ),
    DAMAGED: _("That picture is damaged or cut short. Save it again, or choose another."),
    "large": _(
        "That picture is too large: it can have up to {most} megapixels.", most=MOST_MEGAPIXELS
    ),
    HEAVY: _("That picture takes too much time or memory to open. Try a smaller one."),
}


def encode(path: Path, kind: str) -> Encoded:
    side = LONGEST_SIDE_OF_A_PORTRAIT if kind == PORTRAIT else LONGEST_SIDE
    try:
        return sealed.run(
            ALLOWANCE, "games.attachments.photos.encode", path, side, MOST_MEGAPIXELS * 10**6
        )
    except Refused as refused:
        raise IllegalMove(REFUSALS[refused.reason]) from None
