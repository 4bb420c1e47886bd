"""One public link for a saga. It opens the sessions that were shared together, and no other."""

from games.actions.transaction import Writer, changing
from games.models import Seat, new_token
from games.tables import sagas
from games.tables.events import Notice

__all__: list[str] = []


def share(writer: Writer, host: Seat) -> None:
    """Also every other session that the same player could have shared by itself."""
    session = writer.session
    others = sagas.sessions(session).exclude(pk=session.pk)
    session.shared_with = new_token()
    for one in list(others.filter(seats__player_id=host.player_id or 0).distinct().values("pk")):
        with changing(one["pk"]) as other:
            table = other.table
            rows = (*table.seats_of(host.player_id), table.seatless_host_for(host.player_id))
            if sharer := next((row for row in rows if row and table.may_share(row)), None):
                other.session.shared_with, other.played = session.shared_with, False
                if not other.session.share:
                    other.session.share = new_token()
                    other.record(sharer, [Notice("shared")])


def unshare(writer: Writer) -> None:
    """Whoever had one of their links was led to the others', so they all go."""
    session = writer.session
    together = sagas.sessions(session).filter(shared_with=session.shared_with)
    for one in list(together.exclude(pk=session.pk).values_list("pk", flat=True)):
        with changing(one) as other:
            other.session.share, other.session.shared_with, other.played = None, "", False
            other.touch()
    session.shared_with = ""
