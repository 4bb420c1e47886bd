"""A game leaving in an export, and the checks on one that comes back."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict, replace

from rules.core import Options, Seat, require
from rules.events import Event
from rules.messages import _
from rules.wanderers import state as limits
from rules.wanderers.events import BurdenPlaced, StatementUsed
from rules.wanderers.offers import AT_A_CROSSROAD
from rules.wanderers.seating import start
from rules.wanderers.state import GM_ONLY, State


def redact(state: State, audiences: frozenset[str]) -> State:
    return state if GM_ONLY in audiences else replace(state, drafts=())


def summary(state: State, log: Sequence[Event]) -> dict[str, Any]:
    actions = [
        {**asdict(event.action), "wanderer": str(event.action.wanderer)}
        for event in log
        if isinstance(event, StatementUsed | BurdenPlaced)
    ]
    return {"wandering": {"ending": state.ending, "actions": actions}}


def check(state: State, options: Options, seats: Sequence[Seat]) -> None:
    fresh = start(options, seats)
    same = (state.gm, sorted(state.players)) == (fresh.gm, sorted(fresh.players))
    require(same, _("the seats differ from those in play"))


def check_past(state: State) -> None:
    seats = [wanderer.seat for wanderer in state.wanderers]
    require(len(seats) == len(set(seats)) and state.gm not in seats, _("a seat has two parts"))
    require(len(state.party) <= 2 * limits.MOST_WANDERERS, _("the party is too large"))
    require(0 <= state.old_lore <= len(state.lore), _("the lore is out of range"))
    for wanderer in state.wanderers + state.resting:
        require(1 <= len(wanderer.attributes) <= limits.MOST_ATTRIBUTES, _("a sheet is incomplete"))
    require(0 <= state.pool <= state.pool_size, _("the pool is out of range"))
    require((state.phase == "ended") == bool(state.ending), _("an ending is out of place"))
    unfounded = state.phase in ("proposal", "genre", "lists", "destination")
    require(unfounded or state.destination, _("the Destination is missing"))
    require(state.phase != "lists" or state.lister, _("nobody is next for the lists"))
    require(state.phase not in AT_A_CROSSROAD or state.crossroads, _("the crossroad is missing"))
    require(
        state.phase not in ("burden", "lore") or state.find(state.actor), _("the actor is missing")
    )
    for crossroad in state.crossroads + state.drafts:
        require(
            1 <= len(crossroad.roads) <= limits.MOST_ROADS,
            _("a crossroad has no road, or too many"),
        )
        require(
            crossroad.taken in (None, *range(len(crossroad.roads))), _("a road taken is missing")
        )
    require(all(draft.conflict for draft in state.drafts), _("a draft has no conflict"))
    voters = {vote.seat for vote in state.votes} & set(state.present)
    require(len(voters) == len(state.votes), _("a vote is not a wanderer’s"))
    require(
        state.phase != "vote" or len(voters) < len(state.present),
        _("a finished vote is still open"),
    )


def check_event(event: Event) -> None:
    if isinstance(event, StatementUsed | BurdenPlaced):
        require(0 <= event.action.pool <= event.action.pool_size, _("the pool is out of range"))
