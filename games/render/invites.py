"""A table's invites, as its host is shown them."""

from collections.abc import Iterable
from typing import Any

from games.models import ANY_ROLE, Invite
from games.tables.table import Table

__all__: list[str] = []


def invite_links(table: Table) -> dict[str, Any]:
    """The one link, and the links for single roles."""
    live = list(table.session.invites.filter(revoked=False).order_by("pk"))
    one_link = next((invite for invite in live if invite.role == ANY_ROLE), None)
    return {"one_link": one_link, "invites": _for_roles(table, [i for i in live if i != one_link])}


def _for_roles(table: Table, invites: Iterable[Invite]) -> list[dict[str, Any]]:
    vacant = {seat.pk: seat for seat in table.seats if seat.player_id is None}
    manners = table.game.stand_ins.manners if table.game.stand_ins else ()
    usual = {manner.role: manner.name for manner in reversed(manners)}
    found = [
        {
            "invite": invite,
            "role": table.roles[invite.role],
            "seat": (seat := vacant.get(invite.seat_id or 0)),
            "promised": seat and table.promised(seat),
            "stand_in": seat and not seat.stand_in and usual.get(seat.role),
        }
        for invite in invites
        if invite.seat_id is None or invite.seat_id in vacant
    ]
    return sorted(found, key=lambda item: item["seat"] is None)
