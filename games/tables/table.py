"""A session with its seats and state, as loaded for one request."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from msgspec.structs import replace

from games.models import ABANDONED, NO_SEAT, GameSession, LogEntry, Seat
from games.storage import history, queries
from games.storage.encoding import Undo, decode_state
from games.storage.latest import latest
from games.support.failures import last_session
from games.tables import unasked
from games.tables.entries import decode_event
from games.tables.events import Notice
from games.text.language import say, speaking
from rules.core import Game, Role
from rules.messages import _
from rules.offers import Channel, Offer
from rules.registry import GAMES
from rules.words import NAME

__all__ = ["GONE", "NOT_YOURS", "PAUSED", "Table"]

PAUSED = _("The table is paused. Talk goes on, but moves wait until someone resumes.")
GONE = _("There is no such session here. Its host may have deleted it.")
NOT_YOURS = _(
    "This browser does not hold that seat. If it is yours, open your private link here, or your "
    "invite link again and press “I was already here”. If not, ask the host for an invite link."
)
NOT_THE_HOST = _("This browser does not host that table. If you do, open your private link here.")


class Table:
    def __init__(self, session: GameSession, seats: list[Seat]) -> None:
        last_session.set(session.id)
        self.session = session
        self.all_seats = [seat for seat in seats if seat.number != NO_SEAT]
        self.seatless_host = next((seat for seat in seats if seat.number == NO_SEAT), None)
        self.game: Game[Any] = GAMES[session.game]
        self.state = self._current_state()
        self._offers: dict[tuple[object, ...], tuple[Offer, ...]] = {}
        self._played_to: dict[int, int] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A child process gets the rows, and finds the game and the state for itself."""
        return Table, (self.session, self.seat_rows)

    def _current_state(self) -> Any:
        """Also leaves its JSON in the session, whose row lacks a long one."""
        session = self.session
        if saved := latest.of(session):
            session.state = saved.stored
            return saved.state
        if session.state:
            return decode_state(self.game, session.state)
        session.state = history.state_at(session.id, session.sequence)
        if not session.state:  # deleted since its row was read
            raise Http404(GONE)
        state = decode_state(self.game, session.state)
        latest.keep(session, session.updated, state)
        return state

    @classmethod
    def load(cls, session_id: str, *, lock: bool = False) -> "Table":
        session = queries.session(session_id, lock=lock)
        seats = queries.seats(session_id)
        if session is None or not seats:  # with no seats, it is half imported or half deleted
            raise Http404(GONE)
        return cls(session, seats)

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.all_seats if not seat.removed]

    @property
    def seat_rows(self) -> list[Seat]:
        """Every seat, and last the row of a host who doesn't play."""
        return [*self.all_seats, *filter(None, [self.seatless_host])]

    @property
    def roles(self) -> dict[str, Role]:
        return {role.name: role for role in self.game.roles(self.session.options)}

    @property
    def untitled(self) -> bool:
        """Whether the session's title is one that Wayside made up."""
        session = self.session
        alone = session.one_device or self.stand_ins  # or it began so, and friends have come since
        by_names = session.ending or session.imported  # an import forgets how it began
        one_press = alone or (by_names and any(map(self.nameless, self.seats)))
        return bool(one_press) and unasked.is_title(session, self.game)

    @property
    def title(self) -> str:
        """The players' own. Until someone is asked for one, the story suggests it."""
        if not self.untitled:
            return self.session.title
        binding = self.game.binding
        with speaking(self.session.locale):
            suggested = say(binding.title(self.state)) if binding else ""
            return suggested if 0 < len(suggested) <= NAME else say(self.game.title)

    @property
    def outside_title(self) -> str:
        """For alerts and link previews, which keep their words after a strike."""
        with speaking(self.session.locale):
            return say(self.game.title) if self.untitled else self.session.title

    @property
    def names(self) -> list[str]:
        """Of the people in its seats, as they gave them."""
        people = (seat for seat in self.seats if seat.name and not seat.stand_in)
        return list(dict.fromkeys(seat.name for seat in people if not self.nameless(seat)))

    def nameless(self, seat: Seat, name: str = "") -> bool:
        """Whether its player goes by a name that Wayside made up: now, or when they had `name`."""
        name = name or seat.name
        made_up = unasked.is_name(self.session, self.game, seat, name)
        return made_up and not (self.session.imported and self.sat_down_after(seat, name))

    def sat_down_after(self, seat: Seat, name: str) -> int:
        """The last entry before they first joined by that name, or 0 if the table opened with them."""
        theirs = LogEntry.objects.filter(session_id=self.session.id, seat=seat.number, author=name)
        first = theirs.order_by("sequence").defer("state", "folded").first()
        joined = first and decode_event(self.game, first.data) == Notice("joined", seat.role)
        return first.sequence - 1 if first and joined else 0

    def held_since(self, seat: Seat) -> int:
        """The last entry before its player's. An importer's seat has no `since` to say so."""
        unknown = self.session.imported and not seat.since
        return self.sat_down_after(seat, seat.name) if unknown else seat.since

    def ending_for(self, seat: Seat | None) -> str:
        """Empty while play goes on, or if no one ending is true for this reader."""
        if self.game.ending_for and self.session.ending not in ("", ABANDONED):
            return self.game.ending_for(self.state, seat.in_rules if seat else None)
        return self.session.ending

    def ending_label_for(self, seat: Seat | None) -> str:
        ending = self.ending_for(seat)
        if ending == ABANDONED:
            return _("Abandoned")
        if self.session.ending and not ending:
            return self.game.chapter(self.state)
        usual = self.game.endings.get(ending, ending.title())
        return self.game.ending_label(self.state, ending) or usual

    @property
    def ending_label(self) -> str:
        return self.ending_label_for(None)

    def own_chapter(self, seat: Seat | None) -> str:
        """Where a seat stands, if that is not where the table does, as in a ring."""
        if self.session.ending:
            own = self.ending_for(seat) != self.ending_for(None)
            return self.ending_label_for(seat) if own else ""
        return self.game.chapter_for(self.state, seat.in_rules) if seat else ""

    @property
    def pause(self) -> int:
        """Which pause this is, so that a Resume meant for an earlier one can be refused."""
        if not self.session.paused:
            return 0
        notices = LogEntry.objects.filter(session_id=self.session.id, kind="notice")
        pauses = notices.filter(data__contains='"what":"paused"').order_by("-sequence")
        return pauses.values_list("sequence", flat=True).first() or 0

    def paused_with_all(self, pause: int) -> bool:
        """Whether that pause is an organiser's, of the whole room."""
        if not (pause and self.session.gathering_id):
            return False
        notice = LogEntry.objects.filter(session_id=self.session.id, sequence=pause)
        return notice.filter(data__contains='"about":"all"').exists()

    def may_resume(self, seat: Seat) -> bool:
        """In a class, only the organiser ends the organiser's pause."""
        pupil = self.session.in_class and seat.number != NO_SEAT
        return not (pupil and self.paused_with_all(self.pause))

    def seat(self, number: int) -> Seat | None:
        for seat in self.all_seats:
            if seat.number == number and not seat.removed:
                return seat
        return None

    def seat_of(self, player: int | None, number: int) -> Seat:
        """The cookie grants a seat, never the address."""
        seat = self.seat(number)
        if seat is None or player is None or seat.player_id != player:
            raise PermissionDenied(self.why_unseated(player) or NOT_YOURS)
        return seat

    @property
    def host(self) -> Seat | None:
        return self.seatless_host if self.session.host == NO_SEAT else self.seat(self.session.host)

    def hosted_from(self, seat: Seat) -> bool:
        """A gathering's organisers keep the host's tools, also when they give them to a player."""
        return seat.number in (self.session.host, NO_SEAT)

    def seatless_host_for(self, player: int | None) -> Seat | None:
        """The row of the host who doesn't play, if this player is that host."""
        host = self.seatless_host
        if host is None or player is None:
            return None
        gathering = self.session.gathering
        theirs = gathering.organised_by(player) if gathering else host.player_id == player
        return host if theirs else None

    def seat_or_host(self, player: int | None, number: int) -> Seat:
        """As `seat_of`, for what a host can do with no seat."""
        if number != NO_SEAT:
            return self.seat_of(player, number)
        if host := self.seatless_host_for(player):
            return host
        raise PermissionDenied(NOT_THE_HOST)

    def may_share(self, seat: Seat) -> bool:
        """Whether they may make a public link. A gathering says so for all of its players."""
        if seat.number != NO_SEAT and (gathering := self.session.gathering):
            return gathering.public_links
        return self.hosted_from(seat)

    def why_unseated(self, player: int | None) -> str:
        lost = [seat for seat in self.all_seats if player and seat.former_id == player]
        if not lost or self.seats_of(player):
            return ""
        if lost[-1].removed:
            return _("The host has removed you from this table.")
        if self.let_back_in(lost[-1]):
            return _(
                "The host has let you back in on another browser, so your seat is there now. "
                "To bring it here, open your invite link and press “I was already here”."
            )
        return _("The host has taken you out of your seat, to give it to someone else.")

    def let_back_in(self, seat: Seat) -> bool:
        notices = self.session.log.filter(kind="notice", sequence__gt=seat.since)
        told = notices.filter(data__contains='"what":"let_in"').values_list("data", flat=True)
        return any(decode_event(self.game, data) == Notice("let_in", seat.name) for data in told)

    def promised(self, seat: Seat) -> bool:
        """Whether it is kept for someone from the table before, who has yet to take it."""
        untaken = not (seat.player_id or seat.stand_in or seat.since)
        return untaken and seat.name in self.session.circle

    def seats_of(self, player: int | None) -> list[Seat]:
        return [seat for seat in self.seats if player and seat.player_id == player]

    @property
    def stand_ins(self) -> frozenset[int]:
        return frozenset([seat.number for seat in self.all_seats if seat.stand_in])

    @property
    def solo(self) -> bool:
        return bool(self.stand_ins) and len({s.player_id for s in self.seats} - {None}) == 1

    @property
    def one_player(self) -> bool:
        """Solo, with no seat left open for anyone else."""
        return self.solo and all(seat.player_id or seat.stand_in for seat in self.seats)

    @property
    def played_solo(self) -> bool:
        """Also meant to stay so, unlike a table whose host is the first to arrive."""
        return self.session.one_device and self.one_player

    def played_to(self, upto: int) -> int:
        """Up to that entry, the last of a person's moves that stands. It fixes the cards before it."""
        if upto not in self._played_to:
            kinds = [kind.__struct_config__.tag for kind in self.game.event_types]
            log = LogEntry.objects.filter(session_id=self.session.id, sequence__lte=upto)
            moves = log.filter(kind__in=kinds, stand_in=False, withdrawn=False).order_by(
                "-sequence"
            )
            self._played_to[upto] = moves.values_list("sequence", flat=True).first() or 0
        return self._played_to[upto]

    def offers(self, seat: Seat) -> tuple[Offer, ...]:
        stand_ins = self.stand_ins
        key = (seat.number, self.state, self.session.paused, self.session.ending, stand_ins)
        if key not in self._offers:
            offers = (
                ()
                if self.session.ending == ABANDONED
                else self.game.offers(self.state, seat.in_rules)
            )
            if stand_ins and self.game.stand_ins:
                offers = self.game.stand_ins.adapt(self.state, seat.number, offers, stand_ins)
            if self.session.paused:
                offers = tuple(replace(offer, closed=PAUSED) for offer in offers)
            self._offers[key] = offers
        return self._offers[key]

    def due(self, seat: Seat) -> str:
        """What the table is waiting for this seat to do, if anything."""
        for offer in self.offers(seat):
            if offer.due and not offer.closed:
                return offer.due
        return ""

    def channels(self, seat: Seat) -> tuple[Channel, ...]:
        channels = self.game.channels(self.state, seat.in_rules)
        if self.session.paused or self.session.ending:
            # Whoever paused must be able to say why, whatever the game has asked of them.
            return tuple(replace(channel, closed="") for channel in channels)
        return channels

    def may_take_back(self, seat: Seat, undo: Undo | None) -> bool:
        """On one device the page has moved on to another seat, so any seat of that player's may."""
        mover = self.seat(undo.seat) if undo else None
        same_hands = self.session.one_device and mover and mover.player_id == seat.player_id
        return mover is seat or bool(same_hands)

    def next_to_move(self, seat: Seat) -> Seat:
        """For play on one device: this seat while it has something to do, else one that has."""
        mine = sorted(self.seats_of(seat.player_id), key=lambda s: (s is not seat, s.number))
        # A character that is yet to be written comes first, or play could start without it.
        mine.sort(key=lambda s: not any(offer.introduces for offer in self.offers(s)))
        invited = (
            s for s in mine if any(not (o.aside or o.closed or o.free) for o in self.offers(s))
        )
        return next((s for s in mine if self.due(s)), None) or next(invited, seat)
