"""The `wayside` command: Django's management commands, with friendlier start-up failures."""

import argparse
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

USAGE = """\
usage: wayside COMMAND [--help]

  serve     run the server
  backup    copy the default database, even while people play
  restore   bring a backup back
  recover   list sessions, or print the private link of a session's host

Django's own commands work too: see `wayside help`."""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    os.umask(0o077)  # the database, its backups and its dumps hold every secret
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    if sys.argv[1] == "serve":
        # Settings follow from these flags, and are read before any command runs.
        parser = argparse.ArgumentParser(prog="wayside serve", add_help=False)
        for flag in ("--host", "--port", "--public-url"):
            parser.add_argument(flag)
        for name, value in vars(parser.parse_known_args(sys.argv[2:])[0]).items():
            if value is not None:
                os.environ[f"WAYSIDE_{name.upper()}"] = value
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django would bury this error under a traceback
    except ImproperlyConfigured as error:
        sys.exit(f"wayside: {error}")
    execute_from_command_line(["wayside", *sys.argv[1:]])
