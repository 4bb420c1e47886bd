"""Who is waiting to be let back in."""

from datetime import timedelta

from django.utils import timezone

from games.models import Knock
from games.tables.table import Table

LASTS = timedelta(days=7)


def knocks_at(table: Table) -> list[Knock]:
    """A knock lapses when its seat changes hands or becomes the host's."""
    host = table.host
    hosting = host.player_id if host else None
    holders = {seat.pk: seat.player_id for seat in table.seats}
    found = Knock.objects.filter(invite__session=table.session, at__gt=timezone.now() - LASTS)
    return [
        knock
        for knock in found.order_by("pk")
        if holders.get(knock.seat_id) == knock.holder
        and hosting not in (knock.holder, knock.player_id)
    ]
