import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from rules import core
from rules.messages import Locale

__all__ = [
    "ABANDONED", "STATE_FORMAT", "Character", "Deck", "Device", "GameSession", "Invite", "Knock",
    "LogEntry", "Mention", "Player", "Seat", "Sheet", "Text", "Upload", "new_token",
]  # fmt: skip

STATE_FORMAT = 2
ABANDONED = "abandoned"
NO_SEAT = 0  # the number of a host who doesn't play
ANY_ROLE = "any"  # the role of a table's one link


def new_token() -> str:
    # Hex, because chat apps drop a link's trailing dash and turn underscores into emphasis.
    return secrets.token_hex(16)


class Player(models.Model):
    """A person's lasting identity, with no sign-up."""

    link = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"player {self.pk}"


class Device(models.Model):
    """A browser that acts as a player. Only a hash of its cookie is kept."""

    key = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")

    def __str__(self) -> str:
        return f"device of player {self.player_id}"


class Upload(models.Model):
    """A pack that a player made. Its token is its link."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="uploads")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    game = models.CharField(max_length=40)
    name = models.TextField()
    about = models.TextField(blank=True)
    size = models.PositiveIntegerField()
    digest = models.CharField(max_length=32)
    cards = models.TextField()  # the whole pack, as JSON

    def __str__(self) -> str:
        return f"upload {self.pk}"


class Deck(models.Model):
    """A pack as tables hold it, so that changing or deleting the pack leaves their cards alone."""

    digest = models.CharField(max_length=32, primary_key=True)
    cards = models.TextField()

    def __str__(self) -> str:
        return f"deck {self.digest}"


class GameSession(models.Model):
    id = models.CharField(max_length=16, primary_key=True)
    game = models.CharField(max_length=40)
    title = models.TextField()
    # Its host has been asked for the title and the names on the book's cover, and has answered.
    named = models.BooleanField(default=False, db_default=False)
    options = models.JSONField()
    language = models.CharField(max_length=12, default="en", db_default="en")
    # The language that the story is written in, if the host has named another.
    played_in = models.CharField(max_length=12, blank=True, default="", db_default="")
    wording = models.JSONField(default=dict, blank=True)  # see rules/wording.py
    format = models.PositiveSmallIntegerField(default=STATE_FORMAT)
    state = models.TextField(blank=True)  # a long one is left to the log, and Table fills it in
    # Characters of differences until the log's next whole state. None if it lacks the current one.
    until_whole = models.PositiveIntegerField(null=True, blank=True)
    sequence = models.PositiveIntegerField(default=0)
    host = models.PositiveIntegerField()  # a seat's number, or NO_SEAT
    ending = models.CharField(max_length=20, blank=True)
    paused = models.BooleanField(default=False)
    waiting = models.TextField(blank=True)  # ",1,3,": the seats to move, so that SQL can sort by it
    undo = models.TextField(blank=True)
    share = models.CharField(max_length=32, null=True, blank=True, unique=True)
    imported = models.BooleanField(default=False)
    imported_at = models.DateTimeField(null=True, blank=True)
    deck = models.ForeignKey(Deck, models.PROTECT, null=True, blank=True, related_name="sessions")
    dealt = models.TextField(blank=True, default="", db_default="")  # see tables/dealing.py
    sequel = models.JSONField(null=True, blank=True)  # the next table: see actions/sequels.py
    # The names of those who were cast from the table before, in the order in which roles pass.
    circle = models.JSONField(default=list, blank=True)
    # Sessions that go on from one another have the same token here: see tables/sagas.py.
    saga = models.CharField(max_length=32, blank=True, default="", db_default="", db_index=True)
    episode = models.PositiveSmallIntegerField(default=1, db_default=1)
    continued = models.BooleanField(default=False, db_default=False)  # a later episode exists
    # Those of a saga that were made public together have the same token here.
    shared_with = models.CharField(max_length=32, blank=True, default="", db_default="")
    one_device = models.BooleanField(default=False)
    alerting = models.BooleanField(default=False, db_default=False)  # someone here can be told
    recordings = models.BooleanField(default=True, db_default=True)  # whether it takes new ones
    pictures = models.BooleanField(default=True, db_default=True)
    attached = models.TextField(blank=True, default="", db_default="")  # see attachments/shown.py
    over_days = models.BooleanField(default=False, db_default=False)
    time_limit = models.PositiveIntegerField(default=0, db_default=0)  # seconds; 0 for none
    deadline = models.DateTimeField(null=True, blank=True)  # of the wait that is being timed
    gathering = models.ForeignKey(
        "games.Gathering", models.PROTECT, null=True, blank=True, related_name="sessions"
    )
    night = models.PositiveIntegerField(default=0, db_default=0)
    round = models.PositiveIntegerField(default=0, db_default=0)
    table_number = models.PositiveSmallIntegerField(default=0, db_default=0)
    in_class = models.BooleanField(default=False, db_default=False)
    off_board = models.BooleanField(default=False, db_default=False)
    off_anthology = models.BooleanField(default=False, db_default=False)
    bulletin = models.JSONField(null=True, blank=True)  # see gatherings/bulletins.py
    prepaid = models.IntegerField(default=0, db_default=0)  # bytes: see quotas/logs.py
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"session {self.id}"

    @property
    def locale(self) -> Locale:
        return Locale(self.language, tuple(self.wording.items()), self.played_in)


class Character(models.Model):
    """Outlives its sessions."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="characters")
    name = models.TextField()  # empty once struck
    details = models.TextField(blank=True)
    origin = models.TextField(blank=True)  # the game that its owner says it is from
    sheet = models.JSONField(default=list)  # as format 1's dumps bring it, until it becomes a Sheet
    # The session in which its name and details were written, unless they were written by hand.
    source = models.CharField(max_length=16, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"character {self.pk}"


class Sheet(models.Model):
    """A character as they last stood in one session, which may since have been deleted."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="sheets")
    source = models.CharField(max_length=16, db_index=True)  # the session
    seat = models.PositiveIntegerField(null=True, blank=True)
    sequence = models.PositiveIntegerField(default=0)  # of the state that it shows
    started = models.DateTimeField(null=True, blank=True)  # the session, and any imported copy
    game = models.TextField()
    name = models.TextField(blank=True)
    details = models.TextField(blank=True)
    lines = models.JSONField(default=list)
    answers = models.JSONField(null=True, blank=True)  # see tables/sheets.py
    # Only once a saga's session has been deleted: see actions/outliving_sheets.py.
    saga = models.CharField(max_length=32, blank=True, default="", db_default="", db_index=True)
    words = models.JSONField(default=dict, blank=True)

    class Meta:
        ordering = [models.F("started").asc(nulls_first=True), "pk"]

    def __str__(self) -> str:
        return f"sheet {self.pk}"


class Seat(models.Model):
    """A host who doesn't play has a row too, numbered NO_SEAT, which `Table` keeps from the game."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveIntegerField()
    role = models.CharField(max_length=20)
    place = models.PositiveIntegerField(null=True, blank=True)  # among a role's fixed seats
    name = models.TextField(blank=True)
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    # With no player: the manner of the stand-in that holds the seat, if one does.
    stand_in = models.CharField(max_length=20, blank=True, default="", db_default="")
    since = models.PositiveIntegerField(default=0)  # earlier entries are an earlier holder's
    removed = models.BooleanField(default=False)
    # Who last lost the seat to the host, so that they can be told.
    former = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "number"], name="one_seat_to_a_number"),
            # One Guide to a journey, one GM to a wandering.
            models.UniqueConstraint(
                fields=["session", "role", "place"], name="one_seat_to_a_place"
            ),
            models.CheckConstraint(
                condition=Q(removed=False) | Q(player=None, place=None),
                name="removed_seats_are_empty_and_not_fixed",
            ),
        ]

    def __str__(self) -> str:
        return f"seat {self.number} of {self.session_id}"

    @property
    def in_rules(self) -> core.Seat:
        return core.Seat(self.number, self.role)

    @property
    def url(self) -> str:
        return f"{settings.BASE_PATH}/s/{self.session_id}/{self.number}/"  # quicker than reverse()


