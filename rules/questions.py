"""Telling where a player's text asks something."""

import re

__all__: list[str] = []

# Japanese can ask without a question mark, and a mark inside a link asks nothing.
_MARK = re.compile(r"(?:[?؟](?![A-Za-z0-9])|？|か(?=[。」]|$))")
_AT_THE_END = re.compile(rf"{_MARK.pattern}\W*$")
_BEFORE_IT = re.compile(r"[.!?。！？\n“„«「¿]")


def ends_with_one(text: str) -> bool:
    return bool(_AT_THE_END.search(text))


def last_in(text: str) -> str:
    """Without its mark."""
    ends = [found.start() for found in _MARK.finditer(text)]
    asked = (_BEFORE_IT.split(text[:end])[-1].strip() for end in reversed(ends))
    return next(filter(None, asked), "")
