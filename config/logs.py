import logging
import re
import traceback
from typing import Any

_SECRET_PATH = re.compile(r"/(join|watch|me|s)/[^\s'\"]+")


class Discreet(logging.Formatter):
    """Keeps secret links, seats and players' words out of the log."""

    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name} {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the full text
        return _SECRET_PATH.sub(r"/\1/…", super().format(record))

    def formatException(self, ei: Any) -> str:
        # An exception's message can quote a row or a form, so only its type and place are kept.
        return "".join(traceback.format_tb(ei[2])) + f"{ei[0].__module__}.{ei[0].__qualname__}"
