"""Downloads that can be too large to hold. A child process writes a file, which is streamed."""

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from games.heavy import children
from games.support import temporary

__all__: list[str] = []

_CHUNK = 2**18
ALLOWANCE = children.Allowance(seconds=600, megabytes=1500)

Opener = Callable[[Path, str], Any]


class _Streamed(StreamingHttpResponse):
    @cached_property
    def content(self) -> bytes:  # type: ignore[override]
        """For a caller in this process, which reads it whole as it does any other download."""
        return b"".join(self)


def _chunks(write: Callable[..., None], args: tuple[Any, ...], opener: Opener) -> Iterator[bytes]:
    """The first chunk is empty, and comes once the file is whole."""
    with temporary.path() as path:
        children.run(ALLOWANCE, write, path, *args)
        yield b""
        with opener(path, "rb") as file:
            while chunk := file.read(_CHUNK):
                yield chunk


def saved_as(name: str) -> dict[str, str]:
    """The header that makes a response a download."""
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def streamed(
    write: Callable[..., None],
    *args: Any,
    kind: str,
    headers: dict[str, str],
    opener: Opener = open,
) -> Any:
    """What `write(path, *args)` puts in that file. It is pickled, as are its arguments."""
    chunks = _chunks(write, args, opener)
    next(chunks)  # so that a failure is answered as one, and not by a file cut short
    return _Streamed(chunks, kind, headers=headers)