class Sitting(models.Model):
    """A seat that a player once held, so that what they wrote there stays theirs to take away."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="sittings")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="sittings")
    seat = models.PositiveIntegerField()  # its number
    since = models.PositiveIntegerField()  # the last entry before theirs
    until = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"sitting {self.pk}"


class Companion(models.Model):
    """A place that a saga's session keeps for someone from an earlier one."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="companions")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, blank=True, related_name="+")  # last
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    name = models.TextField()
    role = models.CharField(max_length=20)
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    character_key = models.TextField(blank=True)  # see `Saga.character`
    came = models.BooleanField(default=False)
    sits_out = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"companion at {self.session_id}"

    @property
    def holder(self) -> int | None:
        """Their seat may have moved to another browser since, or gone with its session."""
        return self.seat.player_id if self.seat else self.player_id


class Invite(models.Model):
    """With a seat, it admits one person to that seat. Without, it adds seats of its role.

    The table's one link has ANY_ROLE, and does what any of the others would.
    """

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="invites")
    role = models.CharField(max_length=20)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="invites")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    revoked = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"invite to {self.session_id}"


class LogEntry(models.Model):
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="log", db_index=False)
    sequence = models.PositiveIntegerField()
    revised = models.PositiveIntegerField()  # the session's sequence when this last changed
    seat = models.PositiveIntegerField(null=True, blank=True)  # none for anonymous acts
    author = models.TextField(blank=True)
    kind = models.CharField(max_length=40)
    stream = models.CharField(max_length=20)
    audience = models.CharField(max_length=40, blank=True)
    key = models.CharField(max_length=64, null=True, blank=True)  # noqa: DJ001 - NULLs may repeat
    edited = models.BooleanField(default=False)
    struck = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    stand_in = models.BooleanField(default=False, db_default=False)  # made by one
    at = models.DateTimeField(default=timezone.now)
    attached = models.TextField(blank=True, default="", db_default="")  # see attachments/shown.py
    # Whether a machine has yet to hear its recording, or wrote words that its teller hasn't seen to.
    heard = models.CharField(max_length=10, blank=True, default="", db_default="")
    folded = models.TextField()  # the text, prepared for search
    data = models.TextField()
    state = models.TextField(blank=True)  # if this entry's move changed it: see storage/history.py

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "sequence"], name="one_entry_to_a_sequence"),
            models.UniqueConstraint(fields=["session", "key"], name="a_key_counts_once"),
        ]
        indexes = [
            models.Index(fields=["session", "revised"], name="entries_to_catch_up"),
            # With the audience, so that a replay counts its steps without reading them.
            models.Index(
                fields=["session", "stream", "sequence", "audience"], name="entries_of_a_stream"
            ),
            models.Index(
                fields=["session", "sequence"],
                condition=Q(state__gt=""),
                name="entries_with_states",
            ),
        ]

    def __str__(self) -> str:
        return f"entry {self.sequence} of {self.session_id}"


