"""An export imports to an equal table."""

import gzip
import json
from io import BytesIO
from zipfile import ZipFile

from tests.seams import table_settings
from tests.seams.faults import accepted, require_equal

FILES = ("export.json", "export.wayside")


def _content(data, kind):
    if data.startswith(b"PK"):
        return json.loads(ZipFile(BytesIO(data)).read("game.json"))
    return json.loads(gzip.decompress(data) if kind == "export.wayside" else data)


def import_copy(world, reader, kind, importer):
    """Seats the importer at a copy of the table."""
    data = world.get(reader, kind).content
    response = importer.upload(data)
    accepted(response, "an export is refused")
    copy = importer.sit(response).session
    table_settings.must_be(copy, world.settings, "an import")
    # An open vote is the Voices' secret (D21), so a copy may ask them again.
    voices = {str(number) for number, seat in world.seats.items() if seat.role == "voice"}
    if world.session.options.get("journeyers", "1") == "1":
        waits = (set(session.waiting.split(",")) - voices for session in (copy, world.session))
        require_equal(*map(sorted, waits), "an import waits for other seats")
    first, second = _content(data, kind), _content(importer.get(kind).content, kind)
    left_behind = {"attachments"} if kind == "export.json" else set()
    for key in sorted((first.keys() | second.keys()) - {"imported"} - left_behind):
        require_equal(first.get(key), second.get(key), f"an import differs in '{key}'")
    return importer


def delete(browser, url):
    accepted(browser.post(f"{url}delete/"), "a table can't be deleted")
