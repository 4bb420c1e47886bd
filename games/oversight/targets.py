"""What stands at an address: a story, a pack or a gathering."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

from django.db.models import Q, QuerySet
from django.http import Http404

from games.actions import deleting, saga_links
from games.actions.transaction import atomic, changing
from games.gatherings import codes
from games.gatherings import deleting as gatherings
from games.gatherings.models import Gathering
from games.gatherings.transaction import locked
from games.models import GameSession, Invite, Upload, new_token
from games.oversight.models import Report
from games.storage import erasing
from games.tables.events import Notice

__all__: list[str] = []


class Kind(NamedTuple):
    at: Callable[[str], QuerySet[Any]]  # by an id or a token
    by_id: Callable[[str], QuerySet[Any]]
    owners: Callable[[Any], QuerySet[Any]]  # rows that name a player
    unshare: Callable[[Any], None]
    delete: Callable[[Any], None]


def _story_at(part: str) -> QuerySet[GameSession]:
    invited_to = Invite.objects.filter(token=part).values("session")
    return GameSession.objects.filter(Q(share=part) | Q(pk=part) | Q(pk__in=invited_to))


def _story_owners(session: GameSession) -> QuerySet[Any]:
    host = session.seats.filter(number=session.host).exclude(player=None)
    return session.gathering.organisers.all() if session.gathering and not host else host


def _unshare_story(story: GameSession) -> None:
    with suppress(Http404), changing(story.id) as writer:
        session = writer.session
        writer.played, session.share = False, None
        session.off_anthology = session.off_board = bool(session.gathering_id)
        writer.record(None, [Notice("taken_down")])
        if session.shared_with:
            saga_links.unshare(writer)


def _delete_story(story: GameSession) -> None:
    _unshare_story(story)  # and with it the rest of its saga
    deleting.delete(story.id)


def _unshare_pack(upload: Upload) -> None:
    with atomic():
        Upload.objects.filter(pk=upload.pk).update(token=new_token())


def _delete_pack(upload: Upload) -> None:
    with atomic():
        upload.delete()
        erasing.after_commit()


def _unshare_gathering(gathering: Gathering) -> None:
    with locked(gathering):
        codes.replace_with_links(gathering)


KINDS = {
    "story": Kind(
        _story_at,
        lambda pk: GameSession.objects.filter(pk=pk),
        _story_owners,
        _unshare_story,
        _delete_story,
    ),
    "pack": Kind(
        lambda part: Upload.objects.filter(token=part),
        lambda pk: Upload.objects.filter(pk=pk),
        lambda upload: Upload.objects.filter(pk=upload.pk),
        _unshare_pack,
        _delete_pack,
    ),
    "gathering": Kind(
        lambda part: Gathering.objects.filter(Q(pk=part) | Q(token=part) | Q(board=part)),
        lambda pk: Gathering.objects.filter(pk=pk),
        lambda gathering: gathering.organisers.all(),
        _unshare_gathering,
        lambda gathering: gatherings.delete(gathering, with_tables=True),
    ),
}


class Target(NamedTuple):
    kind: str
    row: Any

    @property
    def reports(self) -> QuerySet[Report]:
        return Report.objects.filter(kind=self.kind, target=str(self.row.pk))

    @property
    def owners(self) -> list[int]:
        return list(KINDS[self.kind].owners(self.row).values_list("player_id", flat=True))

    def unshare(self) -> None:
        KINDS[self.kind].unshare(self.row)

    def delete(self) -> None:
        KINDS[self.kind].delete(self.row)


def _parts(address: str) -> list[str]:
    """Its ids and tokens, whatever host, page or stray punctuation comes with them."""
    return re.findall(r"(?<![0-9a-z])[0-9a-z]{12,32}(?![0-9a-z])", unquote(address).lower())[:10]


def at(part: str) -> Target | None:
    """What has this id or token now."""
    found = ((name, kind.at(part).first()) for name, kind in KINDS.items())
    return next((Target(name, row) for name, row in found if row), None)


def _reported(part: str) -> QuerySet[Report]:
    return Report.objects.filter(address__contains=f"/{part}/").order_by("pk")


def reports_of_the_gone(address: str) -> QuerySet[Report]:
    """For an address at which `meant_by` finds nothing any more."""
    firsts = (_reported(part).first() for part in _parts(address))
    if report := next(filter(None, firsts), None):
        return Report.objects.filter(kind=report.kind, target=report.target)
    return Report.objects.none()


def meant_by(address: str) -> Target | None:
    """By its first known id or token, since a reporter can write another story's after it."""
    for part in _parts(address):
        if target := at(part):
            return target
        # What was there when it was reported, though its link has been replaced since.
        for report in _reported(part)[:1]:
            row = KINDS[report.kind].by_id(report.target).first()
            return Target(report.kind, row) if row else None
    return None
