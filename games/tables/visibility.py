"""Who sees what. Pages, pushes, catch-up, search, replay and exports all ask here."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from django.urls import reverse

from games.models import NO_SEAT, GameSession, LogEntry, Seat
from games.storage import queries
from games.tables.entries import SEATED
from games.tables.events import TITLED
from games.tables.table import Table
from games.text import language
from rules.messages import _
from rules.registry import GAMES


def _every_audience(session: GameSession) -> frozenset[str]:
    seats = (seat for seat in queries.seats(session.id) if seat.number != NO_SEAT)
    return frozenset({"", SEATED}).union(*(audiences(session, seat) for seat in seats))


def audiences(session: GameSession, seat: Seat | None) -> frozenset[str]:
    """An entry is visible if its audience is among these. No seat means a spectator.

    A host who doesn't play hears what a spectator does, and in a class everything.
    """
    if seat is None:
        return frozenset({""})
    if seat.number == NO_SEAT:
        return _every_audience(session) if session.in_class else frozenset({""})
    return GAMES[session.game].audiences(session.options, seat.in_rules) | {"", SEATED}


def whispers(session: GameSession, heard: frozenset[str]) -> frozenset[str]:
    """Those of these audiences that a seat hears only since its holder sat down."""
    return frozenset(filter(GAMES[session.game].whispered, heard))


def sees(session: GameSession, seat: Seat | None, heard: frozenset[str], entry: LogEntry) -> bool:
    too_late = seat and entry.sequence <= seat.since and entry.audience in whispers(session, heard)
    return entry.audience in heard and not too_late


@dataclass
class Reader:
    """Someone looking at a table: from a seat, through the share link, or as a host with no seat."""

    table: Table
    seat: Seat | None
    seatless_host: Seat | None = None
    missed_at: str = ""  # its address for a player of its saga, who sees what the link would

    def __post_init__(self) -> None:
        if self.seat and self.seat.number == NO_SEAT:
            self.seat, self.seatless_host = None, self.seat

    @classmethod
    def admit(
        cls, player: int | None, session: str = "", number: int = 0, share: str = ""
    ) -> "Reader":
        """From here on, the request is answered in the table's language."""
        if not share:
            table = Table.load(session)
            language.speak(table.session.locale)
            return cls(table, table.seat_or_host(player, number))
        shared = queries.shared(share)
        if shared is None:
            raise Http404(_("This link was mistyped or has been revoked. Ask for a new one."))
        language.speak(shared.locale)
        return cls(Table(shared, queries.seats(shared.id)), None)

    @property
    def session(self) -> GameSession:
        return self.table.session

    @property
    def member(self) -> Seat | None:
        """The row by which the cookie let them in. A public link has none."""
        return self.seat or self.seatless_host

    @property
    def oversees(self) -> bool:
        """Whether this is a class's organiser, who reads everything."""
        return self.seatless_host is not None and self.session.in_class

    @property
    def hears_talk(self) -> bool:
        return self.seat is not None or self.oversees

    @property
    def url(self) -> str:
        if member := self.member:
            return member.url
        return self.missed_at or reverse("watch:table", args=[self.session.share])

    @property
    def is_host(self) -> bool:
        return self.member is not None and self.table.hosted_from(self.member)

    @property
    def view_key(self) -> str:
        """Names this reader's part of a push. It stops matching once they lose their place."""
        member = self.member
        return f"{member.number}:{member.player_id}" if member else str(self.session.share)

    @property
    def version(self) -> Hashable:
        """Differs whenever what this reader may see does. The time tells a restored session apart."""
        return self.url, self.session.sequence, self.session.updated

    @cached_property
    def audiences(self) -> frozenset[str]:
        return audiences(self.session, self.member)

    def sees(self, entry: LogEntry) -> bool:
        return sees(self.session, self.seat, self.audiences, entry)

    def view(self, state: Any, sequence: int) -> Any:
        """As much of the state after that entry as this reader may carry away."""
        game, heard = self.table.game, self.audiences
        if self.seat and sequence <= self.seat.since:
            heard -= whispers(self.session, heard)
        return game.redact(game.as_heard(state, self.seat.in_rules) if self.seat else state, heard)

    def entries(self) -> QuerySet[LogEntry]:
        """What this reader may see, up to the moment that the table was loaded."""
        return self.ever_seen() if self.hears_talk else self.ever_seen().filter(withdrawn=False)

    def titles(self) -> QuerySet[LogEntry]:
        """Every reader's book has the chapters' titles, though only seats see them being given."""
        return LogEntry.objects.filter(
            session_id=self.session.id, kind=TITLED, sequence__lte=self.session.sequence
        ).defer("state", "folded")

    def ever_seen(self) -> QuerySet[LogEntry]:
        """With what has been taken back, which a spectator's open page must be told to drop."""
        entries = LogEntry.objects.filter(
            session_id=self.session.id,
            audience__in=self.audiences,
            sequence__lte=self.session.sequence,
        ).defer("state", "folded")
        if self.seat and (whispered := whispers(self.session, self.audiences)):
            return entries.exclude(audience__in=whispered, sequence__lte=self.seat.since)
        return entries

    @property
    def ending(self) -> str:
        return self.table.ending_for(self.seat)

    @property
    def ending_label(self) -> str:
        return self.table.ending_label_for(self.seat)

    def wrote(self, entry: LogEntry) -> bool:
        seat = self.seat
        return seat is not None and entry.seat == seat.number and entry.sequence > seat.since
