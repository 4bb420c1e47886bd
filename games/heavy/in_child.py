"""What a child process does: see children.py. It is imported before Django has been set up."""

import multiprocessing
import os
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import django
from django.conf import settings
from django.db import close_old_connections

from games.support.failures import IN_CHILD
from games.text.language import speaking
from rules.messages import Locale

__all__: list[str] = []


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def give_way(niceness: int) -> None:
    """The server gets the processor first, and this process does not outlive it."""
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(niceness)


def start(database: str) -> None:
    give_way(10)
    chosen: dict[str, Any] = settings.DATABASES["default"]
    chosen["NAME"] = database
    chosen["OPTIONS"].pop("pool", None)  # one connection is enough, and only while it works
    django.setup()


def _limit_memory(megabytes: int) -> None:
    if sys.platform == "linux":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        with suppress(ValueError):  # the operator's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, hard))


def do(megabytes: int, locale: Locale, function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    _limit_memory(megabytes)
    try:
        with speaking(locale):
            return function(*args)
    except Exception as error:
        setattr(error, IN_CHILD, traceback.format_tb(error.__traceback__))
        raise
    finally:
        close_old_connections()
