"""Files on their way in or out. They hold players' voices, so a kill must not leave them for good."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

from django.conf import settings

__all__: list[str] = []


@contextmanager
def path() -> Iterator[Path]:
    """Where a file may be written, and is erased after the `with` block."""
    folder = mkdtemp(dir=settings.FILE_UPLOAD_TEMP_DIR)
    try:
        yield Path(folder, "file")
    finally:
        rmtree(folder, ignore_errors=True)


def erase_leftovers(*, spare: timedelta) -> None:
    """One that is younger than `spare` may be in use."""
    for left in Path(settings.FILE_UPLOAD_TEMP_DIR).iterdir():
        with suppress(FileNotFoundError):  # its request has just ended
            if left.stat().st_mtime > time.time() - spare.total_seconds():
                continue
            if left.is_dir():
                rmtree(left)
            else:
                left.unlink()
