from django.db import models
from django.utils import timezone

from games.models import GameSession, Player, new_token

__all__: list[str] = []


class Gathering(models.Model):
    """Its id is in its people's addresses, where the cookie lets them in. Its token is its link."""

    id = models.CharField(max_length=16, primary_key=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)
    organiser_token = models.CharField(max_length=32, unique=True, default=new_token)
    board = models.CharField(max_length=32, unique=True, default=new_token)  # for a projector
    code = models.CharField(max_length=8, unique=True)
    code_lapses = models.DateTimeField()
    title = models.TextField()
    about = models.TextField(blank=True)  # when and where
    game = models.CharField(max_length=40)
    language = models.CharField(max_length=12, default="en")
    pack = models.CharField(max_length=40, blank=True)  # its key; empty for the default
    table_size = models.PositiveSmallIntegerField(default=4)
    is_class = models.BooleanField(default=False)
    recordings = models.BooleanField(default=True)
    pictures = models.BooleanField(default=True)
    public_links = models.BooleanField(default=True)
    night = models.PositiveIntegerField(default=1)
    round = models.PositiveIntegerField(default=0)  # of this night; 0 until everyone is seated
    seated_at = models.DateTimeField(null=True, blank=True)  # when that round began
    announcement = models.TextField(blank=True)
    clock = models.DateTimeField(null=True, blank=True)  # when it runs out
    pauses = models.JSONField(default=dict, blank=True)  # by session, the one that "pause all" made
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"gathering {self.id}"

    @property
    def live_code(self) -> str:
        return f"{self.code[:4]}-{self.code[4:]}" if self.code_lapses > timezone.now() else ""

    @property
    def tables(self) -> models.QuerySet[GameSession]:
        """Of this round."""
        now = self.sessions.filter(night=self.night, round=self.round)
        return now.exclude(seats=None).order_by("table_number")

    def organised_by(self, player: int | None) -> bool:
        return bool(player) and self.organisers.filter(player_id=player or 0).exists()

    def admits(self, player: int | None) -> bool:
        guest = self.guests.filter(player_id=player or 0, removed=False)
        return guest.exists() or self.organised_by(player)


class Organiser(models.Model):
    """Hosts every table of the gathering, with no seat."""

    gathering = models.ForeignKey(
        Gathering, models.CASCADE, related_name="organisers", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="organising")
    name = models.TextField(blank=True)  # of one with whom the job was shared

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["gathering", "player"], name="an_organiser_once")
        ]

    def __str__(self) -> str:
        return f"organiser {self.pk}"


class Guest(models.Model):
    gathering = models.ForeignKey(Gathering, models.CASCADE, related_name="guests", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="guest_at")
    name = models.TextField()
    wish = models.CharField(max_length=20, blank=True)  # a role that they would enjoy
    here = models.BooleanField(default=True)  # tonight, and to be seated in the next round
    arrived = models.DateTimeField(default=timezone.now)
    removed = models.BooleanField(default=False)
    # Where the organiser wants them in the next round.
    table_number = models.PositiveSmallIntegerField(default=0)
    role = models.CharField(max_length=20, blank=True)
    # An earlier guest who gave the same name, and may be the same person on a lost phone.
    namesake = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["gathering", "player"], name="a_guest_once")]

    def __str__(self) -> str:
        return f"guest {self.pk}"
