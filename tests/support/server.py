"""The real server, as a subprocess on loopback."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def listening(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


def environment(data_dir, **more):
    ours = ("WAYSIDE_", "DATABASE_URL", "REDIS_URL", "DJANGO_SETTINGS_MODULE")
    clean = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    off = {"WAYSIDE_RATE_LIMITS": "off", "WAYSIDE_SPEECH_MODEL": "off"}
    return {**clean, "WAYSIDE_DATA_DIR": str(data_dir), **off, **more}


def wayside(data_dir, *args, **env):
    """Run a command to its end."""
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *map(str, args)],
        env=environment(data_dir, **env),
        capture_output=True,
        text=True,
        timeout=60,
    )


class Server:
    def __init__(self, data_dir, *args, command=None, **env):
        self.data_dir, self.port = Path(data_dir), free_port()
        self.host = "127.0.0.2" if "127.0.0.2" in args else "127.0.0.1"
        self.url = f"http://{self.host}:{self.port}"
        self.command = [
            *(command or [sys.executable, ROOT / "manage.py"]),
            "serve",
            "--port",
            str(self.port),
            *args,
        ]
        self.env = environment(data_dir, **env)
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self.log_file = self.data_dir.parent / f"server-{self.port}.log"

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def children(self):
        """The ids of the processes that it has started, on Linux."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [int(pid) for listed in lists for pid in listed.read_text().split()]

    def start(self):
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, stdout=log, stderr=log, cwd=self.data_dir
            )
        try:
            wait_for(self._is_up_or_gone, "the server", seconds=60)
        except BaseException:
            self.kill()
            raise
        assert self.process.poll() is None, self.log
        return self

    def _is_up_or_gone(self):
        return self.process.poll() is not None or listening(self.port, self.host)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
