"""A pack's own wording of Wayside's phrases, and its rows in a spreadsheet."""

from collections.abc import Iterable, Mapping

from games.packs.headers import PARTS, Record, composed, key
from rules import wording
from rules.messages import Wording, _
from rules.refusals import IllegalMove
from rules.registry import GAMES

__all__: list[str] = []

KIND = "wording"  # of a row whose Text is a phrase in English, and whose Detail replaces it


def read(game: str, typed: Mapping[str, str]) -> Wording:
    """By each phrase's English, with the checks that a table's wording passes."""
    texts = {english: composed(text) for english, text in typed.items()}
    return tuple(wording.read(GAMES[game].phrases, texts).items())


def from_records(game: str, records: Iterable[Record]) -> Wording:
    phrases = GAMES[game].phrases
    known = {key(name): name for name in map(wording.key, (*phrases.ritual, *phrases.others))}
    typed: dict[str, str] = {}
    for place, cells in records:
        try:
            english, text = _row(game, cells, known)
            if text and typed.setdefault(english, text) != text:
                raise IllegalMove(_("“{phrase}” is already worded above.", phrase=english))
        except IllegalMove as error:
            raise place.refusal(error.args[0]) from None
    return read(game, typed)


def _row(game: str, cells: Mapping[str, str], known: Mapping[str, str]) -> tuple[str, str]:
    if spare := next((header for header in ("Set", *PARTS[2:]) if header in cells), None):
        raise IllegalMove(
            _("A card of the kind “{kind}” has no “{header}”.", kind=KIND, header=spare)
        )
    phrase = cells.get("Text", "")
    if (english := known.get(key(phrase))) is None:
        raise IllegalMove(
            _(
                "“{phrase}” is not a phrase of this game. Put one in English under “Text”, "
                "such as “{example}”, and your own words under “Detail”.",
                phrase=phrase[:40],
                example=next(iter(known.values()), ""),
            )
        )
    return english, dict(read(game, {english: cells.get("Detail", "")})).get(english, "")
