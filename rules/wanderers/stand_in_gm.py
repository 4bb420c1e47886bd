"""How a stand-in plays the GM."""

from itertools import takewhile

from msgspec.structs import replace

from rules.cards import Drawn, Hand
from rules.messages import _
from rules.offers import Offer, due
from rules.stand_ins import Decision, Manner, Sight, Solo, StandIns, playing
from rules.wanderers import darkness, events, replies, setting_out
from rules.wanderers.cards import CROSSROAD, FINALES
from rules.wanderers.state import State, Wanderer

LENGTHS = {"evening": 5, "short": 3, "long": 8}  # in crossroads
MANNERS = (
    Manner("evening", "gm", _("An evening’s wandering"), _("Five crossroads, then the Destination.")),
    Manner("short", "gm", _("A short wandering"), _("Three crossroads, then the Destination.")),
    Manner("long", "gm", _("A long wandering"), _("Eight crossroads, then the Destination.")),
)  # fmt: skip
_PLAY_LORE = due(
    _("to play the lore scene"),
    _("Your move: play the lore scene"),
    _("Waiting for {names} to play the lore scene.", names=""),
)


def choose(sight: Sight[State]) -> Decision | None:
    state = sight.state
    if state.ending:
        narrate = sight.offer("narrate")
        return playing(narrate, sight.top(FINALES[state.ending])) if narrate else None
    return _reply(sight) or _run_the_game(sight)


def _run_the_game(sight: Sight[State]) -> Decision | None:
    state = sight.state
    if offer := sight.offer("propose"):
        return playing(offer, sight.top("origin"), "origin", "destination")
    if offer := sight.offer("set_destination"):
        return playing(offer, sight.top("origin"), "", "destination")
    if state.phase == "road":
        return None if _gathering(state) else _next_crossroad(sight)
    if offer := sight.offer("place_burden"):
        index = _sorest(state, state.wanderer(state.actor))
        return playing(offer, sight.top("burden"), "burden", attribute=str(index))
    if offer := sight.offer("close_lore"):
        return _lore(sight, offer)
    if offer := sight.offer("break_tie"):
        roads = state.leading_roads
        return Decision(offer, {"road": str(roads[sight.whim(len(roads), len(state.crossroads))])})
    if state.phase in ("turn", "between"):
        return _way_to_the_end(sight) or _move_things_on(sight)
    return None


def _gathering(state: State) -> bool:
    """The pool is filled only once (W4), so the first crossroad waits for every wanderer."""
    unready = (state.find(seat) is None or seat in state.packing for seat in state.players)
    return not state.crossroads and any(unready)


def _next_crossroad(sight: Sight[State]) -> Decision | None:
    state = sight.state
    if offer := sight.offer("open_draft"):  # left by the person who had the seat
        return Decision(offer, {"draft": state.drafts[0].place.id})
    if (offer := sight.offer("open_crossroad")) is None:
        return None
    card = sight.top("crossroad")
    place, conflict, *roads = card.parts
    last = len(state.crossroads) + 1 >= LENGTHS[sight.manner]
    if last:
        roads = [_last_road(state) or roads[0]]
    else:
        roads = [road for road in roads if not sight.hand.leads_back(road, "crossroad")] or roads
    parts = (place, conflict, *dict.fromkeys(roads))
    quotes = dict(zip(card.parts, card.quotes, strict=True))
    drawn = Drawn(card.card, parts, tuple(quotes.get(part, ()) for part in parts))
    fields = CROSSROAD.fields[: 2 if last else len(parts)]
    ending = {"road_1": roads[0], "road_1_arrives": "on"} if last else {}
    return playing(offer, drawn, *fields, **ending)


def _last_road(state: State) -> str:
    return state.destination.text if state.destination else ""


