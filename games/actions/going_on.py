"""Going on: a saga's next session, which starts from what the last one hands it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from games.actions import companions, seating, sequels
from games.actions.transaction import Writer, changing
from games.models import NO_SEAT, Companion, GameSession, Seat, new_token
from games.storage import texts
from games.storage.encoding import decode_state, encode
from games.tables import dealing, sagas
from games.tables.entries import decode_event
from games.tables.events import Boundary, Notice
from games.tables.settings import Settings
from games.tables.table import Table
from rules.cards import Dealt
from rules.events import Event
from rules.messages import _
from rules.quotes import Quote
from rules.refusals import IllegalMove
from rules.words import Words

__all__: list[str] = []

BETWEEN = _("The saga’s latest session is over. Come back here when the next one opens.")


def _companions(table: Table, new: GameSession, roles: Mapping[int, str]) -> Iterator[Companion]:
    """Everyone at the table, and then those who had sat it out."""
    old = table.session
    earlier = list(old.companions.select_related("seat").order_by("pk"))
    # Someone who guided this time keeps the character that they played before.
    held = {c.seat_id: c for c in earlier if c.came}
    for seat in table.seats:
        if seat.name and not (seat.stand_in or table.promised(seat)):
            key = sagas.carried_id(old, table.game.saga.character(table.state, seat.number))
            character, before = seat.character_id, held.get(seat.pk)
            if before and not table.roles[seat.role].has_character:
                key, character = before.character_key, before.character_id
            yield Companion(
                session=new,
                seat=seat,
                player_id=seat.player_id,
                name=seat.name,
                role=roles.get(seat.number, seat.role),
                character_key=key,
                character_id=character,
            )
    for absent in (c for c in earlier if not c.came):
        absent.pk, absent.session, absent.sits_out = None, new, False
        yield absent


def _boundaries(table: Table) -> Iterator[Event]:
    logged = table.session.log.filter(stream=Boundary.stream).order_by("sequence")
    for data in logged.values_list("data", flat=True):
        one = decode_event(table.game, data)
        if isinstance(one, Boundary) and one.text.text:
            yield Boundary(
                one.type, Words(sagas.carried_id(table.session, one.text.id), one.text.text)
            )


def _with_quotes(old: GameSession, seen: Sequence[Dealt], state: str) -> list[Dealt]:
    """A card that is carried on, such as a burden, still quotes the words that filled its blank."""
    carried, rename = texts.held_in(state), partial(sagas.carried_id, old)
    quotes = {
        one.card: [Quote(rename(q.source), q.start, q.end, rename(q.into)) for q in one.quotes]
        for one in dealing.dealt(old)
    }
    return [
        Dealt(one.card, quotes=tuple(q for q in quotes[one.card] if q.into in carried))
        for one in seen
    ]


def _begin(writer: Writer, last: Table, people: Sequence[Companion]) -> None:
    game, session = last.game, writer.session
    public = encode(game.redact(last.state, frozenset()))
    past = decode_state(game, texts.renamed(public, partial(sagas.carried_id, last.session)))
    state, so_far = game.saga.go_on(writer.table.state, past, {c.character_key for c in people})
    session.dealt = encode(_with_quotes(last.session, dealing.dealt(session), encode(state)))
    writer.record(None, [*so_far, *_boundaries(last), Notice("went_on")], state)
    for seat in writer.table.seats:
        if seat.player_id:
            companions.welcome(writer, seat)


def open_next(
    writer: Writer, seat: Seat, new: GameSession, *, passed_round: bool, playing: bool = True
) -> None:
    """`writer` has the saga's latest session. Unless the opener is `playing`, they only host."""
    table, old = writer.table, writer.session
    if reason := sagas.why_not_open(table, seat):
        raise IllegalMove(reason)
    old.saga = new.saga = old.saga or new_token()
    new.episode = old.episode + 1
    settings = Settings.of(old)
    roles = sequels.recast(table, table.game, settings.options, passed_round=passed_round)
    if not passed_round:  # also where a seat stands empty, which would move someone up
        roles = {number: table.all_seats[number - 1].role for number in roles}
    only_hosts = seat.number == NO_SEAT or not playing
    sequels.open_for(table, seat, new, table.game, settings, roles, only_hosts=only_hosts)
    people = Companion.objects.bulk_create(_companions(table, new, roles))
    with changing(new.id) as begun:
        _begin(begun, table, people)
        if only_hosts:
            companions.sit_out(begun, seat.player_id)
    # Taking back the move that ended it would now leave two sessions running.
    old.continued, old.undo = True, ""
    writer.touch()


def take_seat(writer: Writer, before: Seat, instead: str = "") -> Seat:
    """Gives the player of a seat in an earlier session each place that this one keeps for them.

    `instead` is a role that they have agreed to, since someone else has taken theirs.
    """
    table, player = writer.table, before.player_id
    host = table.seatless_host_for(player)
    if host and before.number == NO_SEAT:
        return host
    places = sagas.places_of(player).filter(session=writer.session)
    for place in () if writer.session.ending else list(places):
        invite = sequels.invite_for(table, place.name, place.role, instead)
        seating.join(writer, invite, player or 0, place.name)
    if mine := table.seats_of(player):
        same = next((seat for seat in mine if seat.name == before.name), mine[0])
        return table.next_to_move(same) if table.session.one_device else same
    if host:
        return host
    raise IllegalMove(
        table.why_unseated(player) or (BETWEEN if table.session.ending else sequels.NO_SEAT)
    )


def step_back(session: GameSession) -> None:
    """Once the latest session has lost its seats, the one before offers to go on again."""
    last = sagas.sessions(session).last() if session.saga else None
    if last and last.episode < session.episode:
        with changing(last.id) as writer:
            writer.session.continued, writer.played = False, False
            writer.touch()
