from django import template
from django.conf import settings

from games.oversight import reports

__all__: list[str] = []

register = template.Library()
register.filter("can_be_reported", reports.can_name)


@register.simple_tag
def operator_contact() -> str:
    return str(settings.CONTACT)
