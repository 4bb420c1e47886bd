from functools import cache
from io import BytesIO

import pytest
from django.utils.module_loading import import_string

from games.heavy import sealed
from games.library.book import covers
from tests.support import pseudo


@cache
def _encoded(function, content, args):
    return import_string(function)(BytesIO(content), *args)


def _unsealed(allowance, function, path, *args):
    return _encoded(function, path.read_bytes(), args)


@pytest.fixture(autouse=True)
def _surroundings(transactional_db, settings, monkeypatch):
    settings.HEARTBEAT_SECONDS = 86400  # or it would make up for a push that never came
    settings.LANGUAGES = [*settings.LANGUAGES, (pseudo.CODE, pseudo.CODE)]
    pseudo.install(monkeypatch)
    monkeypatch.setattr(covers, "png", str.encode)  # a drawing is quicker, and can be read
    monkeypatch.setattr(sealed, "run", _unsealed)  # each import would start a process for each file
