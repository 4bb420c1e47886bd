"""Jinja, for what nearly every move draws. Those templates are small, so starting one must be cheap."""

from collections.abc import MutableMapping
from typing import Any

import jinja2
from django.conf import settings
from django.urls import reverse

from games.core import prose
from games.core.language import catalogue
from games.render import filters, sentences
from rules.messages import joined
from rules.offers import my_move


class _Environment(jinja2.Environment):
    # `a.b` is only ever an attribute here, so it needs no function of Python's in between.
    getattr = staticmethod(getattr)  # type: ignore[assignment]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Each render copies them, which is slow from a ChainMap. None is added after start-up.
        return {**self.globals, **(d or {})}


environment: Any = _Environment(
    loader=jinja2.FileSystemLoader(settings.TEMPLATES[0]["DIRS"]),  # type: ignore[arg-type]
    autoescape=True,
    auto_reload=settings.DEBUG,
    cache_size=-1,
    undefined=jinja2.StrictUndefined,
    extensions=["jinja2.ext.i18n"],
)
environment.install_gettext_callables(
    gettext=lambda message: catalogue().gettext(message),
    ngettext=lambda one, many, count: catalogue().ngettext(one, many, count),
    pgettext=lambda context, message: catalogue().pgettext(context, message),
    newstyle=True,
)
environment.globals |= {"_": environment.globals["gettext"], "url": reverse}
environment.filters |= {
    "bar": filters.bar,
    "born": filters.born,
    "brief": filters.brief,
    "dice": filters.dice,
    "extra": filters.extra,
    "framed": filters.framed,
    "joined": joined,
    "my_move": my_move,
    "prose": prose.to_html,
    "say": sentences.to_html,
    "say_plain": sentences.to_plain,
    "sources": filters.sources,
}
