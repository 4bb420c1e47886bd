"""A saga's people, as they arrive at its latest session or sit that one out."""

from games.actions.transaction import Writer
from games.models import NO_SEAT, Companion, GameSession, Seat
from games.tables import sagas
from games.tables.events import Notice
from games.text import names

__all__: list[str] = []


def _place(writer: Writer, seat: Seat) -> Companion | None:
    """Their own. Only a place whose player is unknown here, as after an import, goes by its name."""
    places = list(sagas.to_come().filter(session=writer.session))
    own = [place for place in places if place.holder == seat.player_id]
    named = [p for p in places if p.holder is None and names.alike(p.name, seat.name)]
    return min(own or named, key=lambda p: (p.name != seat.name, p.role != seat.role), default=None)


def welcome(writer: Writer, seat: Seat) -> None:
    """Whichever link they came by, a returning player brings their character."""
    table, place = writer.table, _place(writer, seat)
    if place is None:
        return
    place.came, place.seat, place.player = True, seat, None
    place.save()
    _release_seat(writer, place)
    taken_over = table.game.portrait(table.state, seat.in_rules)
    if place.character_key and table.roles[seat.role].has_character and not taken_over:
        if place.character and place.character.player_id == seat.player_id:
            seat.character = place.character
            seat.save(update_fields=["character"])
        state, events = table.game.saga.bring(table.state, seat.number, place.character_key)
        if events:  # as nobody's, since others wrote some of it
            writer.record(None, events, state)


def _release_seat(writer: Writer, place: Companion) -> None:
    """A seat that was kept for them is open to anyone again."""
    for seat in writer.table.seats:
        if seat.name == place.name and writer.table.promised(seat):
            seat.name, writer.reseated = "", True
            seat.save(update_fields=["name"])


def keep_places(session: GameSession) -> None:
    """Before its seats are deleted. A place that one of them holds passes to an earlier seat."""
    earlier = sagas.sessions(session).filter(episode__lt=session.episode)
    seats = Seat.objects.filter(session__in=earlier).exclude(number=NO_SEAT)
    for place in list(sagas.to_come().filter(seat__session=session)) if session.saga else ():
        place.player_id = place.holder
        theirs = seats.filter(player_id=place.player_id or 0, name=place.name)
        place.seat = theirs.order_by("session__episode").last()
        place.save(update_fields=["player", "seat"])


def sit_out(writer: Writer, player: int | None) -> None:
    """They can still come, and are asked again next time."""
    for place in sagas.places_of(player).filter(session=writer.session, sits_out=False):
        place.sits_out = True
        place.save(update_fields=["sits_out"])
        _release_seat(writer, place)
        writer.record(None, [Notice("sits_out", place.name)])
