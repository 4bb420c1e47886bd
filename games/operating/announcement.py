"""What the terminal says once the server is listening."""

import io
import sys

import segno
from django.conf import settings


def local_url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def command() -> str:
    """As this operator would type it: `make run` puts no `wayside` on the PATH."""
    program = sys.orig_argv[:2]
    return " ".join(program) if program[-1].endswith("manage.py") else "wayside"


def _code(url: str) -> str:
    drawing = io.StringIO()
    # The compact one is drawn with half blocks, which only Unicode has.
    segno.make_qr(url).terminal(drawing, border=2, compact=sys.stdout.encoding == "utf-8")
    return drawing.getvalue()


def _where(port: int, *, tunnel: bool, played: bool) -> list[str]:
    local = f"{local_url(settings.HOST, port)}/"
    public = f"{settings.PUBLIC_URL}{settings.BASE_PATH}/"
    if tunnel:
        back = (
            f"To get back to your tables, run `{command()} recover` in another terminal. "
            "Then let your friends back in from each table's host page."
        )
        return [
            _code(public),
            f"Wayside is at {public}",
            "Open that yourself too. It changes at every start.",
            "If a browser can't find it, wait a minute, or try on mobile data.",
            *([back] if played else []),
        ]
    if settings.PUBLIC_URL:
        return [f"Wayside is at {public}", f"Point the tunnel or proxy at {local}"]
    if settings.IN_CONTAINER:
        return [
            f"Wayside is on port {port} of this container.",
            "To let friends in, set WAYSIDE_PUBLIC_URL to the address that they will use.",
        ]
    lines = [f"Wayside is at {local}"]
    lines += [f"Friends on your network: http://{a}:{port}/" for a in settings.NETWORK_ADDRESSES]
    if settings.HOST in ("localhost", "127.0.0.1", "::1"):
        lines.append(
            "Only this computer can reach it. To let friends in, add --host 0.0.0.0, "
            "or --tunnel if they are far away."
        )
    return lines


def text(port: int, *, tunnel: bool, played: bool) -> str:
    data = f"Data is in {settings.DATA_DIR}. Stop with Ctrl-C."
    return "\n".join([*_where(port, tunnel=tunnel, played=played), data])
