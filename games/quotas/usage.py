"""How much each player has stored."""

from typing import Any

from django.db.models import BigIntegerField, F, Func, OuterRef, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from games.attachments.models import Attachment
from games.models import Character, Player, Sheet, Upload
from games.quotas.models import Charge

__all__: list[str] = []


class Bytes(Func):
    """Of a text or JSON column. Django's `Length` counts letters, which take up to four each."""

    template = "octet_length(%(expressions)s::text)"
    output_field = BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **more: Any) -> Any:
        template = "length(CAST(%(expressions)s AS BLOB))"
        return self.as_sql(compiler, connection, template=template, **more)


def _sum(rows: QuerySet[Any], size: Any, owner: str = "player") -> Coalesce:
    theirs = rows.filter(**{owner: OuterRef("pk")}).values(owner)
    total = theirs.annotate(total=Sum(size, output_field=BigIntegerField())).values("total")
    return Coalesce(Subquery(total), 0, output_field=BigIntegerField())


def by_player() -> QuerySet[Any, tuple[int, int]]:
    """Pairs of a player's id and their bytes, which are named `stored`."""
    sheet = Bytes("details") + Bytes("lines") + Coalesce(Bytes("answers"), 0)
    stored = (
        _sum(Charge.objects.all(), F("size"))
        + _sum(Attachment.objects.all(), F("size"))
        + _sum(Upload.objects.all(), Bytes("cards"))
        + _sum(Character.objects.all(), Bytes("details"))
        + _sum(Sheet.objects.all(), sheet, "character__player")
    )
    return Player.objects.annotate(stored=stored).values_list("pk", "stored")


def of(player: int) -> int:
    return sum(int(stored) for _player, stored in by_player().filter(pk=player))
