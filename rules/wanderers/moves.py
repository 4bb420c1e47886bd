"""Applying a move. `offers` has already said that it is legal."""

from typing import Literal, cast

from msgspec.structs import replace

from rules.core import Seat, Step, put
from rules.dice import Dice
from rules.events import Event
from rules.offers import Answers, Move, accept
from rules.quotes import Copy
from rules.wanderers import darkness, events, setting_out
from rules.wanderers.offers import offers
from rules.wanderers.state import (
    MOST_ATTRIBUTES,
    MOST_CROSSROADS,
    Attribute,
    Crossroad,
    Ending,
    Road,
    State,
    Vote,
    Wanderer,
)
from rules.words import Words


def apply(state: State, seat: Seat, move: Move, dice: Dice) -> Step[State]:
    offered = offers(state, seat)
    if state.gm in move.stand_ins:
        offered = darkness.under_a_stand_in(state, seat.number, offered)
    answers = accept(offered, move)
    play = Play(state, seat.number)
    if answers["darkness"]:
        play.change(consented=seat.number)
    getattr(play, move.name)(answers)
    if move.solo and move.name == "vote" and play.state.phase == "vote":
        play.close_vote()  # one player has one vote, however many wanderers they play
    return play.state, play.events


def join(state: State, seat: Seat) -> State:
    return replace(state, players=(*state.players, seat.number))


def leave(state: State, seat: Seat) -> Step[State]:
    play = Play(state, seat.number)
    play.lose_player()
    return play.state, play.events


def _described(answers: Answers) -> Crossroad:
    roads = (
        Road(answers.words(f"road_{n}"), bool(answers[f"road_{n}_arrives"]))
        for n in (1, 2, 3)
        if answers[f"road_{n}"]
    )
    return Crossroad(answers.words("place"), answers.optional("conflict"), tuple(roads))


