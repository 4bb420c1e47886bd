"""A table's recordings get their words, from the queue.

A table has one job, which hears one piece and then goes to the back of the queue. So a long
recording holds up no other table, and a kill loses only that piece. The job's `details` say which
entry it is at, and what it has heard of that so far.
"""

import logging
import threading
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.dispatch import receiver
from pebble import ProcessExpired

from games.actions import attaching, spoken
from games.actions.transaction import Writer, changing, follows
from games.attachments import contents, shown
from games.attachments.models import RECORDING, Attachment
from games.heavy.children import release_database
from games.models import LogEntry
from games.queue import worker
from games.queue.models import Job
from games.queue.tasks import Later, outbound
from games.speech import in_child, names
from games.speech.child import Child
from games.speech.fitting import fitted
from games.tables import aloud
from games.tables.entries import decode_event
from games.tables.table import Table
from games.text.language import speaking
from rules.offers import Field

__all__: list[str] = []

log = logging.getLogger("wayside")

LINE = "speech"
PIECE_SECONDS = 600  # far more than it takes, since the child gives way to everything else
MOST_ATTEMPTS = 3  # at one piece, if the child dies

child = Child()


def _report(reason: object) -> None:
    log.warning(
        "The speech model %s failed, so tellers are asked for a line: %s",
        settings.SPEECH_MODEL,
        reason,
    )


def _fetch() -> None:
    with suppress(Later):
        try:
            child.ask(in_child.fetch, settings.SPEECH_MODEL)
        except (in_child.ModelFailed, ProcessExpired) as error:
            _report(error)


@receiver(worker.started)
def fetch_the_model(**_signal: Any) -> None:
    if settings.SPEECH_MODEL and settings.RECORDINGS:
        threading.Thread(target=_fetch, name="speech", daemon=True).start()


@receiver(worker.stopping)
def stop_the_child(**_signal: Any) -> None:
    child.stop()


def _wordless(table: Table, entry: LogEntry) -> Field | None:
    """The field to fill, while the entry has a recording and no words."""
    event = decode_event(table.game, entry.data)
    return aloud.wordless(event) if shown.on(entry, RECORDING) else None


def _awaiting(session_id: str) -> LogEntry | None:
    entries = LogEntry.objects.filter(session_id=session_id, heard=shown.AWAITED)
    return entries.defer("state").order_by("sequence").first()


@attaching.on_recording
def await_words(writer: Writer, entry: LogEntry, _recording: Attachment) -> None:
    if settings.SPEECH_MODEL and _wordless(writer.table, entry):
        spoken.mark(writer, entry, shown.AWAITED)
        if not hear.jobs(writer.session.id).exists():
            hear.schedule(writer.session.id, line=LINE)


@follows
def erase_pieces(writer: Writer) -> None:
    """A strike also erases what has been heard so far."""
    if settings.SPEECH_MODEL and (
        settled := [entry.sequence for entry in writer.revised if entry.heard != shown.AWAITED]
    ):
        hear.jobs(writer.session.id).filter(details__entry__in=settled).update(details={})


def _next_piece(job: Job, recording: str, number: int, *hints: str) -> in_child.Heard | None:
    """None if it can't be heard."""
    sound = contents.read(recording)
    if not (sound and settings.SPEECH_MODEL):
        return None
    release_database()
    try:
        return child.ask(
            in_child.hear, settings.SPEECH_MODEL, sound, number, *hints, seconds=PIECE_SECONDS
        )
    except (in_child.ModelFailed, ProcessExpired, TimeoutError) as error:
        if isinstance(error, ProcessExpired) and job.attempts < MOST_ATTEMPTS:
            raise Later from None
        _report(error)
        return None


@outbound("hear")
def hear(job: Job) -> None:
    table, entry = Table.load(job.session_id), _awaiting(job.session_id)
    language = (table.session.played_in or table.session.language).partition("-")[0]
    known, piece = names.names(table), None
    pieces: list[str] = []
    if entry and (recording := shown.on(entry, RECORDING)):
        pieces = job.details["pieces"] if job.details.get("entry") == entry.sequence else []
        prompt = names.prompt(known, language)
        piece = _next_piece(job, recording.token, len(pieces), language, prompt)

    with changing(job.session_id) as writer, speaking(writer.session.locale):
        writer.played = False
        # Meanwhile its teller may have typed, anyone may have struck it, and after a slow piece
        # another process may have got further.
        now, latest = _awaiting(job.session_id), hear.jobs(job.session_id).first()
        progress = latest.details if latest else {}
        if entry and now == entry and progress == job.details:
            field, progress = _wordless(writer.table, now), {}
            pieces = [*pieces, piece.text] if piece else []
            if field and piece and not piece.is_last:
                progress = {"entry": entry.sequence, "pieces": pieces}
            elif field and (text := fitted(field, " ".join(pieces), language, known)):
                spoken.write(writer, now, text)
            else:
                spoken.mark(writer, now, "")
        if _awaiting(job.session_id):
            hear.schedule(job.session_id, line=LINE, **progress)
        else:
            hear.cancel(job.session_id)
