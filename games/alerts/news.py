"""What an alert says: the title, names, the kind of move and the table's address, and no more."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from django.urls import reverse

from games.models import Seat
from games.tables.sequels import opener
from games.tables.table import Table
from rules.messages import AND, SPACE, _, joined
from rules.offers import awaited, my_move

Kind = Literal["turn", "reminder", "nudge", "ended", "again", "saga", "knock", "test"]


class News(NamedTuple):
    table: Table
    kind: Kind
    seats: Sequence[Seat]  # whose move it is
    nudger: str = ""

    @property
    def path(self) -> str:
        """It leads a browser to the seat that its cookie holds, and anyone else to a refusal."""
        return reverse("my-seat", args=[self.table.session.id])

    def to_player(self) -> str:
        moves = [my_move(self.table.due(seat)) for seat in self.seats[:1]]
        return joined([self._lead(), *moves], SPACE)

    def to_group(self) -> str:
        names: dict[str, list[str]] = {}
        for seat in self.seats:
            names.setdefault(self.table.due(seat), []).append(seat.name)
        moves = [awaited(due, joined(group, last=AND)) for due, group in names.items()]
        return joined([self._lead(), *moves], SPACE)

    def _lead(self) -> str:
        match self.kind:
            case "turn":
                return ""
            case "reminder":
                return _("A day has gone by.")
            case "nudge":
                return _("{name} sends a nudge.", name=self.nudger)
            case "ended":
                return _("The game has ended.")
            case "again":
                return _(
                    "{name} has opened the next table. Take your seat.", name=opener(self.table)
                )
            case "saga":
                return _("The story goes on. Take your seat.")
            case "knock":
                return _("Someone asks the host to let them back in.")
            case "test":
                return _("This is a test. Wayside will say here whose move it is.")
