"""Clearing away whatever has lapsed. It needs no setting, since nobody can use it any more."""

from django.utils import timezone

from games.actions.deleting import short_step
from games.alerts import tickets
from games.alerts.models import Ticket
from games.models import Knock
from games.oversight import links, reports
from games.quotas import paying
from games.tables import knocks

__all__: list[str] = []

_ROWS_IN_A_STEP = 500


def clear() -> None:
    now = timezone.now()
    for lapsed in (
        Knock.objects.filter(at__lte=now - knocks.LASTS),
        Ticket.objects.filter(made__lte=now - tickets.LASTS),
        paying.lapsed(),
        links.lapsed(),
        reports.lapsed(),
    ):
        while some := list(lapsed.values_list("pk", flat=True)[:_ROWS_IN_A_STEP]):
            with short_step():
                lapsed.filter(pk__in=some).delete()
