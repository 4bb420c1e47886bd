"""Which attachments a reader may fetch: those of the entries that `visibility.py` shows them."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.attachments.models import Attachment
from games.tables.visibility import Reader

__all__: list[str] = []


def visible(reader: Reader) -> QuerySet[Attachment]:
    its_entry = reader.entries().filter(sequence=OuterRef("sequence"))
    seen = Attachment.objects.filter(
        Q(sequence=None) | Exists(its_entry), session_id=reader.session.id, hidden=False
    )
    return seen if reader.hears_talk else seen.filter(public=True)