class Text(models.Model):
    """A player's text, kept once for all the past states that hold it."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="texts", db_index=False)
    key = models.CharField(max_length=100)  # the id of its Words
    words = models.TextField()  # as JSON

    class Meta:
        indexes = [models.Index(fields=["session", "key"], name="texts_by_key")]

    def __str__(self) -> str:
        return f"text {self.key} of {self.session_id}"


class Mention(models.Model):
    """An entry that shows a text from another, so that a strike finds it without a search."""

    session = models.ForeignKey(
        GameSession, models.CASCADE, related_name="mentions", db_index=False
    )
    key = models.CharField(max_length=100)
    sequence = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["session", "key"], name="mentions_by_key")]

    def __str__(self) -> str:
        return f"mention of {self.key} in {self.session_id}"


class HeldStrike(models.Model):
    """What a strike in a class took away, until an organiser confirms it or restores the words."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="held_strikes")
    sequence = models.PositiveIntegerField()  # of the entry that was struck
    taken = models.TextField()  # as JSON: see tables/held_strikes.py

    def __str__(self) -> str:
        return f"held strike {self.pk}"


class Knock(models.Model):
    """Someone who says that a seat is theirs, and waits for the host to let them in."""

    invite = models.ForeignKey(Invite, models.CASCADE, related_name="knocks")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="knocks")
    player = models.ForeignKey(Player, models.CASCADE, related_name="knocks")
    holder = models.BigIntegerField()  # the id of the player who had the seat then
    code = models.PositiveSmallIntegerField()  # shown to both, to tell a friend from a stranger
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"knock {self.pk}"
