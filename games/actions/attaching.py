"""Adding and erasing recordings and pictures. Whoever calls these has checked who may."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet
from django.http import Http404

from games.actions.transaction import Writer, changing
from games.attachments import contents, limits, shown
from games.attachments.models import PORTRAIT, RECORDING, SCENE, Attachment
from games.heavy.in_sealed import Encoded
from games.models import LogEntry, Seat
from games.quotas import paying
from games.render.frames import PAGE
from games.storage import erasing
from games.tables.entries import decode_event, for_search
from games.text.language import speaking

__all__: list[str] = []

Listener = Callable[[Writer, LogEntry, Attachment], None]
LISTENERS: list[Listener] = []


def on_recording(listener: Listener) -> Listener:
    """Have this called inside the transaction of each recorded move, before its entry is saved."""
    LISTENERS.append(listener)
    return listener


def of(writer: Writer) -> QuerySet[Attachment]:
    return Attachment.objects.filter(session_id=writer.session.id)


def standing(writer: Writer) -> QuerySet[Attachment]:
    """Not those that a class's strike holds, which only the organiser's answer may change."""
    return of(writer).filter(hidden=False)


def in_place(writer: Writer, kind: str, seat: int, sequence: int | None) -> QuerySet[Attachment]:
    """The entry's one of that kind, the seat's portrait or the table's cover."""
    there = standing(writer).filter(kind=kind, sequence=sequence)
    return there.filter(seat=seat) if kind == PORTRAIT else there


def keep(
    session_id: str, player: int | None, kind: str, encoded: Encoded, **columns: Any
) -> Attachment:
    """Stores one, if there is room. No page shows it before `restate`."""
    limits.must_have_room(session_id, len(encoded.content))
    paying.for_upload(len(encoded.content))
    attachment = Attachment.objects.create(
        session_id=session_id,
        player_id=player,
        kind=kind,
        media_type=encoded.media_type,
        size=len(encoded.content),
        milliseconds=encoded.milliseconds,
        width=encoded.width,
        height=encoded.height,
        **{"public": kind != RECORDING, **columns},
    )
    contents.write(attachment, encoded.content)
    return attachment


def revise(writer: Writer, sequence: int, **columns: Any) -> None:
    """Sets columns of an entry, which open pages then get anew. It may be one of this change's."""
    session = writer.session
    if sequence <= writer.sequence_before:
        if session.sequence == writer.sequence_before:
            writer.touch()
        columns["revised"] = session.sequence
        row = LogEntry.objects.filter(session_id=session.id, sequence=sequence)
        row.update(**columns)
        if all(entry.sequence != sequence for entry in writer.revised):
            writer.revised += row.defer("state", "folded")
    for entry in (*writer.added, *writer.revised):
        if entry.sequence == sequence:
            for name, value in columns.items():
                setattr(entry, name, value)


def restate(writer: Writer, sequence: int | None) -> None:
    """Brings up to date what an entry shows, or else the table's portraits and cover."""
    attached = shown.column(of(writer).filter(sequence=sequence).order_by("pk"))
    if sequence is None:
        writer.touch()
        writer.session.attached = attached
    else:
        revise(writer, sequence, attached=attached)
        _index(writer, sequence)


def restate_many(writer: Writer, sequences: Collection[int]) -> None:
    """In a few queries, however many they are. Open pages get the latest of them anew."""
    if not sequences:
        return
    writer.touch()
    theirs = defaultdict(list)
    for attachment in of(writer).filter(sequence__in=sequences).order_by("pk"):
        theirs[attachment.sequence].append(attachment)
    log = LogEntry.objects.filter(session_id=writer.session.id).defer("state", "folded")
    entries = list(log.filter(sequence__in=sequences).order_by("sequence"))
    for entry in entries:
        entry.attached, entry.revised = (
            shown.column(theirs[entry.sequence]),
            writer.session.sequence,
        )
    LogEntry.objects.bulk_update(entries, ["attached", "revised"], batch_size=100)
    writer.revised += entries[-PAGE["story"] :]


def _index(writer: Writer, sequence: int) -> None:
    """Search finds a passage by its picture's description too."""
    game = writer.table.game
    for entry in [entry for entry in writer.revised if entry.sequence == sequence][:1]:
        event, picture = decode_event(game, entry.data), shown.on(entry, SCENE)
        with speaking(writer.session.locale):
            revise(writer, sequence, folded=for_search(event, entry.author, game, picture))


def erase(writer: Writer, attachments: QuerySet[Attachment]) -> None:
    if places := set(attachments.values_list("sequence", flat=True)):
        attachments.delete()
        erasing.after_commit()
        for sequence in places:
            restate(writer, sequence)


def attach(
    writer: Writer,
    seat: Seat,
    kind: str,
    encoded: Encoded,
    *,
    sequence: int | None = None,
    **columns: Any,
) -> Attachment:
    """It replaces whatever is `in_place`."""
    session = writer.session
    limits.must_be_allowed(session, kind)
    erase(writer, in_place(writer, kind, seat.number, sequence))
    columns |= {"seat": seat.number, "sequence": sequence}
    attachment = keep(session.id, seat.player_id, kind, encoded, **columns)
    restate(writer, sequence)
    return attachment


def erase_all_of(player: int) -> None:
    """At every table. The words of their passages stay."""
    theirs = Attachment.objects.filter(player_id=player)
    for session_id in set(theirs.values_list("session_id", flat=True)):
        with suppress(Http404), changing(session_id) as writer:  # or it is being deleted
            writer.played = False
            erase(writer, theirs.filter(session_id=session_id))


def allow_attachments(writer: Writer, host: Seat, target: str) -> None:
    """The host's tool. `target` is such as "recordings:off"."""
    what, _colon, position = target.partition(":")
    if what in ("recordings", "pictures") and getattr(writer.session, what) != (position == "on"):
        setattr(writer.session, what, position == "on")
        writer.touch()
