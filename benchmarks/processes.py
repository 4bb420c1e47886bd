"""What a server and its child processes are using, from Linux's /proc."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tests.support.server import Server

T = TypeVar("T")


def memory(server: Server, which: str = "VmRSS") -> int:
    """Of the serving process alone, in bytes."""
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return 1024 * int(re.findall(rf"{which}:\s+(\d+)", status)[0])


def peak_memory(server: Server, during: Callable[[], T]) -> tuple[int, T]:
    Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")  # forgets the peak so far
    result = during()
    return memory(server, "VmHWM"), result


def processor_seconds(server: Server) -> float:
    ticks = 0
    for pid in (server.process.pid, *server.children):
        after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        ticks += int(after_name[11]) + int(after_name[12])
    return ticks / os.sysconf("SC_CLK_TCK")
