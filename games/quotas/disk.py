"""The part of the data folder's disk that is kept for running games."""

import shutil

from django.conf import settings

__all__: list[str] = []


def free() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free


def reserve() -> int:
    """The default gives way on a small disk, so that Wayside starts there with no setting."""
    tenth = shutil.disk_usage(settings.DATA_DIR).total // 10
    wanted = int(settings.RESERVE_BYTES)
    return wanted if settings.RESERVE_IS_CHOSEN else min(wanted, tenth)


def spare() -> int:
    """What may still go to anything but a running game. It is negative inside the reserve."""
    return free() - reserve()
