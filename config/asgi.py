import ipaddress
import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These need the apps loaded.
from config.handler import PooledHandler  # noqa: E402
from games.urls import socket_urlpatterns  # noqa: E402

_router = ProtocolTypeRouter({"http": PooledHandler(), "websocket": URLRouter(socket_urlpatterns)})


def through_proxy(scope: dict[str, Any]) -> dict[str, Any]:
    """With a public URL, believe what a proxy on this machine or its private network says."""
    headers = dict(scope["headers"])
    scope = dict(scope)
    # Only the last address was written by our proxy; a client can forge the earlier ones.
    forwarded = headers.get(b"x-forwarded-for", b"").rpartition(b",")[2].strip()
    if forwarded and scope.get("client") and ipaddress.ip_address(scope["client"][0]).is_private:
        scope["client"] = (forwarded.decode("latin-1"), 0)
    if settings.HTTPS and scope["type"] == "http" and headers.get(b"x-forwarded-proto") != b"http":
        scope["scheme"] = "https"
    return scope


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["path"] == "/healthz":  # a load balancer asks by whatever address it knows
        scope = {**scope, "headers": [(b"host", b"localhost")]}
    await _router(through_proxy(scope) if settings.PUBLIC_URL else scope, receive, send)
