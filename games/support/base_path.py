"""The path that Wayside is served under, such as /wayside. At the root of a host it is empty.

config/urls.py mounts every route below it, so `reverse()` is right in any thread or process.
"""

from django.conf import settings

__all__: list[str] = []


def below(path: str) -> str:
    """A request's path, as it would be at the root of a host."""
    return path.removeprefix(settings.BASE_PATH)


def socket_of(page: str) -> str:
    return f"{settings.BASE_PATH}/ws{below(page)}"
