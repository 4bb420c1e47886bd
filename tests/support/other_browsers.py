"""Debian's Firefox and WebKit, each driven through its own dialect of WebDriver."""

import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.server import free_port, listening, wait_for

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
ENTER = "\ue007"
# Each command's name in Firefox's Marionette, and its path in the standard protocol.
COMMANDS = {
    "go": ("WebDriver:Navigate", "url"),
    "reload": ("WebDriver:Refresh", "refresh"),
    "run": ("WebDriver:ExecuteScript", "execute/sync"),
    "keys": ("WebDriver:ElementSendKeys", "element/{id}/value"),
    "act": ("WebDriver:PerformActions", "actions"),
}
# The middle of a control, once a press there would reach it. A font that arrives moves it.
AIM = """const control = document.querySelector(arguments[0]);
if (!control) return false;
control.scrollIntoView({ block: "nearest" });
const box = control.getBoundingClientRect();
const at = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
const drawn = document.readyState === "complete" && document.fonts.status === "loaded";
return drawn && control.contains(document.elementFromPoint(...at)) && at;"""


class Browser:
    def __init__(self, command):
        self._command = command

    def go(self, url):
        self._command("go", url=url)

    def reload(self):
        self._command("reload")

    def run(self, script, *args):
        return self._command("run", script=script, args=args)

    def until(self, script, *args):
        return wait_for(lambda: self.run(script, *args), f"{script} {args}", 60)

    def find(self, css):
        return self.until("return document.querySelector(arguments[0])", css)

    def read(self, css, name):
        return self.run("return document.querySelector(arguments[0])?.[arguments[1]]", css, name)

    def type(self, css, text):
        self._command("keys", id=self.find(css)[ELEMENT], text=text)

    def press(self, css, times=1):
        x, y = self.until(AIM, css)
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        actions = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}, *click * times]
        self._command("act", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])


@contextmanager
def _running(folder, port, *command):
    home = {"HOME": str(folder), "TMPDIR": str(folder), "PATH": os.environ["PATH"]}
    with (folder / "browser.log").open("w") as log:
        process = subprocess.Popen(
            command, env=home, stdout=log, stderr=log, start_new_session=True
        )
    try:
        wait_for(lambda: listening(port), command[0], 120)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder, more=()):
    port = free_port()
    # With no names resolved, it calls nobody but the test's own server.
    prefs = {"marionette.port": port, "network.dns.disabled": True, "network.proxy.type": 0}
    prefs.update(more)
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(on)});" for name, on in prefs.items())
    (folder / "user.js").write_text("\n".join(lines))
    with ExitStack() as stack:
        program = ("firefox-esr", "--headless", "--marionette", "--profile", folder)
        stack.enter_context(_running(folder, port, *program))
        line = stack.enter_context(socket.create_connection(("127.0.0.1", port), 120))
        answers = stack.enter_context(line.makefile("rb"))

        def receive():
            length = b""
            while (digit := answers.read(1)).isdigit():
                length += digit
            return json.loads(answers.read(int(length)))

        def send(name, values):
            message = json.dumps([0, 0, name, values]).encode()
            line.sendall(b"%d:%s" % (len(message), message))
            _kind, _number, error, result = receive()
            assert not error, error
            return result.get("value")

        receive()
        send("WebDriver:NewSession", {})
        yield Browser(lambda name, **values: send(COMMANDS[name][0], values))


@contextmanager
def webkit(folder):
    port = free_port()

    def post(path, values):
        request = Request(f"http://127.0.0.1:{port}/{path}", json.dumps(values).encode())
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                return json.load(answer)["value"]
        except HTTPError as error:
            with error:
                raise AssertionError(error.read()) from None

    with _running(folder, port, "xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"):
        session = post("session", {"capabilities": {}})["sessionId"]
        yield Browser(
            lambda name, **values: post(
                f"session/{session}/{COMMANDS[name][1].format(**values)}", values
            )
        )
