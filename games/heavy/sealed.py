"""Decoding a stranger's file, in a process that can open no other file and no address.

Each file gets a fresh process, so none can affect the next. Its answer is read as plain data, never
unpickled. Windows has no such limits but that of time, and only Linux has that of memory.
"""

import logging
import os
import subprocess
import sys
import threading
from math import ceil
from pathlib import Path

import msgspec

from games.heavy import children
from games.heavy.in_sealed import DAMAGED, HEAVY, Encoded, Refused

__all__: list[str] = []

log = logging.getLogger("wayside")

MOST_AT_ONCE = 3

_places = threading.Semaphore(MOST_AT_ONCE)
_START = "from games.heavy.in_sealed import main; main()"
# All that Python needs of the environment. The rest may hold passwords.
_PASSED_ON = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME")


def _environment() -> dict[str, str]:
    kept = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    found_in = [Path(__file__).parents[2], *(Path(folder).resolve() for folder in sys.path)]
    return kept | {"PYTHONPATH": os.pathsep.join(map(str, found_in))}


def run(allowance: children.Allowance, function: str, path: Path, *args: object) -> Encoded:
    """Waits for `function(file, *args)`, and raises `Refused` if it gives nothing.

    It is given by its dotted name, so that the server never loads a decoder.
    Its module must import all that it needs at the top, and nothing of Django's.
    """
    work = *function.rsplit(".", 1), args, ceil(allowance.seconds)
    order = msgspec.json.encode((*work, allowance.megabytes)).decode()
    children.release_database()
    try:
        with _places, path.open("rb") as file:
            done = subprocess.run(
                [sys.executable, "-P", "-c", _START, order],
                stdin=file,
                capture_output=True,
                env=_environment(),
                timeout=allowance.seconds,
                check=False,
            )
        answer: Encoded | str = msgspec.msgpack.decode(done.stdout, type=Encoded | str)
    except subprocess.TimeoutExpired:
        answer = HEAVY
    except msgspec.DecodeError:
        why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        log.warning("a decoder ended with status %d: %.200s", done.returncode, why)
        answer = DAMAGED
    if isinstance(answer, str):
        raise Refused(answer)
    return answer
