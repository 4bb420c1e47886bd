"""How much each player has stored."""

from typing import Any

from django.db.models import BigIntegerField, F, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce, Length

from games.attachments.models import Attachment
from games.models import Character, Player, Upload
from games.quotas.models import Charge

__all__: list[str] = []


def _sum(rows: QuerySet[Any], size: Any) -> Coalesce:
    theirs = rows.filter(player=OuterRef("pk")).values("player")
    total = theirs.annotate(total=Sum(size, output_field=BigIntegerField())).values("total")
    return Coalesce(Subquery(total), 0, output_field=BigIntegerField())


def by_player() -> QuerySet[Any, tuple[int, int]]:
    """Pairs of a player's id and their bytes, which are named `stored`."""
    stored = (
        _sum(Charge.objects.all(), F("size"))
        + _sum(Attachment.objects.all(), F("size"))
        + _sum(Upload.objects.all(), Length("cards"))
        + _sum(Character.objects.all(), Length("details"))
    )
    return Player.objects.annotate(stored=stored).values_list("pk", "stored")


def of(player: int) -> int:
    return sum(int(stored) for _player, stored in by_player().filter(pk=player))
