from django import template

from games.attachments import limits
from games.library.book import audio
from games.tables.visibility import Reader

__all__: list[str] = []

register = template.Library()


@register.simple_tag
def most_seconds() -> str:
    return str(limits.MOST_SECONDS)


@register.filter
def has_recordings(reader: Reader) -> bool:
    return audio.heard_by(reader).exists()
