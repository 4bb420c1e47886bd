"""What players write, and the checks that it passes on the way in."""

import re

import regex

from rules import japanese
from rules.frozen import Frozen
from rules.messages import _
from rules.refusals import IllegalMove

__all__ = [
    "LINE", "NAME", "PROSE", "STRUCK", "UNSTORABLE", "Words", "after_opening", "around_the_gap",
    "count", "tidy", "with_gap", "with_opening",
]  # fmt: skip

NAME = 60
LINE = 300
PROSE = 8000
_STRUCK = _("[struck]")
STRUCK = str(_STRUCK)
ALOUD = _("Told aloud")
# Stands for the words of a recorded passage until it has any. They then reach every copy, by its id.
UNWRITTEN = "\N{HORIZONTAL ELLIPSIS}\N{WORD JOINER}"

# Control characters other than tab and newline, and halves of surrogate pairs.
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_VISIBLE = regex.compile(
    r"[^\s\p{M}\p{Cc}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]"
)
_STOPS = ".。 "
_ATTACHED = re.compile(r"['’](?:d|m|s|ve|ll)\b|,")  # follows an opening without a space


class Words(Frozen):
    """A player's text. Every copy keeps the id, so a correction or a strike finds them all."""

    id: str
    text: str

    def __str__(self) -> str:
        return self.text or STRUCK

    @property
    def move(self) -> str:
        """The id of the move that they were written in."""
        return self.id.partition(".")[0]

    @property
    def unwritten(self) -> bool:
        return self.text == UNWRITTEN

    @property
    def shown(self) -> str:
        return ALOUD if self.unwritten else self.text or _STRUCK


def tidy(typed: str, *, label: str, limit: int, one_line: bool) -> str:
    text = " ".join(typed.split()) if one_line else "\n".join(typed.splitlines()).strip()
    if UNSTORABLE.search(text):
        raise IllegalMove(
            _("“{label}” holds a control character or broken Unicode. Remove it.", label=label)
        )
    if len(text) > limit:
        raise IllegalMove(
            _(
                "“{label}” can hold {limit:,} characters, and yours has {length:,}.",
                label=label,
                limit=limit,
                length=len(text),
            )
        )
    return text if _VISIBLE.search(text) else ""


def around_the_gap(opening: str) -> tuple[str, str]:
    """What stands before a player's words, and after. "…" marks their place, or else they follow."""
    before, gap, after = opening.partition("…")
    return (before, after) if gap else (opening + " ", "")


def with_gap(opening: str) -> str:
    return "…".join(around_the_gap(opening))


def after_opening(opening: str, text: str) -> str:
    """The text without its opening or that one's last words, however the player spelled them (D2)."""
    before, after = around_the_gap(opening)
    spelled = (re.sub("[,:、。]", "[,:、。]?", re.escape(word)) for word in before.split())
    words = [re.sub("[’']", "['’‘ʼ`´]?", word) for word in spelled]
    edge = r"(?!\w)" if before.endswith(" ") else ""  # not every script puts spaces between words
    whole, *ends = (r"\s+".join(words[first:]) + edge for first in range(len(words) or 1))
    gap = r"\s|…|\.{2,}|:"
    # Not the start of a longer word, such as "to-do".
    end = rf"(?:(?:{'|'.join(ends)})(?!-)(?:{gap})*)?" if ends else ""
    rest = re.sub(rf"^(?:{whole}|{gap})*{end}", "", text, count=1, flags=re.IGNORECASE)
    closing = after.strip().rstrip(_STOPS)
    bare = rest.rstrip(_STOPS)
    if after == japanese.WISH and bare != after:
        return bare  # a stem alone is hard to read, and `with_opening` never repeats this ending
    if closing and bare.casefold().endswith(closing.casefold()):
        return bare[: -len(closing)].rstrip()
    return bare if closing else rest


def with_opening(opening: str, rest: str) -> str:
    before, after = around_the_gap(opening)
    closed = japanese.wish(rest) if after == japanese.WISH else rest + after
    return (before.rstrip() if _ATTACHED.match(rest) else before) + closed


def has_opening(opening: str, text: str) -> bool:
    """Whether the text has the whole of this opening."""
    (before, after), text = around_the_gap(opening.casefold()), text.casefold()
    start = before.rstrip()
    opens = text.startswith(before) or (
        text.startswith(start) and _ATTACHED.match(text, len(start))
    )
    return bool(opens) and text.rstrip(_STOPS).endswith(after.rstrip(_STOPS))


def count(number: int, one: str, many: str = "") -> str:
    """English only. `rules.messages.counted` can be translated."""
    return f"{number} {one if number == 1 else many or one + 's'}"
