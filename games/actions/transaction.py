"""The one way that a session changes: lock it, change it, save state and log together, push on commit."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

import msgspec
from django.db import connection, transaction
from django.utils import timezone

from games.actions import characters
from games.live import broadcast
from games.models import ABANDONED, NO_SEAT, STATE_FORMAT, GameSession, LogEntry, Seat
from games.quotas import logs
from games.storage import history, queries, texts, upgrading
from games.storage.encoding import encode
from games.storage.latest import latest
from games.support import outages
from games.tables.entries import SEATED, store
from games.tables.table import Table
from games.text.language import speaking
from rules.events import Event

# SQLite makes a second writer sleep and try again, which is slow and unfair. Queue them here.
_sqlite_writer = threading.RLock()
_sqlite_queue = outages.Queue()


def _columns(session: GameSession) -> dict[str, Any]:
    """Every column that the model has, copied so that a change inside a JSON value shows."""
    values = {f.attname: getattr(session, f.attname) for f in GameSession._meta.concrete_fields}
    return {name: deepcopy(v) if isinstance(v, dict | list) else v for name, v in values.items()}


@contextmanager
def atomic() -> Iterator[None]:
    """Django's `atomic`, for every write: on SQLite it first waits its turn in this process."""
    if connection.vendor != "sqlite":
        with transaction.atomic():
            yield
        return
    asked_at = time.monotonic()
    with _sqlite_writer, _sqlite_queue.turn(asked_at), transaction.atomic():
        yield


class Writer:
    """One change to a locked table.

    Set any field of `session`, and it is saved. Open pages hear of the change only if it also calls
    `record` or `touch`. `key` is the form's one-time key, which its first entry keeps.
    """

    def __init__(self, table: Table, key: str | None = None) -> None:
        self.table, self.session, self.key = table, table.session, key
        self.added: list[LogEntry] = []
        self.revised: list[LogEntry] = []
        self.reseated = False  # seats or invites changed, or whether there can be any
        self.retold = False  # old entries now read differently: see retelling.py
        self.played = True  # or else the session keeps its date, and its place in players' lists
        self._state_before = table.state
        self.holders_before = {s.number: s.player_id for s in table.seats if table.session.sequence}
        self._before = self._in_the_row = _columns(self.session)

    @property
    def sequence_before(self) -> int:
        return int(self._before["sequence"])

    @property
    def state_before(self) -> Any:
        return self._state_before

    @property
    def moved(self) -> bool:
        """Whether the game's state has changed, as it does not for talk."""
        return bool(self.table.state != self._state_before)

    def changed(self, column: str) -> bool:
        return bool(getattr(self.session, column) != self._before[column])

    @property
    def next_id(self) -> str:
        """For the Words of the next entry."""
        return str(self.session.sequence + 1)

    def sent_before_by(self) -> int | None:
        """If this same form has been accepted before: the seat that it was logged under, or 0."""
        return queries.seat_that_sent(self.session.id, self.key) if self.key else None

    def record(self, seat: Seat | None, events: Sequence[Event], state: Any = None) -> None:
        """Log events as the seat's, or as nobody's, along with the state that they led to."""
        entries = []
        for event in events:
            self.session.sequence += 1
            entry = LogEntry(
                session_id=self.session.id,
                sequence=self.session.sequence,
                revised=self.session.sequence,
                seat=seat.number if seat and seat.number != NO_SEAT else None,
                author=seat.name if seat else "",
                stand_in=bool(seat and seat.stand_in),
            )
            with speaking(self.session.locale):
                entries.append(store(entry, event, self.table.game))
        if state is not None and (state != self.table.state or not self.sequence_before):
            stored = self._log_state(state)
            # On an entry that every seat sees where there is one, so that each export has it.
            holder = next((e for e in entries if e.audience in ("", SEATED)), entries[0])
            holder.state = stored
            self.session.undo = ""
        self.added += entries

    def _log_state(self, state: Any) -> str:
        # From the JSON as it was stored, which lacks any field that the game has gained since.
        session = self.session
        recorder = history.Recorder(msgspec.json.decode(session.state), session.until_whole)
        self.set_state(state)
        stored = recorder.record(msgspec.json.decode(session.state))
        session.until_whole = recorder.until_whole
        return texts.with_references(session.id, [stored])[0]

    def set_state(self, state: Any) -> None:
        """Unless `record` logs it, the session's row is then the only place that has this state."""
        self.session.until_whole = None
        self.table.state, self.session.state = state, encode(state)

    def touch(self) -> None:
        """Mark a change that has no entry, so that open pages are brought up to date."""
        self.session.sequence += 1
        self.reseated = True

    def save_columns(self, entries: Sequence[LogEntry] = ()) -> None:
        """Writes these new entries, and whatever has changed in the session since it was written."""
        session, written = self.session, self._in_the_row
        self._in_the_row = _columns(session)
        changed = {name: now for name, now in self._in_the_row.items() if now != written[name]}
        if changed.keys() & {"state", "until_whole"}:
            changed["state"] = history.for_the_row(session.state, session.until_whole)
        queries.save(session.id, changed, entries)

    def save(self) -> None:
        session, table = self.session, self.table
        if session.ending != ABANDONED:
            session.ending = table.game.ending(table.state) or ""
        self.reseated |= session.ending != self._before["ending"]
        due = [str(seat.number) for seat in table.seats if table.due(seat)]
        session.waiting = f",{','.join(due)}," if due else ""
        if self.added:
            self.added[0].key = self.key
        if self.played:
            session.updated = timezone.now()
        moved = self.moved
        grown = logs.growth(self.added, self.revised, moved=moved)
        logs.charge(session, grown, new=not self.sequence_before)
        texts.note_mentions(session.id, [(entry.sequence, entry.data) for entry in self.added])
        self.save_columns(self.added)
        latest.keep(session, session.updated, table.state)
        before = self.holders_before
        newcomers = [s.number for s in table.seats if s.player_id != before.get(s.number)]
        if moved or newcomers:
            characters.keep_up(table, self._state_before, newcomers)
        for follower in FOLLOWERS:
            follower(self)
        self.save_columns()


Follower = Callable[[Writer], None]
FOLLOWERS: list[Follower] = []


def follows(follower: Follower) -> Follower:
    """Have this called inside the transaction of each change that records or touches, once saved.

    It may queue work and set the session's fields, but not record entries. Every move pays for it,
    so it should decide with no query that it has nothing to do. List its module in `games/apps.py`.
    """
    FOLLOWERS.append(follower)
    return follower


@contextmanager
def changing(session_id: str, key: str | None = None) -> Iterator[Writer]:
    """Locks a session for the `with` block, then saves it and tells the open pages.

    An exception in the block, such as a refusal, undoes all of it.
    """
    with atomic():
        table = Table.load(session_id, lock=True)
        if table.session.format < STATE_FORMAT:  # put there by something other than `loaddata`
            upgrading.upgrade(session_id)
            table = Table.load(session_id)
        writer = Writer(table, key)
        yield writer
        if writer.session.sequence == writer.sequence_before:
            writer.save_columns()
            return
        writer.save()
    # Drawn once the lock has been let go, so that no other table waits for the drawing.
    entries = writer.revised + writer.added
    broadcast.publish(writer.table, writer.sequence_before, entries, reseated=writer.reseated)
