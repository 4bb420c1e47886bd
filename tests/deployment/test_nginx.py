"""Games through deploy/nginx.conf, with TLS, at the root of a host and under a path."""

import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support.chromium import FLAGS, Player, find_chromium, play
from tests.support.server import ROOT, Server, free_port, listening, wait_for

pytestmark = pytest.mark.deployment


@contextmanager
def nginx(folder, port, path, server):
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    request = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=play.localhost"]
    subprocess.run(["openssl", *request, *files], check=True, capture_output=True)
    site = (ROOT / "deploy/nginx.conf").read_text()
    for written, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/play.example.org": str(folder),
        ":8000": f":{server.port}",
        "location / {": f"location {path}/ {{",
    }.items():
        site = site.replace(written, ours)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; error_log stderr; events {{}} http {{ {site} }}"
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    process = subprocess.Popen([program, "-c", folder / "nginx.conf"])
    try:
        wait_for(lambda: listening(port), "nginx")
        yield
    finally:
        process.terminate()
        process.wait()


@pytest.fixture
def browser():
    with sync_playwright() as playwright:
        # A service worker needs more than a context's ignore_https_errors.
        flags = [*FLAGS, "--ignore-certificate-errors"]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


INSTALLED = """async () => {
    const manifest = await (await fetch(document.querySelector("link[rel=manifest]").href)).json();
    const push = await import(new URL("alerts/push.js", document.querySelector("[src$='/page.js']").src));
    const { scope } = await push.worker();
    const asked = [manifest.start_url, manifest.icons[0].src, `${scope}push/`, "/robots.txt"];
    const answers = await Promise.all(asked.map((address) => fetch(address)));
    return [manifest.scope, new URL(scope).pathname, answers.map((answer) => answer.status)];
}"""


@pytest.mark.parametrize("path", ["", "/games/Wayside"])
def test_a_game_through_nginx_with_tls(browser, tmp_path, path):
    port = free_port()
    public = f"https://play.localhost:{port}{path}"
    with (
        Server(tmp_path / "data", "--public-url", f"{public}/") as server,
        nginx(tmp_path, port, path, server),
    ):
        host, guide = (Player(browser.new_context(), name, public) for name in "AB")
        asked = []
        for player in (host, guide):
            player.context.on("response", lambda r: asked.append((urlsplit(r.url).path, r.status)))
        link = host.create("desert-journey", "journeyer").invite("guide")
        assert link.startswith(f"{public}/join/")
        assert play([host, guide.join(link)])
        assert any("data-ending" in frame for frame in guide.frames)
        assert [one for one in asked if one[1] >= 400 or not one[0].startswith(f"{path}/")] == []
        assert guide.page.evaluate(INSTALLED) == [f"{path}/", f"{path}/", [200] * 4]
        assert {(c["name"], c["secure"], c["path"]) for c in guide.context.cookies()} == {
            ("wayside", True, f"{path}/"),
            ("csrftoken", True, f"{path}/"),
        }
        assert host.errors + guide.errors == []
