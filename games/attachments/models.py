from django.db import models

from games.models import GameSession, Player, new_token

__all__: list[str] = []

RECORDING, SCENE, PORTRAIT, COVER = KINDS = "recording", "scene", "portrait", "cover"


class Attachment(models.Model):
    """A recording or a picture, as this server encoded it. What was uploaded is never kept."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    session = models.ForeignKey(GameSession, models.CASCADE, "attachments", db_index=False)
    # Whose storage it counts against. Who may remove it follows from its seat and its entry.
    player = models.ForeignKey(Player, models.SET_NULL, "attachments", null=True, blank=True)
    kind = models.CharField(max_length=12)
    seat = models.PositiveIntegerField()
    sequence = models.PositiveIntegerField(null=True, blank=True)  # of its entry, if it has one
    media_type = models.CharField(max_length=20)
    size = models.PositiveIntegerField()
    milliseconds = models.PositiveIntegerField(default=0)
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)
    description = models.TextField(blank=True)
    public = models.BooleanField(default=False)  # whether it reaches the public link
    hidden = models.BooleanField(default=False)  # by a strike that may yet be undone

    class Meta:
        indexes = [models.Index(fields=["session", "sequence"], name="attachments_of_an_entry")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk} of {self.session_id}"


class Chunk(models.Model):
    """A run of an attachment's bytes. They lie apart, so that changing its row moves none of them."""

    attachment = models.ForeignKey(Attachment, models.CASCADE, "chunks", db_index=False)
    number = models.PositiveIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["attachment", "number"], name="one_chunk_to_a_number")
        ]

    def __str__(self) -> str:
        return f"chunk {self.number} of attachment {self.attachment_id}"
