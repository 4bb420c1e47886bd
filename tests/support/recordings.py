"""Moves that carry a recording."""

from django.core.files.uploadedfile import SimpleUploadedFile

from games.actions import spoken
from games.heavy.in_sealed import Encoded
from tests.support import actions
from tests.support.browsing import filled
from tests.support.tones import PITCH, heard, tone

__all__ = ["PITCH", "address", "heard", "post", "record", "tone"]


def post(guest, form, content, htmx=False, **values):
    """Sends a form of the guest's page with a recording, as a browser without scripts would."""
    file = SimpleUploadedFile("voice.webm", content)
    return guest.client.post(
        form["action"],
        filled(form, words="") | values | {"recording": file},
        headers={"HX-Request": "true"} if htmx else {},
    )


def record(guest, move, /, content=b"a voice", milliseconds=2000, **values):
    """A recorded move, with no page and no encoding. Returns the sequence number of its entry."""
    with actions.changing(guest) as writer:
        seat = writer.table.seat(guest.number)
        offer = next(offer for offer in writer.table.offers(seat) if offer.name == move)
        values = {"move": move, "prompt": offer.prompt, **values}
        spoken.move(writer, seat, values, Encoded(content, "audio/mpeg", milliseconds))
        return next(entry.sequence for entry in writer.added if entry.attached)


def address(guest, sequence):
    """Of the recording that the guest's page shows in an entry, or None."""
    audio = guest.page().select_one(f'[data-entry="{sequence}"] audio')
    return audio and audio["src"]
