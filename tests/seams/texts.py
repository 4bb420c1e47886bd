"""What was typed, who may read it and whether it is struck: by the rulings, not by the code."""

import re
from dataclasses import dataclass, field
from itertools import count

ANYONE = "anyone"
TEACHER = "a class's organiser"  # reads everything, and what is struck until they answer
_MARKER = re.compile(r"ж\d+я")  # no Latin, so that any on a page is Wayside's


def markers(text):
    return set(_MARKER.findall(text.lower()))


@dataclass(eq=False)
class Text:
    typed: str
    entry: int
    audience: set[str]  # a reader needs one of these among their keys
    seat: int | None = None
    move: str = ""
    field_name: str = ""
    struck: bool = False
    taken_back: bool = False
    earlier: list["Text"] = field(default_factory=list)  # its taken-back forms

    def strike(self):
        self.struck = True
        for text in self.earlier:
            text.strike()


class Texts:
    def __init__(self):
        self.here, self.elsewhere = [], []  # at this table, and at those before it
        self._numbers = count(1)

    def marker(self):
        return f"ж{next(self._numbers)}я"

    def open_to(self, keys):
        """The texts at this table that such a reader may read."""
        return [text for text in self.here if not text.struck and text.audience & keys]

    def allowed(self, keys):
        if TEACHER in keys:
            return markers(" ".join(text.typed for text in self.here))
        texts = (t for t in self.here + self.elsewhere if not t.struck and t.audience & keys)
        return markers(" ".join(text.typed for text in texts))

    def why_hidden(self, marker):
        copies = [t for t in self.here + self.elsewhere if marker in markers(t.typed)]
        if not copies:
            return "words that no entry holds"
        if copies[-1].struck:
            return "struck words"
        return "taken-back words" if copies[-1].taken_back else f"private words ({copies[-1].move})"

    def leave_table(self):
        self.here, self.elsewhere = [], self.elsewhere + self.here
