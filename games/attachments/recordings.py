"""Encoding an uploaded recording, or saying why it can't be."""

from pathlib import Path

from games.attachments import limits
from games.heavy import children, sealed
from games.heavy.in_sealed import HEAVY, TOO_LONG, Encoded, Refused
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

ALLOWANCE = children.Allowance(seconds=30, megabytes=300)
_GRACE_SECONDS = 5  # a browser stops its recorder a little late

_UNREADABLE = _(
    "That file is damaged, or is not a recording that Wayside can read. "
    "Voice memos work, as do M4A, MP3, WAV, Ogg and WebM files."
)
_REASONS = {
    TOO_LONG: _("That recording is too long: a passage can last five minutes."),
    HEAVY: _("That recording takes more time or memory to read than this server allows."),
}


def encode(path: Path) -> Encoded:
    most = limits.MOST_SECONDS + _GRACE_SECONDS
    try:
        return sealed.run(ALLOWANCE, "games.attachments.mp3.encode", path, most)
    except Refused as refusal:
        raise IllegalMove(_REASONS.get(refusal.reason, _UNREADABLE)) from None
