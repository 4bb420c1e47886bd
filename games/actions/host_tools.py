"""The host's tools. None of them can leave a table without a host."""

from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from games.actions import saga_links
from games.actions.attaching import allow_attachments
from games.actions.seating import host_from, note_leaving
from games.actions.solo_table import another_seat, house_rule
from games.actions.stand_in_seats import stand_in
from games.actions.transaction import Writer
from games.models import ABANDONED, ANY_ROLE, NO_SEAT, Invite, Knock, LogEntry, Seat, new_token
from games.quotas import logs, paying
from games.tables.events import Abandoned, Notice
from games.tables.table import Table
from rules.messages import _, counted
from rules.refusals import IllegalMove

__all__ = [
    "HOST_SILENCE", "TOOLS", "abandon", "claim_hosting", "hand_over", "holder", "host_has_gone",
    "must_be_as_shown", "pass_hosting", "remove", "replace_invite", "share", "unshare",
]  # fmt: skip

HOST_SILENCE = timedelta(days=14)


def _other(writer: Writer, host: Seat, target: str) -> Seat:
    seat = next((seat for seat in writer.table.seats if str(seat.number) == target), None)
    if seat is None:
        raise IllegalMove(_("That seat is no longer at the table."))
    if seat is host:
        raise IllegalMove(_("That is the host’s own seat. Pass hosting on first."))
    return seat


def holder(seat: Seat) -> str:
    """Changes whenever the seat changes hands."""
    return f"{seat.since}:{seat.player_id is not None:d}:{seat.stand_in}"


def must_be_as_shown(table: Table, target: str, shown: str) -> None:
    """A form says whom its page showed in the seat. One from before forms did so is believed."""
    seat = next((seat for seat in table.seats if str(seat.number) == target), None)
    if seat and shown and shown != holder(seat):
        raise IllegalMove(_("That seat has changed hands since, so nothing was done."))


def empty(writer: Writer, seat: Seat) -> None:
    # Their own requests go. Others who asked by the same link go on waiting, though it is revoked.
    Knock.objects.filter(invite__session=writer.session, player_id=seat.player_id or 0).delete()
    note_leaving(writer, seat)
    seat.former_id = seat.player_id or seat.former_id
    seat.player = seat.character = None
    seat.name, seat.stand_in = "" if seat.stand_in else seat.name, ""
    seat.since = writer.session.sequence
    seat.save()
    seat.invites.update(revoked=True)
    if seat.number == writer.session.host:  # by an organiser, who then hosts alone again
        writer.session.host = NO_SEAT
    writer.session.undo = ""
    writer.reseated = True


def _replace(invite: Invite) -> None:
    Invite.objects.filter(pk=invite.pk).update(revoked=True)
    Invite.objects.create(session_id=invite.session_id, role=invite.role, seat_id=invite.seat_id)


def hand_over(writer: Writer, host: Seat, target: str) -> None:
    seat = _other(writer, host, target)
    if writer.session.ending:
        raise IllegalMove(_("The game is over, so its seats take no new players."))
    if seat.player_id or seat.stand_in:
        name = seat.name
        empty(writer, seat)
        Invite.objects.create(session=writer.session, role=seat.role, seat=seat)
        writer.record(host, [Notice("vacated", name)])


def remove(writer: Writer, host: Seat, target: str) -> None:
    """A seat that the game can't do without is emptied and gets a new invite."""
    seat, table = _other(writer, host, target), writer.table
    if seat.place is not None and not (seat.player_id or seat.stand_in):
        return
    name, person, seat.removed = seat.name, not seat.stand_in, seat.place is None
    empty(writer, seat)
    state, happened = table.game.leave(table.state, seat.in_rules) if seat.removed else (None, [])
    writer.record(host, [Notice("removed", name), *happened], state)
    if person:  # or the link that they came by would seat them again
        theirs = writer.session.invites.filter(role__in=(seat.role, ANY_ROLE), seat=None)
        for invite in theirs.filter(revoked=False):
            _replace(invite)
    if not seat.removed:
        Invite.objects.create(session=writer.session, role=seat.role, seat=seat)


def pass_hosting(writer: Writer, host: Seat, target: str) -> None:
    seat = _other(writer, host, target)
    if seat.player_id is None:
        raise IllegalMove(_("Nobody sits there, and a table always needs a host."))
    _make_host(writer, seat)


def _make_host(writer: Writer, seat: Seat) -> None:
    host_from(writer, seat)
    writer.record(None, [Notice("hosting", seat.name)])


def host_has_gone(table: Table) -> bool:
    session, host = table.session, table.host
    if session.gathering_id:
        return False
    if host and host.number == NO_SEAT and host.player_id is None:  # they were forgotten
        return True
    lately = timezone.now() - HOST_SILENCE
    entries = LogEntry.objects.filter(session_id=session.id, at__gt=lately)
    signed = entries.filter(seat=session.host or None).exclude(author="")
    heard = signed | entries.filter(data__contains='"what":"hosting"')
    began = session.imported_at or session.created
    return not session.ending and began < lately and not heard.exists()


def claim_hosting(writer: Writer, seat: Seat) -> None:
    if not host_has_gone(writer.table):
        raise IllegalMove(
            counted(
                "Only the host can do that, until they are silent for {count} day.",
                "Only the host can do that, until they are silent for {count} days.",
                HOST_SILENCE.days,
            )
        )
    _make_host(writer, seat)


def replace_invite(writer: Writer, host: Seat, target: str) -> None:
    for invite in writer.session.invites.filter(revoked=False):
        if str(invite.pk) == target:
            _replace(invite)
            logs.charge(writer.session, logs.ROW, new=False)  # the revoked one stays
            invite.knocks.all().delete()
            writer.touch()


def abandon(writer: Writer, host: Seat, target: str) -> None:
    session = writer.session
    if not session.ending:
        session.ending, session.undo, session.paused = ABANDONED, "", False
        writer.record(host, [Abandoned()])


def share(writer: Writer, host: Seat, target: str) -> None:
    if not writer.table.may_share(host):
        raise IllegalMove(_("Here, only the organiser can make a public link."))
    paying.must_not_be_barred()
    if not writer.session.share:
        writer.session.share = new_token()
        writer.record(host, [Notice("shared")])
        if writer.session.saga:
            saga_links.share(writer, host)


def unshare(writer: Writer, host: Seat, target: str) -> None:
    if link := writer.session.share:
        if len(target) == len(link) and target != link:  # an older form names no link
            raise IllegalMove(_("That link was already revoked. This is a newer one."))
        writer.session.share = None
        writer.record(host, [Notice("unshared")])
        if writer.session.shared_with:
            saga_links.unshare(writer)


TOOLS: dict[str, Callable[[Writer, Seat, str], None]] = {
    tool.__name__: tool
    for tool in (
        hand_over,
        remove,
        pass_hosting,
        replace_invite,
        stand_in,
        abandon,
        share,
        unshare,
        another_seat,
        house_rule,
        allow_attachments,
    )
}
