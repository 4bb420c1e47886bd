"""Large requests and answers pass through files, and never pile up in the serving process."""

import re
import socket
import time
from pathlib import Path

import pytest

from tests.support.remote import remote_gm
from tests.support.server import Server

pytestmark = pytest.mark.slow

MB = 2**20
LARGE_DOWNLOAD = """
from config.settings import *
MIDDLEWARE += ["large.answer"]

def answer(get_response):
    from django.http import StreamingHttpResponse
    large = lambda: StreamingHttpResponse((bytes(2**18) for _ in range(1200)), "audio/mpeg")
    return lambda request: large() if request.path == "/large" else get_response(request)
"""


def peak(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024


def test_neither_a_large_import_nor_a_slow_reader_fills_its_memory(tmp_path):
    (tmp_path / "large.py").write_text(LARGE_DOWNLOAD)
    with Server(
        tmp_path / "data", PYTHONPATH=str(tmp_path), DJANGO_SETTINGS_MODULE="large"
    ) as server:
        gm = remote_gm(server)
        calm, token = peak(server), gm.client.cookies["csrftoken"].value
        body = (
            (
                f'--b\r\nContent-Disposition: form-data; name="csrfmiddlewaretoken"\r\n\r\n{token}\r\n'
                '--b\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
            ).encode()
            + b"[" * 210 * MB
            + b"\r\n--b--\r\n"
        )
        answer = gm.client.post("/import/", body, "multipart/form-data; boundary=b", {})
        assert (answer.status_code, b"too large" in answer.content) == (422, True)

        with socket.create_connection((server.host, server.port)) as reader:
            reader.sendall(b"GET /large HTTP/1.0\r\nHost: localhost\r\n\r\n")
            time.sleep(3)
            gm.move("narrate")
            assert sum(map(len, iter(lambda: reader.recv(MB), b""))) > 300 * MB
        with socket.create_connection((server.host, server.port)) as gives_up:
            gives_up.sendall(b"GET /large HTTP/1.0\r\nHost: localhost\r\n\r\n")
            gives_up.recv(MB)
        gm.move("narrate")
        assert peak(server) - calm < 50 * MB
    assert " ERROR " not in server.log
