"""What each seat may do now."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core import Seat
from rules.offers import Choice, Field, Offer, pick
from rules.wanderers import prompts
from rules.wanderers import state as limits
from rules.wanderers.events import road_text
from rules.wanderers.state import Attribute, State, Wanderer
from rules.words import count

Offers = Iterator[Offer]
DARK = "The turn would end with an empty pool. The party would fall to darkness, and the game end."
AT_A_CROSSROAD = ("turn", "burden", "lore", "between", "vote", "tie")


def offers(state: State, seat: Seat) -> tuple[Offer, ...]:
    if state.ending:
        if seat.number in state.epilogues:
            return ()
        hint = "What is the last thing we see?"
        return (
            Offer(
                "epilogue", "end", "An epilogue", "Write the epilogue", (prompts.EPILOGUE,), hint
            ),
        )
    if seat.number == state.gm:
        return (*_gm_decisions(state), *_lore_scene(state), *_gm_asides(state))
    return (
        *_origin(state, seat.number),
        *_lore_scene(state),
        *_actions(state, seat.number),
        *_vote(state, seat.number),
        *_coming_and_going(state, seat.number),
    )


def _prompt(state: State) -> str:
    return f"c{len(state.crossroads)}t{state.turn}"


def _roads(state: State, indices: Iterable[int], seat: int | None = None) -> Iterator[Choice]:
    for i in indices:
        road, votes = state.crossroad.roads[i], [v.seat for v in state.votes if v.road == i]
        yield Choice(
            str(i),
            road_text(road),
            "lantern",
            (count(len(votes), "vote"),),
            current=seat in votes,
            warning="This road ends the wandering." * road.to_destination,
        )


def _if_dark(offer: Offer, dark: bool) -> Offer:
    """A move that would bring darkness asks first (W11)."""
    if not dark:
        return offer
    return replace(offer, fields=(*offer.fields, prompts.DARKNESS), warning=DARK, grave=True)


def _lore_scene(state: State) -> Offers:
    if state.phase == "lore":
        yield Offer(
            "write_lore",
            f"lore{len(state.lore)}",
            "Play the lore scene",
            "Add to the scene",
            (prompts.NARRATION,),
            hint="Everyone may write here, and it costs nothing.",
        )


# The players


def _origin(state: State, seat: int) -> Offers:
    if state.phase == "genre":
        yield Offer(
            "set_genre",
            "genre",
            "What kind of tale is this?",
            "Set the genre",
            (prompts.GENRE,),
            hint="Talk it over. Any one player can write it down.",
            due="to set the genre",
        )
    if state.phase == "lists" and state.lister == seat:
        prompt, due = f"lists{state.turn}", "to add a yes or a no, or pass"
        full = "The lists are full." * (len(state.yeses + state.noes) >= limits.MOST_LISTED)
        lists = (
            Choice("yes", "A yes", hints=("Something this genre would not have, but ours does.",)),
            Choice("no", "A no", hints=("Something this genre would have, but ours does not.",)),
        )
        yield Offer(
            "add_to_list",
            prompt,
            "Shape the Origin",
            "Add it",
            (pick("list", "Add", lists), prompts.LISTED),
            due=due,
            closed=full,
        )
        hint = "Once someone passes, this turn round the table is the last."
        yield Offer("pass_lists", prompt, "", "Pass", hint=hint, due=due, aside=True)


def _why_no_statement(attribute: Attribute) -> str:
    if attribute.burdens:
        return f"Nothing can be added to {attribute.name} while it carries a burden."
    if len(attribute.statements) >= limits.MOST_STATEMENTS:
        return f"An attribute holds at most {limits.MOST_STATEMENTS} statements."
    return ""


def _effect_field(state: State, me: Wanderer) -> Field:
    full = "There is no room for more lore." * (len(state.lore) >= limits.MOST_LORE)
    removals = [
        Choice(f"remove:{burden.id}", f"Free {other.name} of “{burden}”", "burden")
        for other in state.party
        if other.seat != me.seat
        for attribute in other.attributes
        for burden in attribute.burdens
    ]
    none = Choice("remove", "Remove a burden", closed="No other wanderer carries a burden.")
    return pick(
        "effect",
        "To what effect?",
        (
            Choice("handle", "Handle the conflict", "lantern", ("Then the party can move on.",)),
            Choice(
                "lore",
                "Open a lore scene",
                "lore",
                ("Everyone plays a scene to learn something.",),
                closed=full,
            ),
            *(removals or [none]),
        ),
    )


def _actions(state: State, seat: int) -> Offers:
    if state.phase not in ("turn", "burden", "lore") or seat not in state.yet_to_act:
        return
    me, prompt, due = state.wanderer(seat), _prompt(state), "to act"
    wait = ""
    if state.phase != "turn":
        wait = f"One action at a time: {state.wanderer(state.actor).name}’s is not finished yet."
    unpaid = wait or "The last token has been spent. Only accepting a burden is open." * (
        not state.pool
    )
    dark = state.pool == 1 and state.yet_to_act == (seat,) and not wait
    effect = _effect_field(state, me)
    attributes = [
        Choice(str(i), str(a.name), closed=_why_no_statement(a))
        for i, a in enumerate(me.attributes)
    ]
    statements = [Choice(s.id, f"{a.name}: “{s}”") for a in me.attributes for s in a.statements]
    no_room = "Every attribute of yours is burdened or full." * all(c.closed for c in attributes)
    yield _if_dark(
        Offer(
            "add",
            prompt,
            "Add a statement · 1 token",
            "Pay 1 token and add it",
            (
                pick("attribute", "To which attribute?", attributes),
                prompts.STATEMENT,
                effect,
                replace(prompts.NARRATION, required=False),
            ),
            hint="Or, further down: invoke a statement, or accept a burden.",
            due=due,
            aside=dark,
            closed=unpaid or no_room,
        ),
        dark,
    )
    yield _if_dark(
        Offer(
            "invoke",
            prompt,
            "Invoke a statement · 1 token",
            "Pay 1 token and invoke it",
            (pick("statement", "Which statement?", statements), effect, prompts.NARRATION),
            due=due,
            aside=dark or not no_room,
            closed=unpaid or "You have no statement yet. Add one first." * (not statements),
        ),
        dark,
    )
    crushed = sum(len(a.burdens) for a in me.attributes) >= limits.MOST_BURDENS
    yield Offer(
        "accept_burden",
        prompt,
        "Accept a burden · refills the pool",
        "Accept a burden",
        hint="The GM writes it onto one of your attributes, which then takes no new statements.",
        due=due,
        aside=not (dark or not state.pool or (no_room and not statements)),
        closed=wait or f"A wanderer carries at most {limits.MOST_BURDENS} burdens." * crushed,
        warning="The pool is already full, so this gains nothing."
        * (state.pool == state.pool_size),
    )


def _vote(state: State, seat: int) -> Offers:
    if state.phase == "vote" and seat in state.present:
        roads = _roads(state, range(len(state.crossroad.roads)), seat)
        yield Offer(
            "vote",
            _prompt(state),
            "Which road?",
            fields=(pick("road", "Road", roads),),
            hint="You can change your vote until it closes.",
            due="" if any(vote.seat == seat for vote in state.votes) else "to vote on the road",
        )


def _coming_and_going(state: State, seat: int) -> Offers:
    me = state.find(seat)
    if me is None:
        yield Offer(
            "sheet",
            "sheet",
            "Who is your wanderer?",
            "Join the party",
            prompts.SHEET,
            due="to write a wanderer",
            introduces=True,
        )
    elif me.standing == "gone":
        yield Offer(
            "rejoin",
            "party",
            f"{me.name} has left the party",
            "Rejoin the party",
            due="to rejoin" * (not state.party),
        )
    elif me.standing == "walking" and state.crossroads:
        others = any(w.standing == "walking" and w.seat != seat for w in state.wanderers)
        if others:
            yield Offer(
                "leave_party",
                "party",
                "Leave the party",
                f"{me.name} leaves",
                aside=True,
                hint="You leave between turns, and the pool shrinks by one. You can come back.",
            )


# The GM


def _gm_decisions(state: State) -> Offers:
    prompt = _prompt(state)
    match state.phase:
        case "proposal":
            yield Offer(
                "propose",
                "origin",
                "Where from, and where to?",
                "Propose them",
                (prompts.ORIGIN, prompts.DESTINATION),
                due="to propose Origin and Destination",
            )
        case "lists":
            yield Offer(
                "skip_lister",
                f"lists{state.turn}p{state.lister}",
                "Someone is absent",
                "Pass for the next player",
                hint="This counts as their pass.",
                aside=True,
            )
        case "destination":
            yield Offer(
                "set_destination",
                "origin",
                "Where are they going?",
                "Set the Destination",
                (prompts.DESTINATION,),
                due="to write the Destination",
            )
        case "road":
            yield from _next_crossroad(state)
        case "turn" if state.party:
            stuck = not any(
                not o.closed for seat in state.yet_to_act for o in _actions(state, seat)
            )
            yield _if_dark(
                Offer(
                    "end_turn",
                    prompt,
                    "End the turn early",
                    "End the turn",
                    aside=not stuck,
                    hint="For when someone is absent. Those who have not acted lose their action.",
                    due="to end the turn" * stuck,
                ),
                not state.pool,
            )
        case "burden":
            bearer = state.wanderer(state.actor)
            attributes = (Choice(str(i), str(a.name)) for i, a in enumerate(bearer.attributes))
            yield Offer(
                "place_burden",
                f"{prompt}p{state.actor}",
                f"What does it cost {bearer.name}?",
                "Place the burden",
                (prompts.BURDEN, pick("attribute", "On which attribute?", attributes)),
                due="to write the burden",
            )
        case "lore":
            yield _if_dark(
                Offer(
                    "close_lore",
                    f"lore{len(state.lore)}",
                    "Close the lore scene",
                    "Write it down",
                    (prompts.LORE,),
                    due="to close the lore scene",
                ),
                not state.pool and not state.yet_to_act,
            )
        case "between":
            due, roads = "to call the party onward, or run another turn", state.crossroad.roads
            yield Offer(
                "call_onward",
                prompt,
                "The conflict is handled",
                "Call the party onward",
                due=due,
                hint="They vote on the road."
                if len(roads) > 1
                else "There is one road, so no vote.",
                warning="That road ends the wandering."
                * (len(roads) == 1 and roads[0].to_destination),
            )
            yield Offer("another_turn", prompt, "", "Let another turn run", due=due, aside=True)
        case "vote":
            yield Offer("close_vote", prompt, "", "Close the vote now", aside=True)
        case "tie":
            yield Offer(
                "break_tie",
                prompt,
                "The vote is tied. Which road?",
                due="to break the tie",
                fields=(pick("road", "Road", _roads(state, state.leading_roads)),),
            )


def _draft_choices(state: State) -> Field:
    choices = (
        Choice(d.place.id, str(d.place), "lantern", tuple(map(road_text, d.roads)))
        for d in state.drafts
    )
    return pick("draft", "Draft", choices)


def _next_crossroad(state: State) -> Offers:
    number, due = len(state.crossroads) + 1, "to describe the crossroad"
    closed = "" if state.party else "A crossroad opens once at least one wanderer has been written."
    unwritten = sum(state.find(seat) is None for seat in state.players)
    hint = f"{count(unwritten, 'player is', 'players are')} still writing a wanderer." * bool(
        unwritten
    )
    if number >= 3 and not hint:
        hint = (
            "Three to five crossroads fill an evening. To end, let a road lead to the Destination."
        )
    if state.drafts:
        yield Offer(
            "open_draft",
            f"c{number}",
            "Open one of your drafts",
            fields=(_draft_choices(state),),
            hint=hint,
            due=due,
            closed=closed,
        )
    yield Offer(
        "open_crossroad",
        f"c{number}",
        f"Describe crossroad {number}",
        "Open the crossroad",
        prompts.crossroad_fields(number - 1),
        hint,
        due,
        aside=bool(state.drafts),
        closed=closed,
    )


def _gm_asides(state: State) -> Offers:
    if state.phase in AT_A_CROSSROAD:
        here, roads = f"c{len(state.crossroads)}", state.crossroad.roads
        yield Offer(
            "narrate", "gm", "Narrate", "Add to the story", (prompts.NARRATION,), aside=True
        )
        if state.phase != "tie":
            yield Offer(
                "add_road",
                here,
                "Add a road",
                "Add the road",
                (prompts.ROAD, prompts.destination_check("arrives")),
                aside=True,
                closed=f"A crossroad has at most {limits.MOST_ROADS} roads."
                * (len(roads) >= limits.MOST_ROADS),
            )
        if len(state.crossroads) < limits.MOST_CROSSROADS:
            marks = (
                Choice(
                    f"{i}:{'' if road.to_destination else 'on'}",
                    f"{'Unmark' if road.to_destination else 'Mark'} “{road.name}”",
                )
                for i, road in enumerate(roads)
            )
            yield Offer(
                "mark_road",
                here,
                "Mark a road to the Destination",
                fields=(pick("road", "Road", marks),),
                aside=True,
            )
    yield Offer(
        "draft_crossroad",
        "draft",
        "Draft a crossroad for later",
        "Keep the draft",
        prompts.crossroad_fields(len(state.crossroads) + len(state.drafts) + 1),
        "Only you see a draft until you open it.",
        aside=True,
        closed=f"You can keep {limits.MOST_DRAFTS} drafts."
        * (len(state.drafts) >= limits.MOST_DRAFTS),
    )
    if state.drafts:
        yield Offer(
            "discard_draft", "draft", "Discard a draft", fields=(_draft_choices(state),), aside=True
        )
