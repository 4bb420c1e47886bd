"""Pictures at the table: the card's fold that adds them, and portraits on the sheet."""

from collections.abc import Mapping

from django.utils.safestring import SafeString

from games.attachments import limits, shown
from games.attachments.models import SCENE
from games.attachments.shown import Attached
from games.models import LogEntry, Seat
from games.render.fragments import piece, render
from games.tables import pictures
from games.tables.table import Table
from games.tables.telling import tell
from games.tables.visibility import Reader

__all__: list[str] = []

Portraits = Mapping[int, Attached]


def portraits(table: Table) -> Portraits:
    if not table.session.attached:
        return {}
    found = (shown.portrait(table.session, seat.number) for seat in table.all_seats)
    return {portrait.seat: portrait for portrait in found if portrait}


def with_the_rest(sheet: str, table: Table, found: Portraits) -> str:
    """Adds those that the game's own sheet has not placed, as before their character is written."""
    rest = (
        piece("pictures/portrait.jinja", portrait=portrait, name=table.all_seats[number - 1].name)
        for number, portrait in found.items()
        if portrait.token not in sheet and table.seat(number)
    )
    return SafeString(" ".join((*rest, sheet))) if found else sheet


def of_passage(reader: Reader, entry: LogEntry) -> str:
    """For its dialog."""
    table, told = reader.table, tell(reader.table.game, entry)
    mine = bool(reader.seat and pictures.teller(table, reader.seat, entry))
    adding = mine and pictures.can_have_one(told) and limits.allowed(table.session, SCENE)
    if not (adding or told.picture):
        return ""
    return render(
        "pictures/of_passage.jinja",
        entry=entry.sequence,
        picture=told.picture,
        mine=mine,
        adding=adding,
        most_bytes=limits.MOST_UPLOAD_BYTES,
    )


class Fold:
    """Once pictures are turned off, it stays for as long as there are any to remove."""

    def __init__(self, table: Table) -> None:
        self.adding = limits.allowed(table.session, SCENE)
        self.cover, self.portraits = shown.cover(table.session), portraits(table)
        self.with_characters = {role.name for role in table.roles.values() if role.has_character}

    def for_seat(self, seat: Seat, *, aloud: bool) -> str:
        """A passage that can be told `aloud` shares its row, since the drawer has room for one."""
        if not (self.adding or self.cover or self.portraits):
            return piece("recording/unrecorded.jinja") if aloud else ""
        return piece(
            "pictures/fold.jinja",
            aloud=aloud,
            adding=self.adding,
            most_bytes=limits.MOST_UPLOAD_BYTES,
            has_character=seat.role in self.with_characters,
            portrait=self.portraits.get(seat.number),
            others=[other for other in self.portraits.values() if other.seat != seat.number],
            cover=self.cover,
        )
