"""A saga: sessions of which each goes on from the last, and who is still to come to the latest."""

from datetime import timedelta
from hashlib import blake2s

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from games.models import NO_SEAT, Companion, GameSession, Seat
from games.tables import naming
from games.tables.table import Table
from rules.messages import _, counted
from rules.saga import CARRIED

__all__: list[str] = []

MOST_EPISODES = 50
HOST_GOES_FIRST = timedelta(days=1)


def sessions(session: GameSession) -> QuerySet[GameSession]:
    """All of its saga, in order. One with no seats is half imported or half deleted."""
    same = Q(saga=session.saga) if session.saga else Q(pk=session.pk)
    return GameSession.objects.filter(same).exclude(seats=None).order_by("episode")


def latest(session: GameSession) -> str:
    return sessions(session).values_list("pk", flat=True).last() or session.id


def _mark(session: GameSession) -> str:
    """It survives an export, and differs for a session that was deleted and played anew."""
    began = blake2s(repr(session.created.timestamp()).encode(), digest_size=2).hexdigest()
    return f"{CARRIED}{session.episode}-{began}-"


def carried_id(session: GameSession, words_id: str) -> str:
    """The id that a text of this session has in every later one."""
    return words_id if not words_id or words_id.startswith(CARRIED) else _mark(session) + words_id


def own_id(session: GameSession, carried: str) -> str:
    return carried.removeprefix(_mark(session))


def goes_first(table: Table, seat: Seat) -> bool:
    """A gathering's organiser deals the next round, and leaves going on to its players."""
    if table.session.gathering_id:
        return seat.number != NO_SEAT and not table.session.in_class
    return naming.hosts(table, seat)


def why_not_open(table: Table, seat: Seat) -> str:
    """Why this seat can't open the next session after the saga's latest."""
    session = table.session
    if not session.ending:
        return _("This game is still going. Go on from it once it has ended.")
    if session.episode >= MOST_EPISODES:
        return counted(
            "A saga holds {count} session. Play again to begin another.",
            "A saga holds {count} sessions. Play again to begin another.",
            MOST_EPISODES,
        )
    if goes_first(table, seat):
        return ""
    if session.gathering_id:
        return _("This table goes on with its gathering’s next round.")
    if session.updated > timezone.now() - HOST_GOES_FIRST:
        return _("The host opens the next session. If they haven’t after a day, anyone here can.")
    return ""


def to_come() -> QuerySet[Companion]:
    return Companion.objects.filter(came=False).select_related("seat").order_by("pk")


def places_of(player: int | None) -> QuerySet[Companion]:
    """The seat that they last held says whose a place is, for as long as that seat exists."""
    return to_come().filter(Q(seat__player_id=player or 0) | Q(seat=None, player_id=player or 0))


def missed_by(player: int | None) -> QuerySet[GameSession]:
    """The sessions that they may read as a public link would, though they have no seat there.

    Those came before one that they sit in, or keep a place for them. None does once they are removed.
    """
    theirs = Seat.objects.filter(player_id=player or 0)
    later = theirs.filter(session__saga=OuterRef("saga"), session__episode__gt=OuterRef("episode"))
    # A file can claim any place in its saga, so an import opens only other imports.
    before = Exists(later.filter(session__imported=False)) | Q(Exists(later), imported=True)
    kept = Q(pk__in=places_of(player).values("session"))
    in_sagas = theirs.exclude(session__saga="").values("session__saga")
    found = GameSession.objects.filter(before | kept, saga__in=in_sagas)
    return found.exclude(pk__in=theirs.values("session")).exclude(seats=None)


def missed_url(own: Seat, missed: GameSession) -> str:
    """Under one of their seats in the same saga, which is what lets them in."""
    story = reverse("seat:missed-story", args=[own.session_id, own.number, missed.episode])
    return story.removesuffix("story/")


def awaited(session: GameSession) -> QuerySet[Companion]:
    """Those who could be at its saga's running session, and have not said that they sit it out."""
    running = to_come().filter(session__saga=session.saga, session__ending="", sits_out=False)
    return running.filter(seat__player__isnull=False)


def yet_to_come(table: Table) -> list[Seat]:
    """The seats here whose players are awaited at the running session."""
    theirs = set(awaited(table.session).values_list("seat", flat=True))
    return [seat for seat in table.seats if seat.pk in theirs]
