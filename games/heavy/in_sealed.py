"""What a sealed process does: see sealed.py. It has no Django, and so no settings or database."""

import os
import sys
from contextlib import suppress
from importlib import import_module

import msgspec

__all__: list[str] = []

DAMAGED, HEAVY, TOO_LONG = "damaged", "heavy", "too long"


class Encoded(msgspec.Struct, frozen=True):
    content: bytes
    media_type: str
    milliseconds: int = 0
    width: int = 0
    height: int = 0


class Refused(Exception):
    """The reason is a short code, which the server puts into words."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def _seal(seconds: int, megabytes: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(5)  # after the server, and before the drawing of books
    limits = {
        resource.RLIMIT_NOFILE: 0,  # a socket is a file too
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: seconds + 1,  # in case the server is no longer there to stop it
    }
    if sys.platform == "linux":
        limits[resource.RLIMIT_DATA] = megabytes * 2**20
    for which, most in limits.items():
        with suppress(ValueError):  # the operator's own limit is lower
            resource.setrlimit(which, (most, most))


def main() -> None:
    module, name, args, seconds, megabytes = msgspec.json.decode(sys.argv[1])
    function = getattr(import_module(module), name)
    _seal(seconds, megabytes)
    answer: Encoded | str
    try:
        answer = function(sys.stdin.buffer, *args)
    except Refused as refusal:
        answer = refusal.reason
    except MemoryError:
        answer = HEAVY
    except Exception:  # decoders raise anything, on a file that is bad enough
        answer = DAMAGED
    sys.stdout.buffer.write(msgspec.msgpack.encode(answer))
