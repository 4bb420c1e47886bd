"""The part of the data folder's disk that is kept for running games."""

import shutil

from django.conf import settings

__all__: list[str] = []


def free() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def reserve() -> int:
    return int(min(settings.RESERVE_BYTES, shutil.disk_usage(settings.DATA_DIR).total // 10))


def spare() -> int:
    """What may still go to anything but a running game. It is negative inside the reserve."""
    return free() - reserve()
