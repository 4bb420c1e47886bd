"""A wanderer's three actions, and the burden that the GM writes for the third (W6 to W11)."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.messages import _
from rules.offers import Choice, Field, FormStep, Offer, button, pick, tellable
from rules.wanderers import dues, prompts
from rules.wanderers import state as limits
from rules.wanderers.state import Attribute, State, Wanderer

__all__ = ["DARK", "if_dark", "offers", "place_burden"]

DARK = _("With no token left, the turn would end in darkness.")
_MAYBE_TOLD = tellable(replace(prompts.NARRATION, required=False))
_DEED = FormStep("", ("text",))
_EFFECT = FormStep(_("What comes of it?"), ("effect",), recalls="statement")
_ADDING = (_DEED, FormStep(_("What is true of you?"), ("statement", "attribute")), _EFFECT)
_INVOKING = (_DEED, FormStep(_("Which statement?"), ("statement",), on_fork=True), _EFFECT)
_CONSENT = FormStep(_("Let darkness fall?"), ("darkness",))
_PLACING = (FormStep("", ("burden", "attribute")), FormStep(_("Are you sure?"), ("helpless",)))


def if_dark(offer: Offer, dark: bool) -> Offer:
    """A move that would bring darkness asks first (W11)."""
    if not dark:
        return offer
    fields, steps = (*offer.fields, prompts.DARKNESS), offer.steps and (*offer.steps, _CONSENT)
    return replace(offer, fields=fields, steps=steps, warning=DARK, grave=True)


def _open_first(name: str, label: str, choices: Iterable[Choice], compact: bool = False) -> Field:
    """With the first open choice picked."""
    ordered = sorted(choices, key=lambda choice: bool(choice.closed))
    first = [replace(choice, current=not choice.closed) for choice in ordered[:1]]
    return pick(name, label, first + ordered[1:], compact=compact)


def _why_no_statement(attribute: Attribute) -> str:
    if attribute.burdens:
        return _("Nothing can be added to {name} while it carries a burden.", name=attribute.name)
    if len(attribute.statements) >= limits.MOST_STATEMENTS:
        return _("An attribute holds at most {most} statements.", most=limits.MOST_STATEMENTS)
    return ""


def _reliefs(bearer: Wanderer) -> tuple[Choice, ...]:
    label = _("Free {name}", name=bearer.name)
    burdens = (burden for attribute in bearer.attributes for burden in attribute.burdens)
    return tuple(Choice(f"remove:{b.id}", label, "burden", note=b.shown) for b in burdens)


def _effect_field(state: State, me: Wanderer) -> Field:
    removals = [c for other in state.party if other.seat != me.seat for c in _reliefs(other)]
    learned = len(state.lore) - state.old_lore
    full = _("There is no room for more lore.") if learned >= limits.MOST_LORE else ""
    none = Choice(
        "remove",
        _("Free another wanderer"),
        closed=_("No other wanderer carries a burden."),
    )
    handle = Choice("handle", _("We find a way"), "lantern", note=_("handles the conflict"))
    others = (
        Choice("lore", _("We learn something"), "lore", closed=full, note=_("a lore scene")),
        *(removals or [none]),
    )
    # Once it is handled, there are better things to do with a token (W16).
    return _open_first(
        "effect",
        _("To what effect?"),
        (*others, handle) if state.crossroad.handled else (handle, *others),
    )


def offers(state: State, seat: int) -> Iterator[Offer]:
    if state.phase not in ("turn", "burden", "lore") or seat not in state.may_act:
        return
    me, wait = state.wanderer(seat), ""
    if state.phase != "turn":
        wait = _(
            "One action at a time: {name}’s is not finished yet.",
            name=state.wanderer(state.actor).name,
        )
    spent = _("The last token has been spent. Only accepting a burden is open.")
    unpaid = wait or ("" if state.pool else spent)
    dark = state.pool == 1 and state.yet_to_act == (seat,) and not wait
    effect = _effect_field(state, me)
    attributes = [
        Choice(str(i), a.name.shown, closed=_why_no_statement(a))
        for i, a in enumerate(me.attributes)
    ]
    cost = _("the last token") if state.pool == 1 else _("1 token")
    statements = [Choice(s.id, s.shown, note=cost) for a in me.attributes for s in a.statements]
    no_room = all(choice.closed for choice in attributes)
    crushed = sum(len(a.burdens) for a in me.attributes) >= limits.MOST_BURDENS
    lead = (
        "accept_burden"
        if dark or not state.pool or (no_room and not statements)
        else "invoke"
        if no_room
        else "add"
    )
    title, prompt = _("What does {name} do?", name=me.name), state.turn_prompt
    add = Offer(
        "add",
        prompt,
        title,
        _("Add the statement"),
        (
            _open_first("attribute", _("To which attribute?"), attributes, compact=True),
            prompts.STATEMENT,
            effect,
            *_MAYBE_TOLD,
        ),
        closed=unpaid or (_("Every attribute of yours is burdened or full.") if no_room else ""),
        tab=_("Something new about {name}", name=me.name),
        cost=cost,
        steps=_ADDING,
    )
    invoke = Offer(
        "invoke",
        prompt,
        title,
        _("Invoke it"),
        (
            _open_first("statement", _("Which statement?"), statements),
            effect,
            *tellable(prompts.NARRATION),
        ),
        closed=unpaid or ("" if statements else _("You have no statement yet. Add one first.")),
        tab=_("Invoke a statement"),
        cost=cost,
        steps=_INVOKING,
    )
    burden = Offer(
        "accept_burden",
        prompt,
        title,
        _("Accept a burden"),
        _MAYBE_TOLD,
        hint=_("The GM writes it onto one of your attributes."),
        closed=wait
        or (
            _("A wanderer carries at most {most} burdens.", most=limits.MOST_BURDENS)
            if crushed
            else ""
        ),
        warning=_("The pool is already full, so this gains nothing.")
        if state.pool == state.pool_size
        else "",
        tab=_("A burden"),
        cost=_("refills the pool"),
        steps=(_DEED,),
    )
    due = "" if me.standing == "leaving" else dues.ACT  # they may act, but nobody waits for it
    for offer in (if_dark(add, dark), if_dark(invoke, dark), burden):
        yield replace(offer, due=due, aside=offer.name != lead or state.phase == "lore")


def stuck(state: State) -> bool:
    """Whether nobody is left who could finish the turn by acting."""
    return all(offer.closed for seat in state.yet_to_act for offer in offers(state, seat))


def place_burden(state: State) -> Offer:
    bearer = state.wanderer(state.actor)
    attributes = (Choice(str(i), a.name.shown) for i, a in enumerate(bearer.attributes))
    return Offer(
        "place_burden",
        f"{state.turn_prompt}p{state.actor}",
        _("What does it cost {name}?", name=bearer.name),
        _("Place the burden"),
        (
            prompts.BURDEN,
            pick("attribute", _("On which attribute?"), attributes, compact=True),
            *_if_last(state, bearer),
        ),
        due=dues.BURDEN,
        steps=_PLACING,
    )


def _if_last(state: State, bearer: Wanderer) -> tuple[Field, ...]:
    """Asks before burdening the party's last usable attribute (W18).

    The button does the asking, so a program that posts only format 1's fields is not refused.
    """
    usable = [
        (w, i)
        for w in state.party
        for i, a in enumerate(w.attributes)
        if a.statements or not a.burdens
    ]
    if len(usable) != 1 or usable[0][0] is not bearer or bearer.attributes[usable[0][1]].statements:
        return ()
    index = usable[0][1]
    label = _(
        "On {attribute}, it leaves nobody able to add or invoke. I mean it.",
        attribute=bearer.attributes[index].name,
    )
    confirm = Field("helpless", label, "check", when=(("attribute", str(index)), ("asked", "on")))
    return confirm, button("asked", _("Place the burden"))