def _way_to_the_end(sight: Sight[State]) -> Decision | None:
    """For a crossroad that should be the last, but was opened by a person or for a longer walk."""
    state = sight.state
    arrives = any(road.to_destination for road in state.crossroad.roads)
    if arrives or len(state.crossroads) < LENGTHS[sight.manner]:
        return None
    if _last_road(state) and (offer := sight.offer("add_road")):
        return Decision(offer, {"road": _last_road(state), "arrives": "on"})
    mark = sight.offer("mark_road")
    return Decision(mark, {"road": "0:on"}) if mark else None


def _sorest(state: State, bearer: Wanderer) -> int:
    """The free attribute that they lean on most, unless it is the party's last hope (W18)."""
    everyones = [a for wanderer in state.party for a in wanderer.attributes]
    spare = sum(bool(a.statements or not a.burdens) for a in everyones) > 1

    def soreness(index: int) -> tuple[bool, int, int]:
        attribute = bearer.attributes[index]
        bearable = bool(spare or attribute.statements or attribute.burdens)
        return bearable, -len(attribute.burdens), len(attribute.statements)

    return max(range(len(bearer.attributes)), key=soreness)


def _lore(sight: Sight[State], close: Offer) -> Decision | None:
    """It opens the scene with a question, and closes it once the wanderer has had the last word."""
    state = sight.state
    scene = sight.since(events.StatementUsed)
    wrote = [seat for seat, event in scene if isinstance(event, events.Narrated | events.Spoke)]
    answered = takewhile(lambda seat: seat != sight.seat, reversed(wrote))
    mine = [e for e in sight.mine(events.Narrated, events.StatementUsed) if e.setting != "GM"]
    if not mine and (write := sight.offer("write_lore")):
        return playing(write, sight.top("lore"), "text", "")
    if state.actor in answered or state.actor not in state.staying:
        opened = {e.text.move for e in mine if e.text and e.text.text}
        hand = replace(sight.hand, dealt=tuple(d for d in sight.hand.dealt if d.move in opened))
        return playing(close, hand.in_play("lore") or sight.top("lore"), "", "lore")
    return None


def _hand(sight: Sight[State], kind: str) -> Hand:
    reply = replies.owed(sight)
    return sight.hand.quoting(reply.blanks) if reply and reply.kind == kind else sight.hand


def _reply(sight: Sight[State]) -> Decision | None:
    reply, narrate = replies.owed(sight), sight.offer("narrate")
    if reply is None or narrate is None:
        return None
    hand = sight.hand.quoting(reply.blanks)
    # At every other crossroad, the answer repeats the statement that it answers.
    quotes = reply.kind == "answer" and len(sight.state.crossroads) % 2
    return playing(narrate, (quotes and hand.top_quoting(reply.kind)) or hand.top(reply.kind))


def _move_things_on(sight: Sight[State]) -> Decision | None:
    if offer := sight.offer("call_onward"):
        return Decision(offer, {})
    if (offer := sight.offer("end_turn")) and offer.due and not offer.grave:
        return Decision(offer, {})
    return None


def adapt(
    state: State, seat: int, offers: tuple[Offer, ...], stand_ins: frozenset[int]
) -> tuple[Offer, ...]:
    """Where a stand-in waits for the players, the table says that it waits for them."""
    if state.gm not in stand_ins:
        return offers
    offers = darkness.under_a_stand_in(state, seat, offers)
    if not (_gathering(state) or (state.phase == "lore" and state.actor in state.staying)):
        return offers
    if seat == state.gm and state.phase in ("lore", "road"):
        return tuple(replace(offer, due="") for offer in offers)
    dues = {"set_out": setting_out.READY, "write_lore": _PLAY_LORE if seat == state.actor else ""}
    return tuple(replace(offer, due=dues.get(offer.name) or offer.due) for offer in offers)


STAND_INS = StandIns(
    manners=MANNERS,
    solo=Solo(
        ("wanderer",),
        ("short",),
        another=_("Add a wanderer"),
        blurb=_(
            "You play one wanderer, and can add more. However many you play, you have one vote on "
            "the road. Ask a question in the story, and a card answers it. A complication comes "
            "only before the conflict is handled."
        ),
    ),
    choose=choose,
    adapt=adapt,
    hand=_hand,
)
