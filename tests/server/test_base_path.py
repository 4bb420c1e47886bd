"""Under a path, no page leads out of it. tests/deployment plays a game that way through nginx."""

import re
from urllib.parse import urlsplit

import pytest

from tests.support.guests import filled, soup
from tests.support.remote import remote
from tests.support.server import Server

pytestmark = pytest.mark.slow

ADDRESSES = re.compile(
    r"""(?:href|src|action|hx-get|data-[\w-]+|value|content)="(/[^"]*|http://127[^"]*)\""""
)
FILES = re.compile(r"\.(epub|png|jpg|xlsx|csv|wayside|zip|json|woff2)$")


def test_every_address_on_every_page_stays_under_it(tmp_path):
    server = Server(tmp_path / "data")
    server.command += ["--public-url", f"{server.url}/wayside/"]
    with server:
        me = remote(server)
        assert me.get("/wayside")["Location"] == "/wayside/"
        assert me.get("/healthz").status_code == 200

        def start(path, hook):
            form = me.page(path).select_one(f"form[{hook}]")
            return me.sit(me.send(form)).url

        waiting = ["/wayside/", start("/wayside/new/gathering/", "data-gathering")]
        waiting += [start("/wayside/", "data-solo")]
        waiting += [start("/wayside/new/wanderers/", "data-create")]
        me.host("share")
        me.post("host/", {"tool": "abandon"})
        seen, shapes = set(), set()
        while waiting:
            path = waiting.pop()
            shape = re.sub(r"packs/[\w-]+|\?.*|entry/\d+", "", path)
            if shape in shapes or FILES.search(shape):
                continue
            shapes.add(shape)
            response = me.get(path)
            assert response.status_code in (200, 204, 302, 405), path
            found = [*ADDRESSES.findall(response.content.decode()), response.get("Location", "")]
            for address in filter(None, found):
                url = urlsplit(address.replace("&amp;", "&"))
                assert url.path.startswith("/wayside/"), f"{address} in {path}"
                seen.add(url.path)
                if "/ws/" not in url.path:
                    waiting.append(url._replace(scheme="", netloc="", fragment="").geturl())
        assert {path.split("/")[2] for path in seen} >= {"ws", "watch", "gather", "static", "g"}
        assert "Disallow: /wayside/join/" in me.text("/robots.txt")
        # A proxy may also take the path off.
        assert filled(soup(me.get("/new/wanderers/")).select_one("form[data-create]"))
