"""Getting back in: a browser that has lost its seat knocks, and the host answers."""

import secrets
from collections.abc import Mapping

from django.core.exceptions import PermissionDenied
from django.urls import reverse

from games.actions.transaction import Writer
from games.models import Invite, Knock, Seat
from games.tables.events import Notice
from games.tables.knocks import knocks_at
from games.tables.table import Table
from rules.messages import _
from rules.refusals import IllegalMove

__all__ = ["MOST_KNOCKS", "answer", "knock", "seats_to_ask_for", "ways_in"]

MOST_KNOCKS = 20


def seats_to_ask_for(table: Table, invite: Invite, player: int | None) -> list[Seat]:
    """Never the host's, and none for the host, who would be answering themselves."""
    host = table.host
    hosting = host.player_id if host else None
    if invite.revoked or (player and player == hosting):
        return []
    return [seat for seat in table.seats if seat.player_id not in (None, hosting, player)]


def ways_in(table: Table, origin: str) -> dict[int, str]:
    """By seat, a link to knock with. Its invite grants no more than that player was once sent."""
    return {
        seat.number: origin + reverse("knock", args=[invite.token])
        for invite in table.session.invites.filter(revoked=False)
        for seat in seats_to_ask_for(table, invite, None)
        if invite.seat_id == seat.pk or (invite.seat_id is None and invite.role == seat.role)
    }


def knock(writer: Writer, invite: Invite, player: int, number: str) -> None:
    table = writer.table
    invite.refresh_from_db(fields=["revoked"])  # now that the session is locked
    seat = next(
        (s for s in seats_to_ask_for(table, invite, player) if str(s.number) == number), None
    )
    if seat is None:
        raise IllegalMove(_("That seat can’t be asked for. Pick your name again, or ask the host."))
    waiting = knocks_at(table)
    if any(k.player_id == player and k.seat_id == seat.pk for k in waiting):
        return
    others = [k for k in waiting if k.player_id != player]
    if len(others) >= MOST_KNOCKS:
        raise IllegalMove(_("Too many are waiting to be let in. Ask the host to answer them."))
    Knock.objects.filter(seat__session=table.session).exclude(
        pk__in=[k.pk for k in others]
    ).delete()
    free = sorted(set(range(100, 1000)) - {k.code for k in others})
    Knock.objects.create(
        invite=invite,
        seat=seat,
        player_id=player,
        holder=seat.player_id or 0,
        code=secrets.choice(free),
    )
    writer.touch()


def answer(writer: Writer, host: Seat, values: Mapping[str, str]) -> None:
    table = writer.table
    if not table.hosted_from(host):
        raise PermissionDenied(_("Only the host can do that."))
    asked = next((k for k in knocks_at(table) if str(k.pk) == values.get("target")), None)
    if values.get("tool") != "let_in":
        if asked:
            asked.delete()
            writer.touch()
        return
    if asked is None:
        raise IllegalMove(_("That request has been answered or withdrawn."))
    let_in(writer, host, next(s for s in table.seats if s.pk == asked.seat_id), asked.player_id)


def let_in(writer: Writer, host: Seat, seat: Seat, player: int) -> None:
    """The seat alone changes hands, so none of its last holder's other games comes with it."""
    Knock.objects.filter(seat=seat).delete()
    # The character is its owner's, with sheets from elsewhere. A new one follows this sheet.
    seat.former_id, seat.player_id, seat.character = seat.player_id, player, None
    seat.save()
    writer.record(host, [Notice("let_in", seat.name)])
    writer.reseated = True
