from django.db import models
from django.utils import timezone

from games.models import GameSession, new_token

__all__: list[str] = []


class Report(models.Model):
    """A reader's complaint about something public. Who made it is not kept."""

    address = models.TextField()
    # What was at the address, which can then be found even if its link has been replaced.
    kind = models.CharField(max_length=12)
    target = models.CharField(max_length=32, db_index=True)
    reason = models.TextField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"report {self.pk}"


class OperatorLink(models.Model):
    """Opens the operator's page for a while. It is stored, since machines share no secret key."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"operator link {self.pk}"


class Expiry(models.Model):
    """When an unused session will be removed. It holds only while the session stays untouched."""

    session = models.OneToOneField(GameSession, models.CASCADE, related_name="expiry")
    updated = models.DateTimeField()  # the session's, when its players were warned
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"expiry of {self.session_id}"
