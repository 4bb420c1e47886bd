"""What the settings learn from the machine, and what to tell an operator who got it wrong."""

import ipaddress
import os
import re
import secrets
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

__all__ = [
    "daily_backups", "database_url", "host", "host_names", "log_level", "needs",
    "network_addresses", "number", "port", "public_url", "secret_key",
]  # fmt: skip

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*/?", re.ASCII)


def secret_key(data_dir: Path) -> str:
    """Made once and kept. This is also where an unusable data folder is found out."""
    path = data_dir / "secret-key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=data_dir).close()
        with FileLock(data_dir / "secret-key.lock"):
            if not path.exists() or not path.stat().st_size:
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {data_dir} can't be written to ({error.strerror}). "
            "Fix its permissions, or set WAYSIDE_DATA_DIR to a folder that you can write to."
        ) from None


def number(name: str, default: int, most: int) -> int:
    value = os.environ.get(name) or str(default)
    if not value.isdecimal() or int(value) > most:
        raise ImproperlyConfigured(f"{name} must be a whole number up to {most}, not {value!r}.")
    return int(value)


def text(name: str) -> str:
    """As it was written. django-environ would take one that begins with $ for another's name."""
    return os.environ.get(name, "").strip()


def host() -> str:
    return os.environ.get("WAYSIDE_HOST") or "127.0.0.1"


def port() -> int:
    return number("WAYSIDE_PORT", 8000, 65535)


def daily_backups() -> int:
    name = "WAYSIDE_DAILY_BACKUPS"
    return 0 if os.environ.get(name, "").lower() == "off" else number(name, 5, 1000)


def host_names(given: str) -> list[str]:
    """From a list as people write one: with spaces, or with a scheme or port on a name."""
    names = (name.split("://")[-1].split("/")[0] for name in given.replace(",", " ").split())
    return [re.sub(r":\d+$", "", name) for name in names]


def public_url(given: str) -> str:
    """The address as a browser would send it in an Origin header."""
    try:
        url = urlsplit(given.lower())
        default_port = url.port == {"http": 80, "https": 443}[url.scheme]
        if url.hostname and _PLAIN_PATH.fullmatch(url.path) and not (url.query or url.username):
            return f"{url.scheme}://{url.netloc.rpartition(':')[0] if default_port else url.netloc}"
    except (KeyError, ValueError):
        pass
    raise ImproperlyConfigured(
        f"The public URL {given!r} should look like https://play.example.org: "
        "a scheme and a host, and perhaps a port and a path of letters, digits and dashes."
    )


def base_path(given: str) -> str:
    return urlsplit(given).path.rstrip("/")


def database_url(given: str) -> str:
    with suppress(ValueError):
        url = urlsplit(given)
        if (
            url.scheme in ("postgres", "postgresql", "sqlite")
            and url.port != 0
            and not url.fragment
        ):
            return given
    raise ImproperlyConfigured(
        "DATABASE_URL should look like postgres://user:password@host/name. "
        "In the password, write / as %2F, # as %23, ? as %3F and @ as %40."
    )


def log_level() -> str:
    level = os.environ.get("WAYSIDE_LOG_LEVEL", "").upper() or "INFO"
    if level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
        raise ImproperlyConfigured("WAYSIDE_LOG_LEVEL must be debug, info, warning or error.")
    return level


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest on a home network first."""
    found = (
        ipaddress.IPv4Address(ip.ip)
        for card in ifaddr.get_adapters()
        for ip in card.ips
        if ip.is_IPv4
    )
    usable = (str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local)
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")))


def speech_model() -> str:
    """Empty if recordings are to get no words."""
    chosen = os.environ.get("WAYSIDE_SPEECH_MODEL", "").strip()
    if chosen.lower() == "off":
        return ""
    # A chosen model that can't run is reported as the server starts, and stops nothing.
    return chosen or ("openai/whisper-small" if find_spec("faster_whisper") else "")


def needs(module: str, setting: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f"{setting} needs the community extra. In the checkout, run: "
            "pipx install --force '.[community]', or the same with the pip that installed Wayside."
        )
