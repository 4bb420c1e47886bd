import os

from config.settings import *  # noqa: F403
from config.settings import DATABASES

MIDDLEWARE: list[str] = []
ROOT_URLCONF = "benchmarks.floor"
ASGI_APPLICATION = "benchmarks.floor.application"
POOLED = "FLOOR_POOLED" in os.environ
if not POOLED:
    DATABASES["default"]["CONN_MAX_AGE"] = 0  # Django's handler has a new thread for each request
