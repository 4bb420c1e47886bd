"""A session's place in its saga, in an export. What one player imports of a saga is one again."""

from hashlib import sha256
from typing import Annotated

from msgspec import Meta, Struct

from games.actions.transaction import changing
from games.models import Companion, GameSession, new_token
from games.tables import sagas
from games.tables.table import Table

__all__: list[str] = []

_Short = Annotated[str, Meta(max_length=300)]


class CompanionRecord(Struct):
    name: _Short
    role: _Short
    character: _Short
    seat: int | None  # once they have come


class SagaRecord(Struct):
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    episode: Annotated[int, Meta(ge=1, le=sagas.MOST_EPISODES)]
    companions: Annotated[list[CompanionRecord], Meta(max_length=5000)] = []


def record(table: Table) -> SagaRecord | None:
    session = table.session
    if not session.saga:
        return None
    numbers = {seat.pk: seat.number for seat in table.all_seats}
    companions = [
        CompanionRecord(one.name, one.role, one.character_key, numbers.get(one.seat_id or 0))
        for one in session.companions.order_by("pk")
    ]
    return SagaRecord(session.saga[:16], session.episode, companions)


def place(session: GameSession, saga: SagaRecord, player: int) -> None:
    """Before it is stored. Where it would not fit, as a second copy would not, it stands apart."""
    session.episode = saga.episode
    # The half that no export has keeps it apart from the original, and from other players' copies.
    session.saga = saga.id + sha256(f"{player} {session.game}".encode()).hexdigest()[:16]
    others = sagas.sessions(session)
    later = others.filter(episode__gt=saga.episode).exists()
    running_before = others.filter(episode__lt=saga.episode, ending="").exists()
    if (
        others.filter(episode=saga.episode).exists()
        or running_before
        or (later and not session.ending)
    ):
        session.saga = saga.id + new_token()[:16]
    else:
        session.continued = later


def settle(table: Table, saga: SagaRecord) -> None:
    """Once it has its seats. Those who are still to come are known again by their names."""
    seats = {seat.number: seat for seat in table.all_seats}
    Companion.objects.bulk_create(
        Companion(
            session=table.session,
            name=one.name,
            role=one.role,
            character_key=one.character,
            seat=seats.get(one.seat or 0),
            came=one.seat in seats,
        )
        for one in saga.companions
        if one.role in table.roles
    )
    before = sagas.sessions(table.session).filter(episode__lt=saga.episode, continued=False)
    for one in list(before.values_list("pk", flat=True)):
        with changing(one) as writer:
            writer.session.continued, writer.session.undo, writer.played = True, "", False
            writer.touch()
