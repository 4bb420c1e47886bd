"""Which attachments a reader may fetch, and which are a seat's own."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.attachments.models import Attachment
from games.models import Seat, Sitting
from games.tables.visibility import Reader

__all__: list[str] = []


def visible(reader: Reader) -> QuerySet[Attachment]:
    """Those of the entries that `visibility.py` shows them."""
    its_entry = reader.entries().filter(sequence=OuterRef("sequence"))
    seen = Attachment.objects.filter(
        Q(sequence=None) | Exists(its_entry), session_id=reader.session.id, hidden=False
    )
    return seen if reader.hears_talk else seen.filter(public=True)


def given_from(seat: Seat) -> QuerySet[Attachment]:
    """By its holder, who may have had another browser then, or have come back after an import."""
    sat = Sitting.objects.filter(session_id=seat.session_id, seat=seat.number)
    others = sat.exclude(player_id=seat.player_id or 0).values("player")
    there = Attachment.objects.filter(session_id=seat.session_id, seat=seat.number)
    return there.exclude(player__in=others)
