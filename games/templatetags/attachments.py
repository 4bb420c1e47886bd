"""Recordings and pictures, on the host's pages."""

from django import template

from games.actions import spoken
from games.attachments import limits
from games.attachments.models import Attachment
from games.library.book import audio
from games.tables.visibility import Reader

__all__: list[str] = []

register = template.Library()
register.simple_tag(limits.on_this_server)


@register.simple_tag
def own_recording(reader: Reader) -> Attachment | None:
    """Any of them, since all are public or none is."""
    return spoken.own(reader.table, reader.seat).first() if reader.seat else None


@register.filter
def hears_recordings(reader: Reader) -> bool:
    return audio.heard_by(reader).exists()
