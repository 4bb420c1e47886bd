"""Every setting comes from the environment. docs/settings.md lists them."""

import socket
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.conf import global_settings
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language
from platformdirs import user_data_path

from config import environment

env = environ.Env()

# A wheel carries templates and static files inside this package; a checkout has them beside it.
_HERE = Path(__file__).resolve().parent
_ASSETS = _HERE if (_HERE / "templates").is_dir() else _HERE.parent

DATA_DIR = Path(env.str("WAYSIDE_DATA_DIR", "") or user_data_path("wayside")).expanduser().resolve()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = env.bool("WAYSIDE_DEBUG", False)

# Where the server is reached

HOST = environment.host()
PORT = environment.port()
PUBLIC_URL = env.str("WAYSIDE_PUBLIC_URL", "")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += environment.host_names(env.str("WAYSIDE_ALLOWED_HOSTS", ""))
NETWORK_ADDRESSES: list[str] = []
if HOST in ("0.0.0.0", "::"):
    NETWORK_ADDRESSES = environment.network_addresses()
    ALLOWED_HOSTS += [HOST, socket.gethostname(), f"{socket.gethostname()}.local"]
elif HOST not in ("localhost", "127.0.0.1", "::1"):
    NETWORK_ADDRESSES = [f"[{HOST}]" if ":" in HOST else HOST]
ALLOWED_HOSTS += NETWORK_ADDRESSES
IN_CONTAINER = env.bool("WAYSIDE_IN_CONTAINER", False)
if IN_CONTAINER:
    NETWORK_ADDRESSES = []  # no friend can reach a container by its own address
BASE_PATH = ""
if PUBLIC_URL:  # from here on it is the origin alone
    PUBLIC_URL, BASE_PATH = environment.public_url(PUBLIC_URL), environment.base_path(PUBLIC_URL)
    _name = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_name}]" if ":" in _name else _name)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

HTTPS = PUBLIC_URL.startswith("https:")
CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = ["(^|/)healthz$"]
SECURE_HSTS_SECONDS = 30 * 24 * 3600 * HTTPS
# HSTS for subdomains and browsers' preload lists bind a whole domain: not this app's decision.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_COOKIE_HTTPONLY = True
CSRF_COOKIE_PATH = f"{BASE_PATH}/"
CSRF_FAILURE_VIEW = "games.views.errors.forged"

# Limits

RATE_LIMITS = env.str("WAYSIDE_RATE_LIMITS", "on").lower() != "off"
HEARTBEAT_SECONDS = environment.number("WAYSIDE_HEARTBEAT_SECONDS", 15, 3600) or 1
IMPORT_BYTES = environment.number("WAYSIDE_IMPORT_MB", 20, 2000) * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 2**10
DATA_UPLOAD_MAX_NUMBER_FIELDS = 100
DATA_UPLOAD_MAX_NUMBER_FILES = 1
# Always to a file, so that a child process can read it: see games/heavy/.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.TemporaryFileUploadHandler"]
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "temporary"  # see games/support/temporary.py
FILE_UPLOAD_TEMP_DIR.mkdir(mode=0o700, exist_ok=True)
SOCKET_MESSAGE_BYTES = 1024

# Recordings and pictures

RECORDINGS = env.str("WAYSIDE_RECORDINGS", "on").lower() != "off"
PICTURES = env.str("WAYSIDE_PICTURES", "on").lower() != "off"
TABLE_BYTES = environment.number("WAYSIDE_TABLE_MB", 200, 2000) * 2**20

SPEECH_MODEL = environment.speech_model()

# A public server. A quota or a number of days of 0 is off.

QUOTA_BYTES = environment.number("WAYSIDE_QUOTA_MB", 1000, 10**7) * 2**20
ADDRESS_QUOTA_BYTES = environment.number("WAYSIDE_ADDRESS_QUOTA_MB", 3000, 10**7) * 2**20
RESERVE_BYTES = environment.number("WAYSIDE_RESERVE_MB", 250, 10**7) * 2**20
RESERVE_IS_CHOSEN = bool(environment.text("WAYSIDE_RESERVE_MB"))
UNSTARTED_DAYS = environment.number("WAYSIDE_REMOVE_UNSTARTED_DAYS", 0, 36500)
UNTOUCHED_DAYS = environment.number("WAYSIDE_REMOVE_UNTOUCHED_DAYS", 0, 36500)
PASS_PHRASE = environment.text("WAYSIDE_PASS_PHRASE")
METRICS_TOKEN = environment.text("WAYSIDE_METRICS_TOKEN")
NOTICE = environment.text("WAYSIDE_NOTICE")
CONTACT = environment.text("WAYSIDE_CONTACT")

