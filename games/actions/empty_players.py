"""Deleting players who have nothing left here, and their browsers with them."""

from collections.abc import Collection

from django.apps import apps
from django.db.models import Exists, OuterRef, QuerySet

from games.actions.transaction import atomic
from games.models import Player

__all__: list[str] = []

# These serve a player, and are no reason to keep one. Whatever else points at a player is.
_TRAPPINGS = {"device", "charge"}


def with_nothing() -> QuerySet[Player]:
    players = Player.objects.all()
    for model in apps.get_models():
        for field in model._meta.fields:
            if field.related_model is Player and model._meta.model_name not in _TRAPPINGS:
                theirs = model._default_manager.filter(**{field.name: OuterRef("pk")})
                players = players.exclude(Exists(theirs))
    return players


def delete(players: Collection[int]) -> None:
    """Those of them who have nothing."""
    with atomic():
        with_nothing().filter(pk__in=players).delete()
