"""Counting what a request stores against its player and its address, or refusing it.

Call these in the transaction that stores, so that a refusal undoes it. What the server does by
itself has no payer, and is never refused.
"""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet, Sum
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.models import Device
from games.quotas import disk, usage
from games.quotas.models import AddressCharge, Bar, Charge
from rules.messages import _
from rules.refusals import IllegalMove

__all__: list[str] = []

MB = 2**20
DAY = timedelta(days=1)
_GRACE = 1.25  # times a quota, for what must not be stopped by it, such as a pause or a strike

DISK_FULL = _(
    "This server’s disk is nearly full, so it takes no new games, imports or uploads. "
    "Running games go on. Tell whoever runs it."
)
BARRED = _("Whoever runs this server has barred you from starting games, uploading and sharing.")


class NoRoom(IllegalMove):
    pass


class Payer(NamedTuple):
    device: str  # its key
    address: str

    @property
    def player(self) -> int | None:
        return Device.objects.filter(key=self.device).values_list("player", flat=True).first()

    @property
    def network(self) -> str:
        """A home has a whole /64 of IPv6 addresses, so those count as one."""
        address = self.address
        with suppress(ValueError):
            six = ipaddress.IPv6Address(address)
            address = str(six.ipv4_mapped or ipaddress.IPv6Network((six, 64), strict=False))
        return salted_hmac("address", address, algorithm="sha256").hexdigest()[:32]


payer: ContextVar[Payer | None] = ContextVar("payer", default=None)


@contextmanager
def paid_by(who: Payer | None) -> Iterator[None]:
    token = payer.set(who)
    try:
        yield
    finally:
        payer.reset(token)


def lapsed() -> QuerySet[AddressCharge]:
    return AddressCharge.objects.filter(at__lte=timezone.now() - DAY)


def _must_fit(who: Payer, size: int, grace: float = 1) -> None:
    player, most = who.player, settings.QUOTA_BYTES
    if most and size + (usage.of(player) if player else 0) > most * grace:
        raise NoRoom(
            _(
                "This server keeps {most} MB for each player, and you have no room for that. "
                "Delete an old session, pack or recording first.",
                most=most // MB,
            )
        )
    _must_fit_today(who, size, grace)


def _must_fit_today(who: Payer, size: int, grace: float) -> None:
    today = AddressCharge.objects.filter(address=who.network, at__gt=timezone.now() - DAY)
    most = settings.ADDRESS_QUOTA_BYTES
    if most and size + (today.aggregate(all=Sum("size"))["all"] or 0) > most * grace:
        raise NoRoom(
            _(
                "This server takes {most} MB a day from each network, and yours has no room for "
                "that. Try again tomorrow.",
                most=most // MB,
            )
        )


def must_not_be_barred() -> None:
    if (who := payer.get()) and Bar.objects.filter(player__devices=who.device).exists():
        raise NoRoom(BARRED)


def must_have_room(size: int = 0) -> None:
    """For anything new: a game, an import or an upload."""
    if who := payer.get():
        must_not_be_barred()
        if size > disk.spare():
            raise NoRoom(DISK_FULL)
        _must_fit(who, size)


def for_upload(size: int) -> None:
    """Before storing what usage.py then measures where it lies."""
    must_have_room(size)
    if who := payer.get():
        AddressCharge.objects.create(address=who.network, size=size)


def for_visit(size: int) -> None:
    """For what a visitor leaves and can't delete, such as a report. Only their address pays."""
    if who := payer.get():
        _must_fit_today(who, size, _GRACE)
        AddressCharge.objects.create(address=who.network, size=size)


def for_log(session_id: str, size: int, *, new: bool, slight: bool = False) -> bool:
    """Whether there was anyone to pay. A game that is running may use the disk's reserve."""
    if (who := payer.get()) is None:
        return False
    if new:
        must_have_room(size)
    else:
        _must_fit(who, size, _GRACE if slight else 1)
    AddressCharge.objects.create(address=who.network, size=size)
    if player := who.player:
        Charge.objects.create(player_id=player, session_id=session_id, size=size)
    return True
