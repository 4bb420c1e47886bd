from django.db import models
from django.utils import timezone

from games.models import GameSession, Player

__all__: list[str] = []

# Rows are only ever added to these two, so that no writer waits for another's lock.


class Charge(models.Model):
    """Bytes of a session's log that count against a player, until that session is deleted."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="charges")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="charges")
    size = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"charge {self.pk}"


class AddressCharge(models.Model):
    """Bytes that count against an address for a day, whatever becomes of them."""

    address = models.CharField(max_length=32)  # a keyed hash
    at = models.DateTimeField(default=timezone.now)
    size = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["address", "at", "size"], name="charges_of_an_address")]

    def __str__(self) -> str:
        return f"address charge {self.pk}"


class Bar(models.Model):
    """The operator has barred this player from starting games, uploading and sharing."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="bar")

    def __str__(self) -> str:
        return f"bar of player {self.player_id}"
