"""Changing a gathering. It is locked before any of its tables, never after."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.http import Http404

from games.actions.transaction import Writer, atomic, changing
from games.gatherings.models import Gathering
from games.models import Seat
from games.tables.table import Table
from games.text.language import speaking
from rules.messages import _

__all__: list[str] = []

GONE = _("There is no such gathering here. Its organiser may have deleted it.")


@contextmanager
def locked(gathering: Gathering) -> Iterator[None]:
    """Reads it afresh, and afterwards saves whatever was set on it."""
    with atomic():
        # A full lock would wait for moves at its tables, whose rows refer to it.
        rows = Gathering.objects.select_for_update(no_key=True)
        try:
            gathering.refresh_from_db(from_queryset=rows)
        except Gathering.DoesNotExist:
            raise Http404(GONE) from None
        yield
        gathering.save()


def change_table(session_id: str, change: Callable[[Writer], object]) -> None:
    """One of many tables, so it is passed over if it has just been deleted."""
    with suppress(Http404), changing(session_id) as writer, speaking(writer.session.locale):
        writer.played = False
        change(writer)


def organiser_at(table: Table) -> Seat:
    """The row from which all of a gathering's organisers host one of its tables."""
    assert table.seatless_host
    return table.seatless_host
