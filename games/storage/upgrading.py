"""Format 1 to format 2. It works on JSON and plain SQL, so it needs no game and no model.

A session of format 1 can be read as it is: each of its entries holds a whole state, texts and all.
It must be upgraded before it changes, or a strike would miss those texts.
"""

import msgspec
from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.models import F

from games.models import ANY_ROLE
from games.storage import history, texts
from games.storage.queries import locking, rows
from games.text.folding import fold

__all__ = ["move_sheets", "upgrade", "upgrade_all"]

_BATCH = 100


def upgrade(session_id: str) -> None:
    """All of the session or none of it."""
    with transaction.atomic(), connection.cursor() as cursor:
        found = rows(
            f"SELECT state FROM games_gamesession WHERE id = %s AND format = 1{locking()}",
            session_id,
        )
        if not found:
            return
        recorder, done = history.Recorder(), 0
        while entries := rows(
            "SELECT sequence, data, state, id, folded FROM games_logentry "
            f"WHERE session_id = %s AND sequence > %s ORDER BY sequence LIMIT {_BATCH}",
            session_id,
            done,
        ):
            texts.note_mentions(session_id, [entry[:2] for entry in entries])
            stored = {
                pk: recorder.record(msgspec.json.decode(s)) for _, _, s, pk, _ in entries if s
            }
            cursor.executemany(
                "UPDATE games_logentry SET state = %s WHERE id = %s",
                list(
                    zip(
                        texts.with_references(session_id, list(stored.values())),
                        stored,
                        strict=True,
                    )
                ),
            )
            cursor.executemany(  # format 1 kept accents for search
                "UPDATE games_logentry SET folded = %s WHERE id = %s",
                [(new, pk) for *_, pk, old in entries if (new := fold(old)) != old],
            )
            done = entries[-1][0]
        state = found[0][0]
        until_whole = recorder.until_whole if msgspec.json.decode(state) == recorder.last else None
        cursor.execute(
            "UPDATE games_gamesession SET format = 2, state = %s, until_whole = %s WHERE id = %s",
            [history.for_the_row(state, until_whole), until_whole, session_id],
        )


def upgrade_all() -> None:
    """One session to a transaction, so if it is stopped it goes on from where it was."""
    waiting = rows("SELECT id FROM games_gamesession WHERE format = 1 ORDER BY id")
    for (session_id,) in waiting:
        upgrade(session_id)
    if waiting and connection.vendor == "sqlite" and not connection.in_atomic_block:
        rows("VACUUM")  # or the file would stay as large as it was


def add_one_links(apps: Apps) -> None:
    """Earlier releases had only links for single roles. `apps` may be a migration's."""
    invite, session = (apps.get_model("games", name) for name in ("Invite", "GameSession"))
    lacking = session.objects.exclude(invites__role=ANY_ROLE).values_list("pk", flat=True)
    invite.objects.bulk_create([invite(session_id=pk, role=ANY_ROLE) for pk in lacking], _BATCH)


def move_sheets(apps: Apps) -> None:
    """Format 1 kept a character's one sheet on the character. `apps` may be a migration's."""
    characters, sheets, sessions = (
        apps.get_model("games", name).objects for name in ("Character", "Sheet", "GameSession")
    )
    with transaction.atomic():
        sessions.filter(imported=True, imported_at=None).update(imported_at=F("updated"))
        for character in [c for c in characters.exclude(source="").iterator() if c.sheet]:
            seats = dict(character.seats.values_list("session_id", "number"))
            found = sessions.filter(pk=character.source).values_list("created", "sequence")
            started, sequence = found.first() or (None, 0)
            sheets.create(
                character=character,
                source=character.source,
                seat=seats.pop(character.source, None),
                sequence=sequence,
                started=started,
                game=character.origin,
                name=character.name,
                details=character.details,
                lines=character.sheet,
            )
            # With a seat in another session, it may have been written there.
            character.source = "" if seats else character.source
            character.sheet, character.origin = [], ""
            character.save()
