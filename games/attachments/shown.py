"""What a page needs to know of an attachment.

An entry and a session each hold this in their column `attached`, so that showing costs no query.
"""

from collections.abc import Iterable

import msgspec

from games.attachments.models import COVER, PORTRAIT, Attachment
from games.models import GameSession, LogEntry
from rules.frozen import Frozen

__all__: list[str] = []

# What `LogEntry.heard` says of a spoken passage's words, until their teller has seen to them.
AWAITED, BY_MACHINE = "awaited", "machine"
EXTENSIONS = {"audio/mpeg": "mp3", "image/jpeg": "jpg"}


class Attached(Frozen, omit_defaults=True):
    """Each field is a column of the attachment."""

    token: str
    kind: str
    seat: int
    media_type: str
    milliseconds: int = 0
    width: int = 0
    height: int = 0
    description: str = ""
    public: bool = False

    @classmethod
    def of(cls, attachment: Attachment) -> "Attached":
        return msgspec.convert(attachment, cls, from_attributes=True)

    @property
    def extension(self) -> str:
        return EXTENSIONS[self.media_type]

    @property
    def path(self) -> str:
        """From a reader's address."""
        return f"attachment/{self.token}.{self.extension}"

    @property
    def clock(self) -> str:
        minutes, seconds = divmod(max(round(self.milliseconds / 1000), 1), 60)
        return f"{minutes}:{seconds:02}"


_decode = msgspec.json.Decoder(tuple[Attached, ...]).decode


def column(attachments: Iterable[Attachment]) -> str:
    shown = [Attached.of(attachment) for attachment in attachments if not attachment.hidden]
    return msgspec.json.encode(shown).decode() if shown else ""


def on(holder: LogEntry | GameSession, kind: str, seat: int | None = None) -> Attached | None:
    attached = _decode(holder.attached) if holder.attached else ()
    return next((one for one in attached if one.kind == kind and seat in (None, one.seat)), None)


def portrait(session: GameSession, seat: int) -> Attached | None:
    return on(session, PORTRAIT, seat)


def cover(session: GameSession) -> Attached | None:
    return on(session, COVER)
