"""What a gathering's table is told about who sees it, and what a class's organiser is asked."""

import re

from django.utils.safestring import SafeString

from games.attachments.shown import Attached
from games.models import GameSession, HeldStrike
from games.render.fragments import piece, render
from games.tables.held_strikes import taken_by
from games.tables.visibility import Reader

__all__: list[str] = []

STRIKES_AT_ONCE = 20  # earlier ones appear as these are answered
# A player's text is escaped, so these can only be a template's own tags.
_BOX = re.compile(
    r'<textarea (?![^>]* (?:readonly|hidden))[^>]*>[^<]*</textarea>|<input (?=[^>]*dir="auto")[^>]*>'
)


def with_notes(html: str, session: GameSession) -> str:
    """In a class every box says who can read it, whichever game or feature drew it."""
    if not session.in_class:
        return html
    note = piece("overseen/note.html")
    return SafeString(_BOX.sub(lambda box: box[0] + note, html))


def regions(reader: Reader, parts: dict[str, str], *, held: bool) -> dict[str, str]:
    """A reader's `parts` as they stand at a gathering's table."""
    session = reader.session
    if reader.seat and session.gathering_id:
        choice = piece("overseen/board_choice.html", off=session.off_board)
        return {name: with_notes(html, session) for name, html in parts.items()} | {"board": choice}
    if reader.oversees and held:
        latest = list(session.held_strikes.order_by("-pk")[:STRIKES_AT_ONCE])
        strikes = [_held(session, strike) for strike in latest[::-1]]
        return parts | {"held": render("overseen/held_strikes.html", strikes=strikes)}
    return parts


def _held(session: GameSession, strike: HeldStrike) -> dict[str, object]:
    taken = taken_by(strike)
    entry = session.log.filter(sequence=strike.sequence)
    return {
        "id": strike.pk,
        "author": entry.values_list("author", flat=True).first(),
        # Not the cards that only quoted them, nor the same words twice.
        "texts": list(dict.fromkeys(t for one, t in taken.before.items() if not taken.after[one])),
        "attached": map(Attached.of, session.attachments.filter(token__in=taken.attachments)),
    }
