"""Everything that is a player's, as one ZIP file. docs/playing.md says what is in it."""

import json
import zipfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.serializers.json import DjangoJSONEncoder

from games.actions.amending import amendable
from games.alerts.models import Preference, Subscription
from games.attachments import contents, shown
from games.attachments.models import Attachment
from games.gatherings.models import Guest, Organiser
from games.library.exports import archive
from games.library.exports.markdown import to_markdown
from games.models import Character, Device, Upload
from games.own_data import belongings
from games.packs import decks, files
from games.tables.entries import decode_event
from games.tables.table import Table
from games.tables.visibility import Reader
from games.text.language import speaking
from games.text.names import file_name

__all__: list[str] = []

_SHEET = ("game", "name", "details", "lines", "started")


def _about(player: int) -> dict[str, Any]:
    """Nothing that would let its reader play as them, or post alerts to them."""
    characters = Character.objects.filter(player=player).prefetch_related("sheets")
    subscriptions = Subscription.objects.filter(device__player=player)
    preferences = Preference.objects.filter(seat__player=player)
    return {
        "devices": Device.objects.filter(player=player).count(),
        "push_services": [urlsplit(one.url).hostname for one in subscriptions],
        "alert_preferences": list(preferences.values("seat__session", "silenced", "handle")),
        "characters": [
            {
                "name": character.name,
                "details": character.details,
                "origin": character.origin,
                "sheets": [
                    {key: getattr(s, key) for key in _SHEET} for s in character.sheets.all()
                ],
            }
            for character in characters
        ],
        "guest_at": list(
            Guest.objects.filter(player=player).values("gathering__title", "name", "wish")
        ),
        "organiser_of": list(
            Organiser.objects.filter(player=player).values("gathering__title", "gathering__about")
        ),
    }


def _session(file: zipfile.ZipFile, scratch: Path, table: Table, player: int) -> dict[str, Any]:
    session, held = table.session, belongings.held(table, player)
    for row in held:
        reader = Reader(table, row)
        name = f"sessions/{file_name(table.title)} {session.id}-{row.number}"
        file.writestr(f"{name}.md", to_markdown(reader, talk=True))
        if reader.seat:
            archive.write(scratch, reader)
            file.write(scratch, f"{name}.wayside", zipfile.ZIP_STORED)
    earlier = belongings.written_before_leaving(table, player).order_by("sequence")
    return {
        "id": session.id,
        "game": session.game,
        "seats": [{"number": row.number, "role": row.role, "name": row.name} for row in held],
        # The rest of that story is no longer theirs to read.
        "words_at_lost_seats": [
            words.text
            for entry in earlier
            for _field, words in amendable(decode_event(table.game, entry.data))
            if not words.unwritten
        ],
    }


def write(path: Path, player: int) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as file:
        sessions = []
        for session_id in belongings.session_ids(player):
            table = Table.load(session_id)
            with speaking(table.session.locale):
                sessions.append(_session(file, path.with_suffix(".part"), table, player))
        for upload in Upload.objects.filter(player=player).iterator():
            name = f"packs/{file_name(upload.name)} {upload.pk}.csv"
            file.writestr(name, files.write(decks.decoded(upload.cards)))
        for one in Attachment.objects.filter(player=player, hidden=False):
            name = f"{one.kind}s/{one.session_id}-{one.pk}.{shown.Attached.of(one).extension}"
            file.writestr(name, contents.read(one.token), zipfile.ZIP_STORED)
        about = _about(player) | {"sessions": sessions}
        file.writestr(
            "me.json", json.dumps(about, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        )
