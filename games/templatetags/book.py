"""The book's ornaments, and what a chat app shows for a link."""

from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from games.attachments import shown
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import say
from rules.core import Game
from rules.dice import SUCCESS, Pool
from rules.events import ALOUD
from rules.messages import AND, _, joined

__all__ = ["pips", "register", "unfurl_invite", "unfurl_sample", "unfurl_story"]

register = template.Library()

_CORNERS, _OTHER_CORNERS = "M3.5 3.5h0M8.5 8.5h0", "M8.5 3.5h0M3.5 8.5h0"
_MIDDLE, _SIDES = "M6 6h0", "M3.5 6h0M8.5 6h0"
_PIPS = (
    _MIDDLE,
    _CORNERS,
    _CORNERS + _MIDDLE,
    _CORNERS + _OTHER_CORNERS,
    _CORNERS + _OTHER_CORNERS + _MIDDLE,
    _CORNERS + _OTHER_CORNERS + _SIDES,
)


def _die(face: int, special: bool) -> str:
    """Sized and drawn by its own attributes, since an e-reader may drop the stylesheet."""
    hit = face >= SUCCESS
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 12 12" width=".85em" height=".85em" '
        'fill="none" stroke="currentColor" stroke-width=".7" stroke-linecap="round" '
        f'opacity="{1 if hit else 0.45}" aria-hidden="true" class="pips{" hit" * hit}">'
        f'<rect x=".5" y=".5" width="11" height="11" rx="{5 if special else 2}"/>'
        f'<path d="{_PIPS[face - 1]}" stroke-width="1.9"/></svg>'
    )


@register.filter
def pips(pool: Pool) -> SafeString:
    return mark_safe("".join(_die(face, h.special) for h in pool.handfuls for face in h.faces))


@register.simple_tag
def told_aloud() -> str:
    """Django's own tag would miss the table's wording."""
    return say(ALOUD)


def _unfurling(
    context: Any, game: Game[Any], title: str, line: str, path: str, own: str = ""
) -> dict[str, str]:
    """`path` is the drawn cover's, and `own` that of the one which the players gave it."""
    request = context["request"]
    origin = settings.PUBLIC_URL or f"{request.scheme}://{request.get_host()}"
    return {
        "title": say(title),
        "line": say(line),
        "url": origin + request.path,
        "picture": origin + (own or path) if own or game.binding else "",
    }


def _told_by(table: Table) -> str:
    if not (names := joined(table.names, last=AND)):
        return table.game.blurb
    return _("A game of {game}, told by {names}.", game=table.game.title, names=names)


@register.inclusion_tag("book/unfurl.html", takes_context=True)
def unfurl_story(context: Any, reader: Reader) -> dict[str, str]:
    """With no words of the story, since a chat app would keep them after a strike."""
    table, cover = reader.table, shown.cover(reader.session)
    own = f"{reader.url}cover.jpg?{cover.token}" if cover else ""  # a new address for a new cover
    return _unfurling(
        context, table.game, table.outside_title, _told_by(table), f"{reader.url}cover.png", own
    )


@register.inclusion_tag("book/unfurl.html", takes_context=True)
def unfurl_invite(context: Any, game: Game[Any]) -> dict[str, str]:
    """The same for every table of that game, so it shows nothing of any."""
    title = _("You are invited to play {game}", game=game.title)
    return _unfurling(context, game, title, game.blurb, reverse("sample-cover", args=[game.slug]))


@register.inclusion_tag("book/unfurl.html", takes_context=True)
def unfurl_sample(context: Any, game: Game[Any]) -> dict[str, str]:
    title = _("A sample story of {game}", game=game.title)
    return _unfurling(context, game, title, game.blurb, reverse("sample-cover", args=[game.slug]))
