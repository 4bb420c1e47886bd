"""Storing a checked export as a new session, in short steps: see games/actions/deleting.py."""

import logging
import time
from collections.abc import Iterator, Sequence
from typing import Any

from django.db import IntegrityError
from django.utils import timezone

from games.actions import attaching, characters, deleting
from games.actions.seating import fixed_seats, invite_everyone
from games.actions.transaction import Writer, atomic
from games.attachments import limits, shown
from games.library.exports import sagas
from games.library.exports.archive import Archive
from games.library.exports.format import AttachmentRecord, EntryRecord, Export
from games.models import GameSession, LogEntry, Seat
from games.packs import decks
from games.quotas import logs, paying
from games.storage import history, texts
from games.storage.encoding import encode
from games.tables.entries import decode_event, keep_audience, store, store_words
from games.tables.events import Notice
from games.tables.table import Table
from games.text.language import say, speaking
from rules.core import Game

__all__ = ["keep", "log"]

log = logging.getLogger("wayside")

MOST_SECONDS = 1800  # a table that is full of recordings takes a third of this
_ENTRIES_IN_A_STEP, _CHARACTERS_IN_A_STEP = 50, 100_000


def _held_by_the_exporter(export: Export[Any, Any]) -> set[int]:
    """On one device, the table opened with several seats taken, and nobody ever joined them."""
    joined = {
        e.seat for e in export.log if isinstance(e.event, Notice) and e.event.what == "joined"
    }
    taken = {s.number for s in export.seats if s.name and not (s.removed or s.stand_in)}
    dealt_for = {e.seat for e in export.log if e.stand_in}
    opened = taken - joined - dealt_for
    return opened if export.exported_by in opened else {export.exported_by}


def _entry(
    session: GameSession, game: Game[Any], record: EntryRecord[Any, Any], recorder: history.Recorder
) -> LogEntry:
    entry = LogEntry(
        session=session,
        sequence=record.sequence,
        revised=record.sequence,
        seat=record.seat,
        author=record.author,
        edited=record.edited,
        struck=record.struck,
        withdrawn=record.withdrawn,
        stand_in=record.stand_in,
        heard=shown.BY_MACHINE if record.heard else "",
        at=record.at,
        state="" if record.state is None else recorder.record(record.state),
    )
    return keep_audience(store(entry, record.event, game), record.audience)


def _claim(session: GameSession) -> bool:
    """Stores the session's row. False if the same form was sent before, once that import is whole."""
    while True:
        try:
            with atomic():
                session.save(force_insert=True)
            return True
        except IntegrityError:
            if not GameSession.objects.filter(pk=session.id).exists():
                raise
        if Seat.objects.filter(session_id=session.id).exists():
            return False
        time.sleep(0.2)


def _steps(entries: Sequence[LogEntry]) -> Iterator[list[LogEntry]]:
    step, size = [], 0
    for entry in entries:
        step.append(entry)
        size += len(entry.data) + len(entry.folded) + len(entry.state)
        if len(step) == _ENTRIES_IN_A_STEP or size > _CHARACTERS_IN_A_STEP:
            yield step
            step, size = [], 0
    if step:
        yield step


def _size(session: GameSession, entries: Sequence[LogEntry], export: Export[Any, Any]) -> int:
    beside = (session.state, session.dealt, encode(export.pack), encode(export.wording))
    return logs.BLOCK + logs.size_of(entries) + len("".join(beside).encode())


def _store_log(session_id: str, entries: Sequence[LogEntry]) -> None:
    for step in _steps(entries):
        states = texts.with_references(session_id, [entry.state for entry in step])
        for entry, state in zip(step, states, strict=True):
            entry.state = state
        texts.note_mentions(session_id, [(entry.sequence, entry.data) for entry in step])
        with deleting.short_step():
            LogEntry.objects.bulk_create(step)


