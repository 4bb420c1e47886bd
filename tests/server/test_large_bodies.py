"""A long answer waits for its reader, and a large body reaches its view whole."""

import socket
import time

import pytest

from tests.support.remote import remote_gm
from tests.support.server import Server

pytestmark = pytest.mark.slow

MB = 2**20
SETTINGS = """
from config.settings import *
MIDDLEWARE += ["large.answer"]

def chunks():
    for made in range(1, 401):
        (DATA_DIR / "made").write_text(str(made))
        yield bytes(2**18)

def answer(get_response):
    from django.http import StreamingHttpResponse
    large = lambda: StreamingHttpResponse(chunks(), "audio/mpeg")
    return lambda request: large() if request.path == "/large" else get_response(request)
"""


def test_a_slow_reader_holds_back_only_their_own_answer(tmp_path):
    (tmp_path / "large.py").write_text(SETTINGS)
    env = {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "large"}
    with Server(tmp_path / "data", **env) as server:
        gm = remote_gm(server)
        with socket.create_connection((server.host, server.port)) as reader:
            reader.sendall(b"GET /large HTTP/1.0\r\nHost: localhost\r\n\r\n")
            time.sleep(2)
            gm.move("narrate")
            assert int((server.data_dir / "made").read_text()) < 100
            assert sum(map(len, iter(lambda: reader.recv(MB), b""))) > 100 * MB
        with socket.create_connection((server.host, server.port)) as gives_up:
            gives_up.sendall(b"GET /large HTTP/1.0\r\nHost: localhost\r\n\r\n")
            gives_up.recv(MB)
        token = gm.client.cookies["csrftoken"].value
        padded = gm.get("export.json").content + b" " * MB
        body = (
            (
                f'--b\r\nContent-Disposition: form-data; name="csrfmiddlewaretoken"\r\n\r\n{token}\r\n'
                '--b\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
            ).encode()
            + padded
            + b"\r\n--b--\r\n"
        )
        gm.sit(gm.client.post("/import/", body, "multipart/form-data; boundary=b", {}))
    assert " ERROR " not in server.log
