"""The real settings, with a scratch data folder."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("WAYSIDE_")]:
    if name not in ("WAYSIDE_CHROMIUM", "WAYSIDE_TEST_DATABASE_URL"):
        del os.environ[name]
os.environ.pop("REDIS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("WAYSIDE_TEST_DATABASE_URL", "")
os.environ["WAYSIDE_DATA_DIR"] = tempfile.mkdtemp(prefix="wayside-test-")
os.environ["WAYSIDE_RATE_LIMITS"] = "off"
os.environ["WAYSIDE_SPEECH_MODEL"] = "off"
atexit.register(shutil.rmtree, os.environ["WAYSIDE_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads can race as they do in the server.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["CONN_MAX_AGE"] = 0  # a test's threads are short-lived
