from django import template

from games.attachments import limits

__all__: list[str] = []

register = template.Library()


@register.simple_tag
def most_seconds() -> str:
    return str(limits.MOST_SECONDS)


@register.filter
def has_recordings(book: str) -> bool:
    """By its HTML, which costs no query. Players' text is escaped there, so it can't pose as a tag."""
    return "<audio " in book
