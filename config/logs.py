import logging
import re
import traceback
from typing import Any

from games.support.failures import IN_CHILD, last_session

_SECRET_PATH = re.compile(r"/(join|watch|me|s|g|\w+(?=/[0-9a-f]{32}))/[^\s'\"]+")


class Discreet(logging.Formatter):
    """Keeps secret links, seats and players' words out of the log."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name} {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the full text
        return _SECRET_PATH.sub(r"/\1/…", super().format(record))

    def formatException(self, ei: Any) -> str:
        # An exception's message can quote a row or a form, so only its type and place are kept.
        lines = traceback.format_tb(ei[2]) + getattr(ei[1], IN_CHILD, [])
        lines.append(f"{ei[0].__module__}.{ei[0].__qualname__}")
        if session := last_session.get():
            lines.append(f"\nThe last session loaded was {session}.")
        return "".join(lines)
