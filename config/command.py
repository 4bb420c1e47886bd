"""The `wayside` command: Django's management commands, with friendlier start-up failures."""

import argparse
import io
import os
import subprocess
import sys
from contextlib import ExitStack, closing

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

import config
from config import environment, tunnel
from games.operating.announcement import local_url

USAGE = """\
usage: wayside COMMAND [--help]
       wayside --version

  serve     run the server
  backup    copy the default database, even while people play
  restore   bring a backup back
  recover   list sessions, or print the private link of a session's host
  status    show play, storage, the queue and reports
  take-down unshare or delete what is at an address, and bar its owner
  prune     warn of unused games and remove them, if the settings ask for that

Django's own commands work too: see `wayside help`."""


def _prepare_to_serve(arguments: list[str], lasting: ExitStack) -> None:
    """Settings follow from these flags and the tunnel, and are read before any command runs."""
    parser = argparse.ArgumentParser(prog="wayside serve", add_help=False)
    for flag in ("--host", "--port"):
        parser.add_argument(flag)
    address = parser.add_mutually_exclusive_group()
    address.add_argument("--public-url")
    address.add_argument("--tunnel", action="store_true")
    flags = vars(parser.parse_known_args(arguments)[0])
    wants_tunnel = flags.pop("tunnel") and not {"-h", "--help"} & set(arguments)
    for name, value in flags.items():
        if value is not None:
            os.environ[f"WAYSIDE_{name.upper()}"] = value
    if wants_tunnel:
        host = environment.host()
        port = tunnel.free_port(host, environment.port())
        opened = lasting.enter_context(closing(tunnel.Tunnel(local_url(host, port))))
        print("Asking Cloudflare for an address...", flush=True)
        os.environ.update(WAYSIDE_PORT=str(port), WAYSIDE_PUBLIC_URL=opened.address())


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    os.umask(0o077)  # the database, its backups and its dumps hold every secret
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if sys.argv[1] == "version" or "--version" in sys.argv:
        print(f"wayside {config.__version__}")
        return
    if sys.argv[1] in ("dumpdata", "loaddata") and not sys.flags.utf8_mode:
        # Django writes a dump in the locale's encoding, and reads one as UTF-8.
        sys.exit(subprocess.call([sys.executable, "-X", "utf8", *sys.orig_argv[1:]]))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a title may be in any script
    with ExitStack() as lasting:
        try:
            if sys.argv[1] == "serve":
                _prepare_to_serve(sys.argv[2:], lasting)
            settings.INSTALLED_APPS  # noqa: B018 - Django would bury this error under a traceback
        except ImproperlyConfigured as error:
            sys.exit(f"wayside: {error}")
        except KeyboardInterrupt:
            sys.exit(130)
        execute_from_command_line(["wayside", *sys.argv[1:]])
