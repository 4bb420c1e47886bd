"""A player's gatherings."""

from django.db.models import Exists, OuterRef, Q

from games.gatherings.models import Gathering, Guest, Organiser

__all__: list[str] = []


def gatherings_of(player: int) -> list[Gathering]:
    """Each with `organising`, the newest first."""
    organised = Organiser.objects.filter(player_id=player)
    visited = Guest.objects.filter(player_id=player, removed=False)
    theirs = Gathering.objects.filter(
        Q(pk__in=organised.values("gathering_id")) | Q(pk__in=visited.values("gathering_id"))
    )
    organising = Exists(organised.filter(gathering_id=OuterRef("pk")))
    return list(theirs.annotate(organising=organising).order_by("-created"))


def merge(before: int, player: int) -> None:
    """For a browser that becomes another player's. A removal holds for both."""
    removed_from = Guest.objects.filter(player_id=before, removed=True).values("gathering_id")
    Guest.objects.filter(player_id=player, gathering_id__in=removed_from).update(
        removed=True, here=False
    )
    for model in (Guest, Organiser):
        both = model.objects.filter(player_id=player).values("gathering_id")
        only_before = model.objects.filter(player_id=before).exclude(gathering_id__in=both)
        only_before.update(player_id=player)
