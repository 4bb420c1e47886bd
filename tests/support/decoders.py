"""Decoders that misbehave, for a sealed process to run."""

import os
import socket
import time

from games.heavy.in_sealed import Encoded


def _can(open_it):
    try:
        open_it().close()
    except OSError:
        return "no"
    return "a"


def look_around(file):
    a_file, a_socket = _can(lambda: open(__file__)), _can(socket.socket)  # noqa: SIM115
    secret = os.environ.get("DATABASE_URL", "no secret")
    return Encoded(file.read() + f"; {a_file} file; {a_socket} socket; {secret}".encode(), "")


def hoard(file):
    return Encoded(bytes(bytearray(200 * 2**20))[:1], "")


def dawdle(file):
    time.sleep(30)


def crash(file):
    os.abort()
