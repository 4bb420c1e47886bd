from django import template

from games.attachments import limits

__all__: list[str] = []

register = template.Library()


@register.simple_tag
def most_seconds() -> str:
    return str(limits.MOST_SECONDS)
