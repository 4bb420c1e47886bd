"""Static files under an address that holds a hash of them all, so that browsers keep them for good.

One hash for the folder lets modules and stylesheets go on naming each other, with no build step.
"""

import hashlib
import re
from functools import cache
from pathlib import Path
from posixpath import dirname, join, normpath

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

FOR_GOOD = "public, max-age=31536000, immutable"
_HASHED = re.compile(r"(.*/static/)([0-9a-f]{12})/")
_IMPORT = re.compile(r'^import (?:[^;]* from )?"(\.[\w./-]+\.js)";', re.M)


@cache
def release() -> str:
    digest = hashlib.sha256()
    found = [
        (name, storage.path(name)) for f in finders.get_finders() for name, storage in f.list([])
    ]
    for name, path in sorted(found):
        digest.update(name.encode() + Path(path).read_bytes())
    return digest.hexdigest()[:12]


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{release()}/{name}")


def unhashed(path: str) -> tuple[str, bool]:
    """The file's plain address, and whether it was asked for under today's hash."""
    found = _HASHED.match(path)
    return (found[1] + path[found.end() :], found[2] == release()) if found else (path, False)


@cache
def modules(script: str) -> tuple[str, ...]:
    """All that a script in js/ imports, however far down, so that a page can ask for it at once."""
    names = [script]
    for name in names:
        source = (Path(settings.STATICFILES_DIRS[0]) / f"js/{name}").read_text("utf-8")
        imported = (normpath(join(dirname(name), path)) for path in _IMPORT.findall(source))
        names += [found for found in dict.fromkeys(imported) if found not in names]
    return tuple(names[1:])
