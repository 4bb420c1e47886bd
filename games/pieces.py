"""Rendering a fragment, and keeping it by the frozen values that it shows."""

import re
from functools import lru_cache
from typing import Any

from django.template.loader import get_template
from django.utils.safestring import mark_safe

_INDENT = re.compile(r">\s*\n\s*<")


def render(template: str, **context: Any) -> str:
    # Players' text is escaped, so white space between tags is always the template's own.
    return mark_safe(_INDENT.sub("> <", get_template(template).render(context)).strip())


piece = lru_cache(maxsize=16384)(render)
