"""What each seat may do now."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core import Seat
from rules.messages import _, counted, joined
from rules.offers import Choice, Field, FormStep, Offer, button, carried, pick
from rules.wanderers import actions, darkness, dues, prompts, setting_out, telling
from rules.wanderers import state as limits
from rules.wanderers.events import road_text
from rules.wanderers.state import State

Offers = Iterator[Offer]
DARK = actions.DARK
AT_A_CROSSROAD = ("turn", "burden", "lore", "between", "vote", "tie")
_LISTING = (FormStep("", ("list",)), FormStep(prompts.LISTED.label, ("text",)))
_PROPOSING = (FormStep("", ("origin",)), FormStep(_("Where are they going?"), ("destination",)))
_INTRODUCING = (
    FormStep("", ("name", "details")),
    FormStep(_("Name their attributes"), tuple(f.name for f in prompts.ATTRIBUTES)),
)
_DESCRIBING = (
    FormStep("", ("place",)),
    FormStep(_("What stands in their way?"), ("conflict",)),
    FormStep(_("Which roads lead on?"), ()),
)
_CLOSING = (FormStep("", ("text",)), FormStep(prompts.LORE.label, ("lore",)))


def offers(state: State, seat: Seat) -> tuple[Offer, ...]:
    number = seat.number
    if state.ending:
        return tuple(telling.last_words(state, number, state.ending))
    if number == state.gm:
        decisions = (*telling.lore_scene(state, number), *_gm_decisions(state))
        return (*decisions, telling.narrate(state, decisions), *_gm_asides(state))
    moves = (
        *_origin(state, number),
        *telling.lore_scene(state, number),
        *actions.offers(state, number),
        *_vote(state, number),
        *_coming_and_going(state, number),
        *setting_out.offers(state, number),
    )
    return (*moves, *telling.speak(state, number, moves))


def _roads(state: State, indices: Iterable[int], seat: int | None = None) -> Iterator[Choice]:
    for i in indices:
        road, votes = state.crossroad.roads[i], [v.seat for v in state.votes if v.road == i]
        yield Choice(
            str(i),
            road_text(road),
            "lantern",
            note=counted("{count} vote", "{count} votes", len(votes)) if state.votes else "",
            current=seat in votes,
            warning=(_("This road ends the wandering.") if road.to_destination else ""),
        )


# The players


def _origin(state: State, seat: int) -> Offers:
    if state.phase == "genre":
        yield Offer(
            "set_genre",
            "genre",
            _("What kind of tale is this?"),
            _("Set the genre"),
            (prompts.GENRE,),
            hint=_("Talk it over. Any one player can write it down."),
            due=dues.GENRE,
        )
    if state.phase == "lists" and state.lister == seat:
        prompt, due = f"lists{state.turn}", dues.LIST
        full = (
            _("The lists are full.") if len(state.yeses + state.noes) >= limits.MOST_LISTED else ""
        )
        lists = (
            Choice(
                "yes", _("A yes"), hints=(_("Something this genre would not have, but ours does."),)
            ),
            Choice(
                "no", _("A no"), hints=(_("Something this genre would have, but ours does not."),)
            ),
        )
        yield Offer(
            "add_to_list",
            prompt,
            _("Shape the Origin"),
            _("Add it"),
            (pick("list", _("Add"), lists), prompts.LISTED),
            steps=_LISTING,
            due=due,
            closed=full,
        )
        hint = _("Once someone passes, this turn round the table is the last.")
        yield Offer("pass_lists", prompt, "", _("Pass"), hint=hint, due=due, aside=True)


def _vote(state: State, seat: int) -> Offers:
    if state.phase == "vote" and seat in state.present:
        roads = _roads(state, range(len(state.crossroad.roads)), seat)
        yield Offer(
            "vote",
            state.turn_prompt,
            _("Which road?"),
            fields=(pick("road", _("Road"), roads),),
            due="" if any(vote.seat == seat for vote in state.votes) else dues.VOTE,
        )


def _coming_and_going(state: State, seat: int) -> Offers:
    me = state.find(seat)
    if me is None:
        yield Offer(
            "sheet",
            "sheet",
            _("Who is your wanderer?"),
            _("Join the party"),
            prompts.SHEET,
            due=dues.SHEET,
            introduces=seat not in state.retired,  # or it would offer the one who has just retired
            steps=_INTRODUCING,
        )
    elif me.standing == "gone":
        yield Offer(
            "rejoin",
            "party",
            _("{name} has left the party", name=me.name),
            _("Rejoin the party"),
            due="" if state.party else dues.REJOIN,
        )
    elif me.standing == "walking" and state.crossroads:
        others = any(w.standing == "walking" and w.seat != seat for w in state.wanderers)
        if others:
            yield Offer(
                "leave_party",
                "party",
                _("Leave the party"),
                _("{name} leaves", name=me.name),
                aside=True,
                hint=_("You leave between turns, and the pool shrinks by one. You can come back."),
            )


# The GM


def _gm_decisions(state: State) -> Offers:
    prompt = state.turn_prompt
    match state.phase:
        case "proposal":
            yield Offer(
                "propose",
                "origin",
                _("Where do they set out from?"),
                _("Propose them"),
                (prompts.ORIGIN, prompts.DESTINATION),
                due=dues.PROPOSE,
                steps=_PROPOSING,
            )
        case "lists":
            yield Offer(
                "skip_lister",
                f"lists{state.turn}p{state.lister}",
                _("Someone is absent"),
                _("Pass for the next player"),
                hint=_("This counts as their pass."),
                aside=True,
            )
        case "destination":
            yield Offer(
                "set_destination",
                "origin",
                _("Where are they going?"),
                _("Set the Destination"),
                (prompts.DESTINATION,),
                due=dues.DESTINATION,
            )
        case "road":
            yield from _next_crossroad(state)
        case "turn" if state.party:
            stuck = actions.stuck(state)
            yield actions.if_dark(
                Offer(
                    "end_turn",
                    prompt,
                    _("End the turn early"),
                    _("End the turn"),
                    aside=not stuck,
                    hint=_(
                        "For when someone is absent. Those who have not acted lose their action."
                    ),
                    due=dues.END_TURN if stuck else "",
                ),
                not state.pool,
            )
        case "burden":
            yield actions.place_burden(state)
        case "lore":
            yield actions.if_dark(
                Offer(
                    "close_lore",
                    f"lore{len(state.lore)}",
                    _("A lore scene"),
                    _("Write it down"),
                    (prompts.LAST_PASSAGE, prompts.LORE),
                    due=dues.LORE,
                    aside=True,
                    tab=_("Close the scene"),
                    steps=_CLOSING,
                ),
                not state.pool and not state.yet_to_act,
            )
        case "between":
            text, roads = carried(prompts.NARRATION), state.crossroad.roads
            last = len(roads) == 1 and roads[0].to_destination
            onward = _("On to the Destination") if last else _("Call the party onward")
            yield Offer("call_onward", prompt, "", onward, text, due=dues.ONWARD, beside="narrate")
            yield Offer(
                "another_turn",
                prompt,
                "",
                _("Another turn"),
                text,
                due=dues.ONWARD,
                aside=True,
                beside="narrate",
            )
        case "vote":
            yield Offer("close_vote", prompt, "", _("Close the vote now"), aside=True)
        case "tie":
            yield Offer(
                "break_tie",
                prompt,
                _("The vote is tied. Which road?"),
                due=dues.TIE,
                fields=(pick("road", _("Road"), _roads(state, state.leading_roads)),),
            )


def _draft_choices(state: State) -> Field:
    choices = (
        Choice(d.place.id, d.place.shown, "lantern", tuple(map(road_text, d.roads)))
        for d in state.drafts
    )
    return pick("draft", _("Draft"), choices)


def _or_aloud(fields: tuple[Field, ...]) -> tuple[Field, ...]:
    told = (
        replace(field, unless="aloud") if field.name == "conflict" else field for field in fields
    )
    return (*told, button("aloud", _("Told aloud"), extra=True))


def _still_to_come(state: State) -> str:
    """The pool is filled only once (W4), and statements are let go before that (W19)."""
    packing = (w for w in state.party if w.seat in state.packing)
    names = joined(w.name for w in (*packing, *state.resting))
    return _("Not ready yet: {names}. You need not wait.", names=names) if names else ""


def _next_crossroad(state: State) -> Offers:
    number, due = len(state.crossroads) + 1, dues.CROSSROAD
    closed = (
        "" if state.party else _("A crossroad opens once at least one wanderer has been written.")
    )
    unwritten = sum(state.find(seat) is None for seat in state.players)
    writing = counted(
        "{count} player is still writing a wanderer.",
        "{count} players are still writing a wanderer.",
        unwritten,
    )
    hint = writing if unwritten else ""
    if number == 1 and not hint:
        hint = _still_to_come(state)
    if number >= 3 and not hint:
        hint = _(
            "Three to five crossroads fill an evening. To end, let a road lead to the Destination."
        )
    if state.drafts:
        yield Offer(
            "open_draft",
            f"c{number}",
            _("Open one of your drafts"),
            fields=(_draft_choices(state),),
            hint=hint,
            due=due,
            closed=closed,
        )
    yield Offer(
        "open_crossroad",
        f"c{number}",
        _("Describe crossroad {number}", number=number),
        _("Open the crossroad"),
        _or_aloud(prompts.crossroad_fields(number - 1)),
        hint,
        due,
        aside=bool(state.drafts),
        closed=closed,
        steps=_DESCRIBING,
    )


def _gm_asides(state: State) -> Offers:
    if state.helpless and state.phase in ("turn", "between"):  # W18
        yield replace(darkness.LET_IT_FALL, aside=True)
    if state.phase in AT_A_CROSSROAD:
        here, roads = f"c{len(state.crossroads)}", state.crossroad.roads
        if state.phase != "tie":
            yield Offer(
                "add_road",
                here,
                _("Add a road"),
                _("Add the road"),
                (prompts.ROAD, prompts.destination_check("arrives")),
                aside=True,
                closed=(
                    _("A crossroad has at most {most} roads.", most=limits.MOST_ROADS)
                    if len(roads) >= limits.MOST_ROADS
                    else ""
                ),
            )
        if len(state.crossroads) < limits.MOST_CROSSROADS:
            marks = (
                Choice(
                    f"{i}:{'' if road.to_destination else 'on'}",
                    _("Unmark “{road}”", road=road.name)
                    if road.to_destination
                    else _("Mark “{road}”", road=road.name),
                )
                for i, road in enumerate(roads)
            )
            yield Offer(
                "mark_road",
                here,
                _("Mark a road to the Destination"),
                fields=(pick("road", _("Road"), marks),),
                aside=True,
            )
    yield Offer(
        "draft_crossroad",
        "draft",
        _("Draft a crossroad for later"),
        _("Keep the draft"),
        prompts.crossroad_fields(len(state.crossroads) + len(state.drafts) + 1),
        _("Only you see a draft until you open it."),
        aside=True,
        steps=_DESCRIBING,
        closed=(
            _("You can keep {most} drafts.", most=limits.MOST_DRAFTS)
            if len(state.drafts) >= limits.MOST_DRAFTS
            else ""
        ),
    )
    if state.drafts:
        yield Offer(
            "discard_draft",
            "draft",
            _("Discard a draft"),
            fields=(_draft_choices(state),),
            aside=True,
        )
