"""The links that open the operator's page. Only the command line makes one."""

from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from games.actions.transaction import atomic
from games.oversight.models import OperatorLink

__all__: list[str] = []

HOURS = 12


def issue() -> str:
    with atomic():
        return reverse("operator", args=[OperatorLink.objects.create().token])


def lapsed() -> QuerySet[OperatorLink]:
    return OperatorLink.objects.filter(made__lte=timezone.now() - timedelta(hours=HOURS))


def opens(token: str) -> bool:
    return OperatorLink.objects.filter(token=token).exclude(pk__in=lapsed()).exists()
