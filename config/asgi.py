import ipaddress
import os
import time
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.http.cookie import parse_cookie

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
from config.handler import PooledHandler  # noqa: E402
from games.queue import worker  # noqa: E402
from games.support import outages  # noqa: E402
from games.support.base_path import below  # noqa: E402
from games.urls import socket_urlpatterns  # noqa: E402
from games.web.cookies import COOKIE  # noqa: E402

_REDIRECTED = b"https=1"
_router = ProtocolTypeRouter({"http": PooledHandler(), "websocket": URLRouter(socket_urlpatterns)})


def through_proxy(scope: dict[str, Any]) -> dict[str, Any]:
    """With a public URL, believe what a proxy on this machine or its private network says."""
    headers = dict(scope["headers"])
    scope = dict(scope)
    # Only the last address was written by our proxy; a client can forge the earlier ones.
    forwarded = headers.get(b"x-forwarded-for", b"").rpartition(b",")[2].strip()
    if forwarded and scope.get("client") and ipaddress.ip_address(scope["client"][0]).is_private:
        scope["client"] = (forwarded.decode("latin-1"), 0)
    if settings.HTTPS and scope["type"] == "http":
        # A proxy behind a tunnel says "http" of every request, so its word earns one redirect at
        # most. Our cookie is sent only over https, and the redirect marks the address.
        query = scope.get("query_string", b"")
        jar = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
        secure = COOKIE in jar or _REDIRECTED in query.split(b"&")
        if secure or headers.get(b"x-forwarded-proto") != b"http":
            scope["scheme"] = "https"
        else:
            scope["query_string"] = b"&".join(filter(None, [query, _REDIRECTED]))
    return scope


async def _lifespan(receive: Any, send: Any) -> None:
    await receive()
    worker.start_once()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    worker.stop()
    await send({"type": "lifespan.shutdown.complete"})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        await _lifespan(receive, send)
        return
    # Not every server has a lifespan: Daphne has none. A test's request names no server.
    if "server" in scope:
        worker.start_once()
    scope = {**scope, outages.ARRIVED: time.monotonic()}
    # A proxy may pass the base path on or take it off, and a health check knows nothing of it.
    if not f"{scope['path']}/".startswith(f"{settings.BASE_PATH}/"):
        scope["path"] = settings.BASE_PATH + scope["path"]
    if scope["type"] == "websocket":
        scope["path"] = below(scope["path"])
    if below(scope["path"]) == "/healthz":  # a load balancer asks by whatever address it knows
        scope["headers"] = [(b"host", b"localhost")]
    await _router(through_proxy(scope) if settings.PUBLIC_URL else scope, receive, send)
