"""The short code that leads to a gathering's link."""

import secrets
import unicodedata
from datetime import timedelta

from django.utils import timezone

from games.gatherings.models import Gathering
from games.models import new_token

__all__: list[str] = []

# No vowels, so that it spells nothing, and nothing that is read as another sign from the back row.
SIGNS = "CDFHJKMNPRTVWXY34679"
LENGTH = 8
LASTS = timedelta(hours=24)


def renew(gathering: Gathering) -> None:
    """The caller saves it."""
    while True:
        code = "".join(secrets.choice(SIGNS) for _sign in range(LENGTH))
        if not Gathering.objects.filter(code=code).exists():
            gathering.code, gathering.code_lapses = code, timezone.now() + LASTS
            return


def replace_with_links(gathering: Gathering) -> None:
    """The code and the board's address lead to the guests' link, so all three go together."""
    gathering.token, gathering.board = new_token(), new_token()
    renew(gathering)


def find(typed: str) -> Gathering | None:
    """In either case and any width, with any dashes or spaces."""
    signs = unicodedata.normalize("NFKC", typed[:100]).upper()
    code = "".join(sign for sign in signs if sign.isascii() and sign.isalnum())
    return Gathering.objects.filter(code=code, code_lapses__gt=timezone.now()).first()
