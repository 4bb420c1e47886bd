from datetime import datetime

import segno
from django import template
from django.utils import dateformat
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.actions import host_tools
from games.models import new_token
from games.render import fragments, overseen, placeholders, sentences
from games.render.filters import bar, brief, dice, extra
from games.render.sentences import isolated
from games.support.old_files import cut_to
from games.text.language import say
from rules.messages import _, joined
from rules.offers import Field, my_move
from rules.words import after_opening

register = template.Library()
register.filter("say", sentences.to_html)
register.filter("say_plain", sentences.to_plain)  # for attributes, titles and options
register.filter("isolated", isolated)
register.filter("holder", host_tools.holder)
register.filter("joined", joined)
register.filter("with_notes", overseen.with_notes)
register.filter("my_move", my_move)
register.filter("template", fragments.game_template)
# For a game's own templates. Wayside's use these from Jinja.
register.filter("bar", bar)
register.filter("brief", brief)
register.filter("dice", dice)
register.filter("extra", extra)
register.filter("cut_to", cut_to)

for name, placeholder in placeholders.IN_TEMPLATES.items():
    register.simple_tag(lambda html=placeholder: html, name=name)


@register.filter
def prose(text: str, opening: str = "") -> str:
    """Kept, since a story is read many times, and text that is dense with emphasis is slow to read."""
    return fragments.piece("story/prose.jinja", text=say(text), opening=say(opening))


@register.simple_tag
def piece(template: str, **context: object) -> str:
    """An include that is rendered once for its values."""
    return fragments.piece(template, **context)


@register.simple_tag
def fragment(template: str, **context: object) -> str:
    """An include of a `.jinja` template."""
    return fragments.render(template, **context)


@register.simple_tag
def one_time_key() -> SafeString:
    return format_html('<input type="hidden" name="key" value="{}">', new_token())


@register.filter
def moment(at: datetime) -> SafeString:
    """A script puts this into the reader's time zone."""
    when = _("{time} UTC", time=dateformat.format(at, "d M Y, H:i"))
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), say(when))


@register.filter
def lit(tokens: tuple[bool, ...]) -> int:
    return sum(tokens)


@register.filter
def unopened(text: str, field: Field) -> str:
    return after_opening(say(field.opening), text) if field.opening else text


@register.filter
def qr(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None, border=3)
    label = escape(say(_("QR code of the link")))
    return mark_safe(svg.replace("<svg ", f'<svg role="img" aria-label="{label}" ', 1))
