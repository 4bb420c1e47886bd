"""Playing the rules directly, with no server."""

from rules import offers
from rules.core import Seat
from rules.offers import Move


class Table:
    def __init__(self, game, roles, **options):
        self.game, self.options = game, offers.read(game.options, options)
        self.seats = {n: Seat(n, role) for n, role in enumerate(roles, 1)}
        self.state = game.start(self.options, list(self.seats.values()))
        self.log, self.moves, self.last_seat = [], 0, len(roles)

    def offers(self, seat):
        return self.game.offers(self.state, self.seats[seat])

    def offer(self, seat, name):
        return next((offer for offer in self.offers(seat) if offer.name == name), None)

    def open(self, seat):
        return {offer.name for offer in self.offers(seat) if not offer.closed}

    def due(self):
        return {s for s in self.seats if any(o.due and not o.closed for o in self.offers(s))}

    def choices(self, seat, name, field=0):
        return {choice.value: choice for choice in self.offer(seat, name).fields[field].choices}

    def move(self, seat, move, /, dice=(), prompt=None, roll=None, **values):
        """`dice` are used in order: the Journeyer's pool, then the opposing one."""
        script, offer = list(dice), self.offer(seat, move)

        def scripted(count):
            assert len(script) >= count, "more dice were rolled than the test expects"
            return tuple(script.pop(0) for _ in range(count))

        self.moves += 1
        made = Move(move, prompt or (offer.prompt if offer else ""), values, str(self.moves))
        self.state, events = self.game.apply(self.state, self.seats[seat], made, roll or scripted)
        assert not script, "fewer dice were rolled than the test expects"
        self.log += events
        return events

    def join(self, role):
        self.last_seat += 1
        self.seats[self.last_seat] = seat = Seat(self.last_seat, role)
        self.state = self.game.join(self.state, seat)
        return seat.number

    def remove(self, seat):
        self.state, events = self.game.leave(self.state, self.seats.pop(seat))
        self.log += events

    def summary(self):
        return self.game.summary(self.state, self.log)


def answer(offer, rng, words="some words"):
    """Any answer that the offer itself allows."""
    values = {}
    for field in offer.fields:
        if field.kind == "choice":
            values[field.name] = rng.choice([c.value for c in field.choices if not c.closed])
        elif field.required or rng.random() < 0.25:
            values[field.name] = (
                "on" if field.kind == "check" else f"{words} {rng.randrange(10**6)}"
            )
    return values