class Play:
    """One move being worked out. Each offer has the method of its name."""

    def __init__(self, state: State, seat: int) -> None:
        self.state, self.seat = state, seat
        self.events: list[Event] = []

    def change(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    @property
    def me(self) -> Wanderer:
        return self.state.wanderer(self.seat)

    # Before the road

    def propose(self, answers: Answers) -> None:
        self.change(origin=answers.words("origin"))
        self.events.append(events.Founded("Origin", answers.words("origin")))
        self.set_destination(answers)

    def set_destination(self, answers: Answers) -> None:
        self.change(destination=answers.words("destination"), phase="road")
        self.events.append(events.Founded("Destination", answers.words("destination")))

    def set_genre(self, answers: Answers) -> None:
        self.change(origin=answers.words("genre"), phase="lists")
        self.events.append(events.Founded("Genre", answers.words("genre")))

    def add_to_list(self, answers: Answers) -> None:
        text = answers.words("text")
        if answers["list"] == "yes":
            self.change(yeses=(*self.state.yeses, text))
        else:
            self.change(noes=(*self.state.noes, text))
        self._listed(events.Listed("yes" if answers["list"] == "yes" else "no", text))

    def pass_lists(self, _: Answers) -> None:
        self._listed(events.Listed("pass", None))

    def skip_lister(self, _: Answers) -> None:
        self._listed(events.Listed("skipped", None))

    def _listed(self, event: events.Listed) -> None:
        self.events.append(event)
        passed = self.state.passed or event.text is None
        self.change(acted=(*self.state.acted, self.state.lister), passed=passed)
        self._next_lister()

    def _next_lister(self) -> None:
        if self.state.lister is None:
            over = self.state.passed or not self.state.players
            self.change(
                acted=(), turn=self.state.turn + 1, phase="destination" if over else "lists"
            )

    # The party (W14)

    def sheet(self, answers: Answers) -> None:
        fields = (f"attribute_{n + 1}" for n in range(MOST_ATTRIBUTES))
        names = tuple(answers.words(field) for field in fields if answers[field])
        name, details = answers.words("name"), answers.optional("details")
        new = Wanderer(self.seat, name, details, tuple(map(Attribute, names)), "walking")
        self.change(wanderers=(*self.state.wanderers, new))
        self.events.append(events.WandererWritten(name, details, names))
        if self.state.crossroads:
            self.rejoin(answers)

    def rejoin(self, _: Answers) -> None:
        if self.me.standing == "leaving":
            self.state = self.state.with_wanderer(replace(self.me, standing="walking"))
            self.events.append(events.PartyChanged(self.me.name, "joins"))
        else:
            self._stand("joining")

    def leave_party(self, _: Answers) -> None:
        self._stand("leaving")

    def _stand(self, standing: Literal["joining", "leaving"]) -> None:
        self.state = self.state.with_wanderer(replace(self.me, standing=standing))
        if self.state.mid_turn:
            intent: Literal["will join", "will leave"]
            intent = "will join" if standing == "joining" else "will leave"
            self.events.append(events.PartyChanged(self.me.name, intent))
        else:
            self._regroup()

    def _regroup(self) -> None:
        for wanderer in self.state.wanderers:
            if wanderer.standing in ("joining", "leaving"):
                joins = wanderer.standing == "joining"
                settled = replace(wanderer, standing="walking" if joins else "gone")
                self.state = self.state.with_wanderer(settled)
                self.events.append(
                    events.PartyChanged(wanderer.name, "joins" if joins else "leaves")
                )
        votes = tuple(vote for vote in self.state.votes if vote.seat in self.state.present)
        self.change(pool=min(self.state.pool, self.state.pool_size), votes=votes)
        if self.state.phase == "vote":
            self._count_votes()
        elif self.state.phase == "tie" and len(self.state.leading_roads) == 1:
            self.close_vote()  # a vote has gone with its wanderer

    def lose_player(self) -> None:
        self.change(players=tuple(seat for seat in self.state.players if seat != self.seat))
        if self.state.phase == "lists":
            self._next_lister()
        me = self.state.find(self.seat)
        if me is None or self.state.ending:
            return
        if me.standing == "joining":
            self.state = self.state.with_wanderer(replace(me, standing="gone"))
        elif me.standing == "walking":
            self._stand("leaving")
        if self.state.phase == "turn" and self.state.mid_turn:
            self._finish_action()

    # Setting out again (W19)

    def come_back(self, rested: Wanderer) -> None:
        me = replace(rested, seat=self.seat, standing="walking")
        resting = tuple(w for w in self.state.resting if w is not rested)
        self.change(wanderers=(*self.state.wanderers, me), resting=resting)
        self.events.append(setting_out.CameBack(me.name, me.details, me.attributes))
        if self.state.crossroads:
            self._stand("joining")
        else:
            self.change(packing=(*self.state.packing, self.seat))

    def _stop_packing(self) -> None:
        self.change(packing=tuple(seat for seat in self.state.packing if seat != self.seat))

    def set_out(self, _: Answers) -> None:
        self._stop_packing()
        self.events.append(setting_out.Ready(self.me.name))

    def let_go(self, answers: Answers) -> None:
        for index, attribute in enumerate(self.me.attributes):
            for statement in (s for s in attribute.statements if s.id == answers["statement"]):
                left = tuple(s for s in attribute.statements if s is not statement)
                self._set_attribute(self.me, index, statements=left)
                self.events.append(setting_out.LetGo(self.me.name, statement))

    def retire(self, _: Answers) -> None:
        self._stop_packing()
        self.events.append(setting_out.Retired(self.me.name))
        others = tuple(w for w in self.state.wanderers if w.seat != self.seat)
        self.change(wanderers=others, retired=(*self.state.retired, self.seat))

    # Crossroads

    def draft_crossroad(self, answers: Answers) -> None:
        draft = _described(answers)
        self.change(drafts=(*self.state.drafts, draft))
        self.events.append(
            events.CrossroadDrafted(draft.place, answers.words("conflict"), draft.roads)
        )
        self._note_unnamed(answers)

    def _note_unnamed(self, answers: Answers) -> None:
        ticked = (n for n in (2, 3) if answers[f"road_{n}_arrives"] and not answers[f"road_{n}"])
        self.events += map(events.RoadLeftOut, ticked)

    def _take_draft(self, answers: Answers) -> Crossroad:
        draft = next(d for d in self.state.drafts if d.place.id == answers["draft"])
        self.change(drafts=tuple(d for d in self.state.drafts if d is not draft))
        return draft

    def discard_draft(self, answers: Answers) -> None:
        draft = self._take_draft(answers)
        self.events.append(
            events.CrossroadDrafted(draft.place, draft.conflict, draft.roads, discarded=True)
        )

    def open_draft(self, answers: Answers) -> None:
        """With texts of its own, so that amending the private draft leaves the story alone."""
        draft, copies = self._take_draft(answers), []

        def copy(name: str, words: Words) -> Words:
            copies.append(Copy(answers.words(name).id, words.id, drafted=True))
            return replace(answers.words(name), text=words.text)

        roads = tuple(
            Road(copy(f"road_{n}", road.name), road.to_destination)
            for n, road in enumerate(draft.roads, 1)
        )
        conflict = draft.conflict and copy("conflict", draft.conflict)
        self._open(Crossroad(copy("place", draft.place), conflict, roads), *copies)

    def open_crossroad(self, answers: Answers) -> None:
        self._open(_described(answers))
        self._note_unnamed(answers)

    def _open(self, crossroad: Crossroad, *copies: Copy) -> None:
        number = len(self.state.crossroads) + 1
        if number == 1:
            self.change(pool=self.state.pool_size)
        roads = tuple(self._road(road, number) for road in crossroad.roads)
        opened = replace(crossroad, roads=roads)
        self.change(crossroads=(*self.state.crossroads, opened), phase="turn", turn=1)
        copies += self._named_for_the_destination(*roads)
        self.events.append(
            events.CrossroadOpened(crossroad.place, crossroad.conflict, roads, number, copies)
        )

    def _named_for_the_destination(self, *roads: Road) -> tuple[Copy, ...]:
        """A stand-in gives its last road the Destination's own words."""
        end = cast(Words, self.state.destination)
        named = (r.name for r in roads if r.to_destination and r.name.text == end.text)
        return tuple(Copy(name.id, end.id) for name in named)

    @staticmethod
    def _road(road: Road, crossroad: int) -> Road:
        """Every road from the last crossroad that fits must arrive."""
        return Road(road.name, road.to_destination or crossroad >= MOST_CROSSROADS)

    def add_road(self, answers: Answers) -> None:
        road = self._road(
            Road(answers.words("road"), bool(answers["arrives"])), len(self.state.crossroads)
        )
        self.state = self.state.with_crossroad(roads=(*self.state.crossroad.roads, road))
        self.events.append(events.RoadAdded(road, self._named_for_the_destination(road)))

    def mark_road(self, answers: Answers) -> None:
        index, mark = answers["road"].split(":")
        roads = self.state.crossroad.roads
        road = Road(roads[int(index)].name, bool(mark))
        self.state = self.state.with_crossroad(roads=put(roads, int(index), road))
        self.events.append(events.RoadMarked(road))

    def narrate(self, answers: Answers) -> None:
        self.events.append(events.Narrated(self.state.ending or "GM", answers.optional("text")))
        self.change(unanswered=None, described=bool(self.state.ending))

    def speak(self, answers: Answers) -> None:
        self.events.append(events.Spoke(self.me.name, answers.optional("text")))

    def _told(self, setting: Literal["Lore scene", "Epilogue"], answers: Answers) -> None:
        me = self.state.find(self.seat)
        self.events.append(
            events.Narrated(setting, answers.optional("text"), me.name if me else None)
        )

    # A turn (W6 to W11)

    def _set_attribute(self, wanderer: Wanderer, index: int, **changes: object) -> None:
        attribute = replace(wanderer.attributes[index], **changes)
        changed = replace(wanderer, attributes=put(wanderer.attributes, index, attribute))
        self.state = self.state.with_wanderer(changed)

    def _action(self, name: Words, action: Literal["add", "invoke", "burden"]) -> events.Action:
        state = self.state
        return events.Action(
            len(state.crossroads), state.turn, name, action, state.pool, state.pool_size
        )

    def add(self, answers: Answers) -> None:
        index, statement = int(answers["attribute"]), answers.words("statement")
        attribute = self.me.attributes[index]
        self._set_attribute(self.me, index, statements=(*attribute.statements, statement))
        self._use(answers, "add", attribute, statement)

    def invoke(self, answers: Answers) -> None:
        attribute, statement = next(
            (a, s) for a in self.me.attributes for s in a.statements if s.id == answers["statement"]
        )
        self._use(answers, "invoke", attribute, statement)

    def _use(
        self,
        answers: Answers,
        how: Literal["add", "invoke"],
        attribute: Attribute,
        statement: Words,
    ) -> None:
        self.change(pool=self.state.pool - 1, acted=(*self.state.acted, self.seat))
        effect, _, burden_id = answers["effect"].partition(":")
        relieved, burden = self._remove_burden(burden_id) if burden_id else (None, None)
        self.events.append(
            events.StatementUsed(
                self._action(self.me.name, how),
                attribute.name,
                statement,
                cast(Literal["handle", "lore", "remove"], effect),
                relieved,
                burden,
                answers.optional("text"),
                aloud=bool(answers["aloud"]) and not answers["text"],
            )
        )
        if effect == "handle":
            self.state = self.state.with_crossroad(handled=True)
        if effect == "lore":
            self.change(phase="lore", actor=self.seat)
        else:
            self.change(unanswered=self.seat)
            self._finish_action()

    def _remove_burden(self, burden_id: str) -> tuple[Words, Words]:
        bearer, index, burden = next(
            (w, i, b)
            for w in self.state.party
            for i, a in enumerate(w.attributes)
            for b in a.burdens
            if b.id == burden_id
        )
        left = tuple(b for b in bearer.attributes[index].burdens if b is not burden)
        self._set_attribute(bearer, index, burdens=left)
        return bearer.name, burden

    def write_lore(self, answers: Answers) -> None:
        self._told("Lore scene", answers)

    def close_lore(self, answers: Answers) -> None:
        if answers["text"]:
            self.write_lore(answers)
        self.change(lore=(*self.state.lore, answers.words("lore")))
        self.events.append(events.LoreLearned(answers.words("lore")))
        self._finish_action()

    def accept_burden(self, answers: Answers) -> None:
        self.change(phase="burden", actor=self.seat, acted=(*self.state.acted, self.seat))
        aloud = bool(answers["aloud"]) and not answers["text"]
        self.events.append(events.BurdenAccepted(self.me.name, answers.optional("text"), aloud))

    def place_burden(self, answers: Answers) -> None:
        bearer, index = self.state.wanderer(self.state.actor), int(answers["attribute"])
        attribute, burden = bearer.attributes[index], answers.words("burden")
        self._set_attribute(bearer, index, burdens=(*attribute.burdens, burden))
        self.change(pool=self.state.pool_size)
        self.events.append(
            events.BurdenPlaced(self._action(bearer.name, "burden"), attribute.name, burden)
        )
        self._finish_action()

    def _finish_action(self) -> None:
        """On an empty pool the turn stays open until someone who counts has consented (W20)."""
        agreed = self.state.consented in (self.state.gm, *self.state.staying)
        self.change(phase="turn", actor=None, consented=None)
        if not self.state.yet_to_act and (self.state.pool or agreed):
            self.end_turn()

    def end_turn(self, _: Answers | None = None) -> None:
        early = bool(self.state.yet_to_act)
        self.events.append(events.TurnCalled(self.state.turn, "ends early" if early else "ends"))
        self.change(acted=())
        if self.state.pool == 0:
            self._end("darkness")
            return
        if self.state.crossroad.handled:
            self.change(phase="between")
        else:
            self.change(turn=self.state.turn + 1)
        self._regroup()

    # Onward (W12, W13)

    def _carry(self, answers: Answers) -> None:
        if answers["text"]:
            self.narrate(answers)
        self.change(unanswered=None)

    def let_darkness_fall(self, _: Answers) -> None:
        if self.state.pool:
            self._end("darkness")
        else:
            self.end_turn()

    def another_turn(self, answers: Answers) -> None:
        self._carry(answers)
        self.change(phase="turn", turn=self.state.turn + 1)
        self.events.append(events.TurnCalled(self.state.turn, "begins"))

    def call_onward(self, answers: Answers) -> None:
        self._carry(answers)
        self.events.append(events.CalledOnward())
        if len(self.state.crossroad.roads) == 1:
            self._take(0)
        else:
            self.change(phase="vote")
            self._count_votes()

    def vote(self, answers: Answers) -> None:
        vote = Vote(self.seat, int(answers["road"]))
        self.change(votes=(*(v for v in self.state.votes if v.seat != self.seat), vote))
        self.events.append(events.Voted(self.state.crossroad.roads[vote.road].name))
        self._count_votes()

    def _count_votes(self) -> None:
        if len(self.state.votes) == len(self.state.present):
            self.close_vote()

    def close_vote(self, _: Answers | None = None) -> None:
        leading = self.state.leading_roads
        if len(leading) == 1:
            self._take(leading[0])
        else:
            self.change(phase="tie")
            self.events.append(events.VoteTied())

    def break_tie(self, answers: Answers) -> None:
        self._take(int(answers["road"]))

    def _take(self, index: int) -> None:
        road = self.state.crossroad.roads[index]
        self.state = self.state.with_crossroad(taken=index, conflict=None)
        self.change(phase="road", votes=())
        self.events.append(events.RoadTaken(road.name))
        if road.to_destination:
            self._end("arrived")

    def _end(self, ending: Ending) -> None:
        self.change(phase="ended", ending=ending, unanswered=None, consented=None)
        state = self.state
        borne = [(b, w.name) for w in state.party for a in w.attributes for b in a.burdens]
        burdens, bearers = tuple(b for b, _name in borne), tuple(name for _b, name in borne)
        self.events.append(
            events.WanderingEnded(
                ending, cast(Words, state.destination), state.lore, burdens, bearers
            )
        )

    def epilogue(self, answers: Answers) -> None:
        self.change(epilogues=(*self.state.epilogues, self.seat))
        self._told("Epilogue", answers)
