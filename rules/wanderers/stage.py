"""What is going on, and the rule that matters now, as each seat is told it."""

from collections.abc import Iterator

from rules.core import Seat
from rules.messages import DOT, _, joined
from rules.offers import Stage, Stake
from rules.saga import is_carried
from rules.wanderers.state import State

_LESSONS = {
    "proposal": (
        "W1",
        _(
            "The GM names where the party starts and where it is bound. Players write their wanderers."
        ),
    ),
    "genre": ("W2", _("The players build the Origin, starting with its genre.")),
    "lists": ("W2", _("In seat order, each player adds a yes, adds a no, or passes.")),
    "destination": ("W1", _("The Origin is settled. The GM now writes the Destination.")),
    "road": (
        "W5",
        _("The GM describes the next crossroad: a place, a conflict and the roads out."),
    ),
    "turn": (
        "W6",
        _("Spend a token on a truth about your wanderer, or refill the pool with a burden."),
    ),
    "burden": ("W9", _("Once the GM has written the burden, the pool is full again.")),
    "lore": (
        "W8",
        _("Everyone may add to this scene, free. The GM closes it with what was learned."),
    ),
    "between": ("W12", _("The GM calls the party onward, or lets another turn run.")),
    "vote": ("W12", _("The players vote on the road, and can change their minds until all have.")),
    "tie": ("W12", _("When no road leads the vote, the GM picks.")),
    "ended": ("W17", _("The GM tells how it ends. Then everyone has an epilogue.")),
}
_MOOD = (
    _("Home is behind you, and the light will not last."),
    _(
        "A few travellers share one handful of lanterns. "
        "Every place on the way will ask something of them, and the road will show who they are."
    ),
)
_CALLINGS = {
    "gm": _("You are the road, and everyone they meet on it."),
    "wanderer": _("You are one of them. You will find out who as you go."),
}


def tokens(state: State) -> tuple[bool, ...]:
    # Before the first crossroad, show the pool that the party would start with.
    return tuple(not state.crossroads or i < state.pool for i in range(state.pool_size))


def stage(state: State, seat: Seat | None) -> Stage:
    if seat and seat.number in state.epilogues:
        return Stage(_("Your part is told."))
    ruling, lesson = _LESSONS[state.phase]
    setting_out = seat and len(state.crossroads) <= 1 and not state.ending
    if (
        seat and state.origin and is_carried(state.origin)
    ):  # "So far" opens it, for those who were there
        me = state.find(seat.number)
        setting_out = setting_out and seat.number != state.gm and not (me and is_carried(me.name))
    return Stage(
        "",
        lesson,
        notes=() if state.ending else tuple(_notes(state, seat)),
        ruling=ruling,
        warning=_threat(state),
        tokens=tokens(state) if state.crossroads and not state.ending else (),
        at_hand=tuple(_party(state))
        if seat and seat.number == state.gm and state.crossroads and not state.ending
        else (),
        opening=(*_MOOD, _CALLINGS[seat.role]) if seat and setting_out else (),
    )


def _party(state: State) -> Iterator[Stake]:
    for wanderer in state.party:
        if statements := [s for a in wanderer.attributes for s in a.statements]:
            yield Stake(wanderer.name.shown, joined(statements, DOT), "lantern")
        if burdens := [b for a in wanderer.attributes for b in a.burdens]:
            yield Stake(_("{name} carries", name=wanderer.name), joined(burdens, DOT), "burden")


def _threat(state: State) -> str:
    if state.phase not in ("turn", "lore") or not state.party:
        return ""
    if state.helpless:
        return _("Nobody can add or invoke. A new wanderer could help, or darkness can fall.")
    if state.pool > len(state.yet_to_act):
        return ""
    if not state.yet_to_act:
        return _("The pool is empty: darkness ends the game with this turn.")
    return _("Unless someone accepts a burden, the pool runs out, and darkness ends the game.")


def _notes(state: State, seat: Seat | None) -> Iterator[str]:
    me = state.find(seat.number) if seat else None
    if me and me.standing == "joining":
        yield _("{name} joins when this turn ends.", name=me.name)
    for wanderer in state.party:
        if wanderer.standing == "leaving" and seat and seat.number in (wanderer.seat, state.gm):
            yield _("{name} leaves when this turn ends.", name=wanderer.name)
    if state.phase in ("turn", "between") and state.crossroad.handled:
        yield _("The conflict is handled.")
    elif state.phase == "turn" and (state.acted or state.turn > 1):
        yield _("The conflict still stands.")
    elif state.phase == "turn" and len(state.crossroads) == 1:
        yield _("The party’s pool of tokens")  # beside the lanterns, when they are first seen
    if not state.players and state.resting:
        yield _("The party has yet to come back.")
    elif not state.players:
        yield _("There is no player yet. Send someone the Wanderers’ invite link.")
