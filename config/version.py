"""Wayside's version. Its last number counts commits, so every release is newer than the one before.

The build runs this file alone, with none of Wayside installed.
"""

import subprocess
from contextlib import suppress
from pathlib import Path

__all__: list[str] = []

SERIES = "1.1"
CHECKOUT = Path(__file__).resolve().parents[1]


def from_git() -> str:
    """A copy without its history, such as Docker's, counts no commits."""
    commits = "0"
    with suppress(OSError, subprocess.CalledProcessError):
        count = ["git", "--git-dir", str(CHECKOUT / ".git"), "rev-list", "--count", "HEAD"]
        commits = subprocess.run(count, capture_output=True, text=True, check=True).stdout.strip()
    return f"{SERIES}.{commits}"
