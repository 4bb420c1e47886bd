"""Picking the Challenge, and the picker's own stake with it."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.desert_journey import ahead, dues
from rules.desert_journey.challenges import RULES, Rule, at_this_edge, rule_for, size, sources
from rules.desert_journey.chances import chance
from rules.desert_journey.state import (
    KEEPER,
    KINDS,
    MOST_TRAITS,
    SIDES,
    Challenge,
    ChallengeName,
    Effect,
    Journey,
    Kind,
    State,
    kind_kept,
)
from rules.desert_journey.wording import EFFECTS, dice_text, terms_text, wins
from rules.messages import _, joined, within
from rules.offers import Choice, Field, Offer, Stake, pick

_NAMES = {
    "journey": _("Journey"),
    "introspection": _("Introspection"),
    "humanity": _("Humanity"),
    "desert": _("Desert"),
    "nightmare": _("Nightmare"),
    "entropy": _("Entropy"),
    "endgame": _("Endgame"),
}
_ENDGAME_AIMS = {
    "journeyer": _("Stake everything to reach the City."),
    "guide": _("Stake everything to keep them in the Desert."),
}


def offer(state: State) -> Offer:
    journey = state.journey
    names = (rule.name for rule in RULES.values() if rule.picker in (journey.opener, "either"))
    rules = [rule_for(name, journey, state.variants) for name in names]
    staked = {rule.name: field for rule in rules if (field := _stake_field(rule, state))}
    choices = (_choice(rule, state, staked.get(rule.name)) for rule in rules)
    return Offer(
        "pick_challenge",
        state.scene_prompt,
        _("Pick the Challenge"),
        _("Face this Challenge") if journey.opener == "journeyer" else _("Set this Challenge"),
        (pick("challenge", _("Challenge"), choices), *staked.values()),
        due=dues.PICK,
    )


def stake_name(challenge: ChallengeName) -> str:
    return f"stake_{challenge}"


def stakes(rule: Rule, journey: Journey, kind: Kind) -> Iterator[Choice]:
    for i, trait in enumerate(journey.traits(kind)):
        odds = chance(rule, journey.choosing(kind, i), None)
        yield Choice(str(i), trait.words.shown, kind, chances=(odds,), note=dice_text(trait.value))


def _why_closed(rule: Rule, state: State) -> str:
    journey = state.journey
    for kind in KINDS:
        held, needed = len(journey.traits(kind)), state.variants.endgame_needs(kind)
        if rule.name == "endgame" and KEEPER[kind] == journey.opener and held < needed:
            if kind == "city":
                return _(
                    "The Endgame needs {needed} City Traits. {hero} has {held}.",
                    needed=needed,
                    hero=journey.hero,
                    held=held,
                )
            return _(
                "The Endgame needs {needed} Desert Traits. {hero} has {held}.",
                needed=needed,
                hero=journey.hero,
                held=held,
            )
        if f"new_{kind}" in rule.win + rule.lose and held >= MOST_TRAITS:
            if kind == "city":
                return _("A sheet holds at most {most} City Traits.", most=MOST_TRAITS)
            return _("A sheet holds at most {most} Desert Traits.", most=MOST_TRAITS)
    return ""


def can_end(rule: Rule) -> str:
    ends = any(effect.startswith("end_") for effect in rule.win + rule.lose)
    if "edge_challenge" in rule.win + rule.lose:
        return _("An Edge Challenge can end the journey.")
    return _("This roll can end the journey.") if ends else ""


def _stake_field(rule: Rule, state: State) -> Field | None:
    """Each Challenge has its own, so that every Trait can show its odds there."""
    journey, kind = state.journey, kind_kept(state.journey.opener)
    if (
        kind not in rule.picks
        or kind is None
        or len(journey.traits(kind)) == 1
        or _why_closed(rule, state)
    ):
        return None
    choices = list(stakes(rule, replace(journey, challenge=Challenge(rule.name)), kind))
    strongest = choices.pop(ahead.strongest(journey, kind))
    label = (
        _("Which City Trait is at stake?")
        if kind == "city"
        else _("Which Desert Trait is at stake?")
    )
    field = pick(stake_name(rule.name), label, (replace(strongest, current=True), *choices))
    return replace(field, required=False, when=(("challenge", rule.name),))


def _on_this_sheet(effects: Iterable[Effect], journey: Journey) -> str:
    """Names the Trait that would grow, where there is only one that could."""
    told = []
    for effect in at_this_edge(tuple(effects), journey):
        only, *others = journey.city if effect.endswith("city") else journey.desert
        named = effect.startswith("raise_") and not others
        told.append(_("“{trait}” grows", trait=only.words) if named else EFFECTS[effect])
    return joined(told)


def _dice(rule: Rule, journey: Journey) -> str:
    mine, theirs = (
        joined(
            (
                _("“{words}”", words=s.trait) if s.trait else terms_text([s.term])
                for s in sources(rule, journey, side)
            ),
            within("between two kinds of dice", " plus "),
        )
        for side in SIDES
    )
    return _("Dice: {mine} against {theirs}.", mine=mine, theirs=theirs)


def _choice(rule: Rule, state: State, staked: Field | None) -> Choice:
    journey, short = state.journey, _NAMES[rule.name]
    if closed := _why_closed(rule, state):
        kind = kind_kept(journey.opener) or "city"
        held = _(
            "{held}/{needed} Traits",
            held=len(journey.traits(kind)),
            needed=state.variants.endgame_needs(kind),
        )
        return Choice(
            rule.name,
            rule.title,
            closed=closed,
            short=short,
            note=held if rule.name == "endgame" else "",
        )
    mine, theirs = (size(rule, journey, side) for side in SIDES)
    blurb = _ENDGAME_AIMS[journey.opener] if rule.name == "endgame" else rule.blurb
    cases = (
        Stake(_("Either way"), _on_this_sheet(rule.always, journey)),
        Stake(
            wins("journeyer", rule.name, journey.hero), _on_this_sheet(rule.win, journey), "city"
        ),
        Stake(
            wins("opposing", rule.name, journey.hero), _on_this_sheet(rule.lose, journey), "desert"
        ),
    )
    return Choice(
        rule.name,
        rule.title,
        "city" if journey.opener == "journeyer" else "desert",
        # With a stake to choose, these are the strongest Trait's odds, and each shows its own next.
        (blurb,) if staked else (blurb, _dice(rule, journey)),
        staked.choices[0].chances if staked else (chance(rule, journey, None),),
        can_end(rule),
        short=short,
        note=within("dice on each side", "{mine} v {theirs} dice", mine=mine, theirs=theirs),
        stakes=tuple(case for case in cases if case.result),
    )
