"""Clearing away whatever has lapsed. It needs no setting, since nobody can use it any more."""

from django.utils import timezone

from games.actions import deleting
from games.alerts import tickets
from games.alerts.models import Ticket
from games.models import Knock
from games.oversight import links, reports
from games.quotas import paying
from games.tables import knocks

__all__: list[str] = []


def clear() -> None:
    now = timezone.now()
    for lapsed in (
        Knock.objects.filter(at__lte=now - knocks.LASTS),
        Ticket.objects.filter(made__lte=now - tickets.LASTS),
        paying.lapsed(),
        links.lapsed(),
        reports.lapsed(),
    ):
        deleting.in_steps(lapsed)
