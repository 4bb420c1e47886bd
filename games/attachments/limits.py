"""Whether a table takes an attachment: its switches, and the room that is left."""

from django.conf import settings
from django.db.models import Sum

from games.attachments.models import RECORDING, Attachment
from games.models import GameSession
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

MB = 2**20
MOST_SECONDS = 300
MOST_UPLOAD_BYTES = 64 * MB  # five minutes of stereo WAV, at 48 kHz
TOO_LARGE = _(
    "That file is too large: a recording or a picture can have {most} MB.",
    most=MOST_UPLOAD_BYTES // MB,
)


def on_this_server(kind: str) -> bool:
    return bool(settings.RECORDINGS if kind == RECORDING else settings.PICTURES)


def allowed(session: GameSession, kind: str) -> bool:
    """Whether new ones are. Those that the table already has stay."""
    return on_this_server(kind) and (session.recordings if kind == RECORDING else session.pictures)


def must_be_allowed(session: GameSession, kind: str) -> None:
    if not allowed(session, kind):
        raise IllegalMove(
            _("Recordings are turned off here. Type the passage, or mark it as told aloud.")
            if kind == RECORDING
            else _("Pictures are turned off here.")
        )


def must_have_room(session_id: str, size: int) -> None:
    stored = Attachment.objects.filter(session_id=session_id).aggregate(all=Sum("size"))["all"]
    if (stored or 0) + size > settings.TABLE_BYTES:
        raise IllegalMove(
            _(
                "A table holds {most} MB of recordings and pictures, and this one is full. "
                "Remove some to make room.",
                most=settings.TABLE_BYTES // MB,
            )
        )
