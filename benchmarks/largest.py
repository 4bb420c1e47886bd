"""How far the largest requests, within the limits and past them, raise the serving process."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.figures import report
from benchmarks.processes import memory, peak_memory
from benchmarks.scratch import empty_wayside
from tests.support.server import Server

MB = 2**20
MOST_MEGABYTES = 200


def _upload(guest: Any, path: str, field: str, content: bytes) -> Any:
    parts = {'"csrfmiddlewaretoken"': guest.client.cookies["csrftoken"].value.encode()}
    parts[f'"{field}"; filename="large"'] = content
    body = b"".join(
        b"--edge\r\nContent-Disposition: form-data; name=%s\r\n\r\n%s\r\n" % (name.encode(), value)
        for name, value in parts.items()
    )
    return guest.client.post(path, body + b"--edge--\r\n", "multipart/form-data; boundary=edge", {})


def main(server: Server) -> None:
    from tests.support.remote import remote_gm  # which needs Django

    gm = remote_gm(server)

    def measure(what: str, ask: Callable[[], Any]) -> None:
        calm = memory(server)
        peak, answer = peak_memory(server, ask)
        rise = (peak - calm) / 10**6
        figures = f"answered {answer.status_code}; {peak / calm:.2f}× calm"
        target = f"at most {MOST_MEGABYTES} MB"
        report(what, figures, f"{rise:.0f} MB more", target, rise <= MOST_MEGABYTES)

    values = b'{"log":[' + b"[]," * 26 * MB + b"[]]}"
    measure("An import of 78 MB of JSON", lambda: _upload(gm, "/import/", "file", values))
    measure("An import of 219 MB", lambda: _upload(gm, "/import/", "file", bytes(219 * MB)))
    measure(
        "A recording of 63 MB", lambda: _upload(gm, gm.url + "move/", "recording", bytes(63 * MB))
    )
    # The longest messages, in letters that Python holds in four bytes, or that fold to eighteen.
    for count in (500, 1800):
        for number in range(count):
            gm.say("🐫" + ("\ufdfa" if number % 5 == 4 else "s") * 7999)
        for path in (
            "",
            "updates/?after=1",
            "story/?talk=on",
            "search/?q=%D8%B5%D9%84%D9%89",
            "export.json",
        ):
            measure(f"{path or 'The table'}, {count:,} messages on", lambda p=path: gm.get(p))
    for path in ("export.html?talk=on", "export.epub?talk=on", "/me/everything.zip"):
        measure(f"{path}, of all that", lambda p=path: gm.get(p))


if __name__ == "__main__":
    with (
        empty_wayside(),
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data")) as up,
    ):
        main(up)