# Alerts

ALERT_DELAY_SECONDS = environment.number("WAYSIDE_ALERT_DELAY_SECONDS", 60, 86400)
ALERT_HOSTS = [host.strip().lower() for host in env.list("WAYSIDE_ALERT_HOSTS", default=[])]

# Storage

DAILY_BACKUPS = environment.daily_backups()
DATABASE_WAIT_SECONDS = environment.number("WAYSIDE_DATABASE_WAIT_SECONDS", 3, 3600) or 1
_database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "wayside.sqlite3",
}
if _url := env.str("DATABASE_URL", ""):
    _database = env.db_url_config(environment.database_url(_url))
if "sqlite" in _database["ENGINE"]:
    _database["CONN_MAX_AGE"] = None  # safe, since config.handler bounds the threads
    # SQLite ignores select_for_update, so every transaction takes the write lock at once.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": DATABASE_WAIT_SECONDS,
        # On macOS only fullfsync reaches the disk itself. Elsewhere it does nothing.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
        "PRAGMA secure_delete=ON",
    }
else:
    environment.needs("psycopg_pool", "DATABASE_URL")
    from games.operating.postgres import TimeoutConnection

    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", DATABASE_WAIT_SECONDS)
    _database["OPTIONS"]["pool"] = {
        "min_size": 2,
        "max_size": 15,
        "timeout": DATABASE_WAIT_SECONDS,
        # The pool doubles its pauses until this runs out, and the next request starts it afresh.
        "reconnect_timeout": 2,
        "connection_class": TimeoutConnection,
    }
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
_layer: dict[str, Any] = {"BACKEND": "games.live.layers.OneProcessLayer"}
_cache: dict[str, Any] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 30_000},
}
if REDIS_URL:
    environment.needs("channels_redis", "REDIS_URL")
    if urlsplit(REDIS_URL).scheme not in ("redis", "rediss", "unix"):
        raise ImproperlyConfigured("REDIS_URL should look like redis://host:6379/0.")
    # The pub/sub layer, because the other one dies when idle under redis-py's socket timeout.
    _layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    _cache = {
        "BACKEND": "games.support.redis_cache.FailFastCache",
        "LOCATION": [REDIS_URL],  # Django would split a string at any , or ; in the password
        "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
    }
CHANNEL_LAYERS = {"default": _layer}
CACHES = {"default": _cache}

# Django

INSTALLED_APPS = ["servestatic", "django.contrib.staticfiles", "django_htmx", "rules", "games"]
MIDDLEWARE = [
    "games.web.middleware.Gzip",
    "django.middleware.security.SecurityMiddleware",
    "games.web.middleware.StaticFiles",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.web.middleware.request_log",
    "games.web.middleware.privacy_headers",
    "games.web.middleware.player_cookie",
    "games.web.middleware.browser_language",
    "games.web.middleware.Limits",
    "games.web.middleware.readable_input",
    "games.web.middleware.DatabaseOutage",
    "games.web.pass_phrase.PassPhrase",
    "games.web.payers.Payers",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.templatetags.assets",
                "games.templatetags.languages",
                "games.templatetags.oversight",
                "games.templatetags.wayside",
            ],
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    ["django.template.loaders.filesystem.Loader", "games.support.old_files.Loader"],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "games.web.pass_phrase.context",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {"environment": "games.render.jinja.make_environment"},
    },
]
STATIC_URL = f"{BASE_PATH}/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {**global_settings.STORAGES, "staticfiles": {"BACKEND": "games.support.assets.Storage"}}
SERVESTATIC_USE_FINDERS = True
USE_I18N = True
LANGUAGE_CODE = "en"
LOCALE_PATHS = [_HERE.parent / "games" / "locale"]
# A language is offered as soon as it has a compiled catalogue.
_TRANSLATED = sorted(mo.parents[1].name for mo in LOCALE_PATHS[0].glob("*/LC_MESSAGES/django.mo"))
LANGUAGES = [
    (code, LANG_INFO.get(code, {}).get("name_local", code))
    for code in map(to_language, ["en", *_TRANSLATED])
]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "config.logs.Discreet"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "wayside": {"level": environment.log_level()},
        "django": {"handlers": [], "level": "WARNING"},
        # These would quote addresses and headers. request_log logs refusals by route instead.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
    },
}
