"""Readers' reports of a public story, a pack or a gathering."""

import re
from datetime import timedelta

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from games.actions.transaction import atomic
from games.oversight import targets
from games.oversight.models import Report
from games.quotas import paying
from games.support.base_path import below
from rules.messages import _
from rules.offers import Field

__all__: list[str] = []

LASTS = timedelta(days=90)
MOST_OF_ONE_THING = 20  # more would tell the operator nothing new
REASON = Field("reason", _("What is wrong with it?"), "prose")

# Only these are kept, so the operator's page can never lead to anything private.
_PUBLIC = re.compile(
    r"/(?:watch|packs|gather|board)/([0-9a-f]{32})/(?!.*\.\.)[\w./-]{0,100}", re.ASCII
)


def can_name(path: str) -> bool:
    return bool(_PUBLIC.fullmatch(below(path)))


def target_of(path: str) -> targets.Target:
    public = _PUBLIC.fullmatch(below(path))
    target = targets.at(public[1]) if public else None
    if target is None:
        raise Http404(_("There is nothing public at that address. It may already be gone."))
    return target


def add(path: str, reason: str) -> None:
    target = target_of(path)
    with atomic():
        earlier = target.reports
        if earlier.count() < MOST_OF_ONE_THING and not earlier.filter(reason=reason).exists():
            paying.for_visit(len(f"{path}{reason}".encode()))
            Report.objects.create(
                address=path, kind=target.kind, target=str(target.row.pk), reason=reason
            )


def lapsed() -> QuerySet[Report]:
    return Report.objects.filter(at__lte=timezone.now() - LASTS)