def _show(table: Table, entry: LogEntry, attached: str) -> None:
    """Search reads a picture's description too."""
    entry.attached = attached
    with speaking(table.session.locale):
        store_words(entry, decode_event(table.game, entry.data), table.game)
    entry.save(update_fields=["attached", "folded"])


def _store_attachments(
    table: Table, records: Sequence[AttachmentRecord], archive: Archive, player: int
) -> None:
    """They count against the importer. No voice is public: its owner's yes was for another link."""
    session = table.session
    for record in records:
        if not limits.on_this_server(record.kind):
            continue
        encoded, entry = archive.encoded(record), record.entry
        columns = {"seat": record.seat, "sequence": entry, "description": record.description}
        with deleting.short_step():
            attaching.keep(session.id, player, record.kind, encoded, **columns)
            attached = shown.column(session.attachments.filter(sequence=entry).order_by("pk"))
            if entry:
                _show(table, session.log.defer("state").get(sequence=entry), attached)
            else:
                session.attached = attached
                session.save(update_fields=["attached"])


def _open(table: Table, held: set[int], saga: sagas.SagaRecord | None) -> None:
    """With its seats, the session appears."""
    writer = Writer(table)
    with atomic():
        Seat.objects.bulk_create(table.all_seats)
        invite_everyone(table)
        writer.touch()
        writer.save()
        characters.keep_up(table, table.state, held)
        if saga:
            sagas.settle(table, saga)


def keep(
    session_id: str,
    game: Game[Any],
    export: Export[Any, Any],
    player: int,
    archive: Archive | None = None,
) -> Seat:
    """The importer hosts, from the seat that made the file. The other seats get fresh invites."""
    session = GameSession(
        id=session_id,
        game=game.slug,
        title=export.title,
        named=export.named,
        **export.settings.columns,
        state=encode(export.state),
        sequence=export.log[-1].sequence,
        host=export.exported_by,
        ending=export.ending or "",
        paused=export.paused,
        imported=True,
        imported_at=timezone.now(),
        dealt=encode(export.dealt_cards),
        created=export.created,
        prepaid=logs.BLOCK,
    )
    places = {s.number: s.place for s in fixed_seats(session_id, game.roles(export.options))}
    seats = [
        Seat(
            session=session,
            number=s.number,
            role=s.role,
            place=places.get(s.number),
            name=s.name,
            removed=s.removed,
            stand_in=s.stand_in,
        )
        for s in export.seats
    ]
    mine = seats[export.exported_by - 1]
    held = _held_by_the_exporter(export)
    others = [s for s in export.seats if s.number not in held and not s.removed]
    solo = bool(others) and all(seat.stand_in for seat in others)
    session.one_device = len(held) > 1 or solo
    for number in held:
        seats[number - 1].player_id = player
    recorder = history.Recorder()
    with speaking(session.locale):
        for seat in seats:  # whatever the file calls it, a stand-in says that it is one
            if game.stand_ins and (manner := game.stand_ins.manner(seat.stand_in)):
                seat.name = say(manner.called)
        entries = [_entry(session, game, record, recorder) for record in export.log]
    # The log's last state may lack something that only this seat may see.
    session.until_whole = recorder.until_whole if recorder.last == export.state else None
    session.state = history.for_the_row(session.state, session.until_whole)
    if export.pack:
        session.deck_id = decks.keep(game, export.pack, export.language, in_play=True)
    if export.saga:
        sagas.place(session, export.saga, player)
    if not _claim(session):
        return Seat.objects.get(session_id=session_id, number=mine.number)
    try:
        with atomic():
            paying.for_log(session_id, _size(session, entries, export), new=True)
        _store_log(session_id, entries)
        table = Table(session, seats)
        if archive:
            _store_attachments(table, export.attachments, archive, player)
        _open(table, held, export.saga)
    except Exception:
        deleting.erase(session_id)
        raise
    log.info("session %s imported with %d entries", session_id, len(entries))
    return mine
