"""What each seat may do now."""

from collections.abc import Callable, Iterator

from rules.core import Seat
from rules.desert_journey import prompts
from rules.desert_journey.challenges import (
    RULES,
    Rule,
    at_this_edge,
    edge_sides,
    outcome,
    rule_for,
    size,
)
from rules.desert_journey.chances import chance, chances
from rules.desert_journey.state import (
    KEEPER,
    KINDS,
    MOST_TRAITS,
    SIDES,
    Journey,
    Kind,
    Part,
    State,
)
from rules.desert_journey.wording import effects_text, side_name, side_title, side_tone, terms_text
from rules.offers import Choice, Offer, pick
from rules.words import count

Offers = Iterator[Offer]


def offers(state: State, seat: Seat) -> tuple[Offer, ...]:
    phase = _PHASES.get(state.journey.phase)
    return (
        *(phase(state, seat.number) if phase else ()),
        *_sheets_and_epilogues(state, seat.number),
        *_asides(state, seat.number),
    )


def rule_in_play(state: State) -> Rule:
    return rule_for(state.journey.pending.name, state.journey, state.variants)


def kind_kept(part: Part) -> Kind | None:
    return next((kind for kind in KINDS if KEEPER[kind] == part), None)


def _scene_prompt(state: State) -> str:
    return f"j{state.current}s{state.journey.scene}"


def _prompt(state: State) -> str:
    # A scene can hold two Challenges: its own, then the Edge's.
    return f"{_scene_prompt(state)}{state.journey.pending.name}"


def _sheets_and_epilogues(state: State, seat: int) -> Offers:
    resurrection = state.variants.resurrection != "no"
    for index, journey in enumerate(state.journeys):
        part = journey.part(seat)
        if journey.phase == "sheet" and part == "journeyer":
            yield Offer(
                "sheet",
                f"j{index}",
                "Who is walking through the Desert?",
                "Set out",
                prompts.sheet_fields(resurrection=resurrection),
                hint=f"Their Desert Trait is “{prompts.RESURRECTION_TRAIT}”." * resurrection,
                due="to write a character",
                subject=index,
                introduces=True,
            )
        if journey.ending and part != "voice" and seat not in journey.epilogues:
            yield Offer(
                "epilogue",
                f"j{index}",
                f"An epilogue for {journey.hero}",
                "Write the epilogue",
                (prompts.EPILOGUE,),
                hint="What is the last thing we see?",
                aside=not state.journey.ending,
                subject=index,
            )


def _asides(state: State, seat: int) -> Offers:
    journey, part, prompt = state.journey, state.journey.part(seat), _scene_prompt(state)
    if part == "voice" or journey.phase in ("sheet", "ended"):
        return
    if journey.phase != "open":
        yield Offer(
            "narrate",
            prompt,
            "Add to the scene",
            "Add to the scene",
            (prompts.NARRATION,),
            aside=journey.phase != "scene",
        )
    if part == "guide":
        return
    if journey.phase == "scene" and not journey.ready:
        yield Offer("ready", prompt, "", "I’m ready for the Challenge", aside=True)
    if state.voices and not journey.quiet:
        yield Offer("quiet", f"j{state.current}", "", "Ask the Voices for quiet", aside=True)


def _open(state: State, seat: int) -> Offers:
    journey = state.journey
    if journey.part(seat) == journey.opener:
        yield Offer(
            "open_scene",
            _scene_prompt(state),
            f"Open scene {journey.scene}",
            "Open the scene",
            (prompts.scene_field(journey.opener, (journey.scene - 1) // 2),),
            hint="One line is enough if you are talking aloud.",
            due="to open the scene",
        )


def _scene(state: State, seat: int) -> Offers:
    if state.journey.part(seat) == "guide":
        ready = "The Journeyer is ready. " if state.journey.ready else ""
        yield Offer(
            "call",
            _scene_prompt(state),
            "Call the Challenge",
            "“Then you realize something”",
            hint=f"{ready}Say this when the scene has reached its turning point.",
            due="to call the Challenge",
        )


def _why_closed(rule: Rule, state: State) -> str:
    journey = state.journey
    for kind in KINDS:
        held, needed = len(journey.traits(kind)), state.variants.endgame_needs(kind)
        if rule.name == "endgame" and KEEPER[kind] == journey.opener and held < needed:
            return f"The Endgame needs {needed} {kind.title()} Traits. {journey.hero} has {held}."
        if f"new_{kind}" in rule.win + rule.lose and held >= MOST_TRAITS:
            return f"A sheet holds at most {MOST_TRAITS} {kind.title()} Traits."
    return ""


def _can_end(rule: Rule) -> str:
    ends = any(effect.startswith("end_") for effect in rule.win + rule.lose)
    if "edge_challenge" in rule.win + rule.lose:
        return "An Edge Challenge can end the journey."
    return "This roll can end the journey." if ends else ""


def _card(rule: Rule, state: State) -> Choice:
    journey, hero = state.journey, state.journey.hero
    if closed := _why_closed(rule, state):
        return Choice(rule.name, rule.title, hints=(rule.blurb,), closed=closed)
    mine, theirs = (count(size(rule, journey, side), "die", "dice") for side in SIDES)
    hints = (
        rule.blurb,
        f"{mine} ({terms_text(rule.journeyer)}) against {theirs} ({terms_text(rule.opposing)}).",
        *([f"Either way: {effects_text(rule.always)}."] if rule.always else []),
        f"If {hero} wins: {effects_text(at_this_edge(rule.win, journey))}.",
        f"If the Desert wins: {effects_text(at_this_edge(rule.lose, journey))}.",
    )
    tone = "city" if journey.opener == "journeyer" else "desert"
    return Choice(rule.name, rule.title, tone, hints, chances(rule, journey), _can_end(rule))


def _pick(state: State, seat: int) -> Offers:
    journey = state.journey
    if journey.part(seat) == journey.opener:
        names = (rule.name for rule in RULES.values() if rule.picker in (journey.opener, "either"))
        cards = (_card(rule_for(name, journey, state.variants), state) for name in names)
        yield Offer(
            "pick_challenge",
            _scene_prompt(state),
            "Pick the Challenge",
            fields=(pick("challenge", "Challenge", cards),),
            due="to pick the Challenge",
            hint="Dice and odds are for the strongest Traits, before any die from the Voices.",
        )


def _traits(state: State, seat: int) -> Offers:
    journey, rule = state.journey, rule_in_play(state)
    kind = kind_kept(journey.part(seat))
    if kind and journey.chosen(kind) is None:
        choices = (
            Choice(
                str(i),
                f"{trait.words} ({count(trait.value, 'die', 'dice')})",
                kind,
                chances=chances(rule, journey.choosing(kind, i)),
            )
            for i, trait in enumerate(journey.traits(kind))
        )
        yield Offer(
            "choose_trait",
            _prompt(state),
            f"Which {kind.title()} Trait is at stake?",
            fields=(pick("trait", "Trait", choices),),
            due=f"to choose a {kind.title()} Trait",
        )


def _backings(state: State, verb: str, current: str | None = None) -> list[Choice]:
    journey, rule = state.journey, rule_in_play(state)
    return [
        Choice(
            side,
            f"{verb} {side_name(side, rule.name, journey.hero)}",
            side_tone(side, rule.name),
            chances=chances(rule, journey.with_challenge(voices=side)),
            current=side == current,
        )
        for side in SIDES
    ]


def _vote(state: State, seat: int) -> Offers:
    journey = state.journey
    if journey.part(seat) == "guide":
        yield Offer(
            "close_vote",
            _prompt(state),
            "",
            "Close the vote now",
            hint="Voices who have not voted will abstain.",
            aside=True,
        )
    if journey.part(seat) == "voice":
        mine = next((v.side or "abstain" for v in journey.pending.votes if v.seat == seat), None)
        odds = chances(rule_in_play(state), journey)
        abstain = Choice("abstain", "Abstain", chances=odds, current=mine == "abstain")
        yield Offer(
            "vote",
            _prompt(state),
            "Whose side are you on?",
            fields=(pick("side", "Your vote", [*_backings(state, "Back", mine), abstain]),),
            hint="You can change your vote until it closes.",
            due="" if mine else "to vote",
        )


def _side(state: State, seat: int) -> Offers:
    if state.journey.part(seat) == "journeyer":
        yield Offer(
            "place_voices_die",
            _prompt(state),
            "The Voices are split. Who gets their die?",
            fields=(pick("side", "Side", _backings(state, "Give it to")),),
            due="to place the Voices’ die",
        )


def _roll(state: State, seat: int) -> Offers:
    journey, rule = state.journey, rule_in_play(state)
    if journey.part(seat) != "journeyer":
        return
    choices = [Choice("none", "Roll", "city", chances=(chance(rule, journey, None, places=2),))]
    danger = "A 1 on an Edge die brings an Edge Challenge, which can end the journey."
    if rule.name == "endgame":
        other = journey.hero if journey.opener == "guide" else "the Desert"
        danger = f"If {other} wins and an Edge die shows 1, the journey ends on the Edge."
    for side in edge_sides(rule, journey):
        label = f"Roll with {count(journey.edge, 'Edge die', 'Edge dice')}"
        label += " for the Desert" if side == "opposing" else ""
        choices.append(
            Choice(side, label, "edge", (danger,), (chance(rule, journey, side, places=2),))
        )
    yield Offer(
        "roll",
        _prompt(state),
        "Your roll",
        fields=(pick("edge", "Edge", choices),),
        hint="A 4, 5 or 6 succeeds, and more successes win. A tie is yours to call.",
        due="to roll",
        warning=_can_end(rule),
    )


def _tie_choice(rule: Rule, journey: Journey) -> Iterator[Choice]:
    for side in SIDES:
        effects = outcome(rule, journey, side)
        ends = any(effect.startswith("end_") for effect in effects)
        yield Choice(
            side,
            f"{side_title(side, rule.name, journey.hero)} wins",
            side_tone(side, rule.name),
            (f"Then: {effects_text(effects)}.",),
            warning="This ends the journey." * ends,
        )


def _tie(state: State, seat: int) -> Offers:
    if state.journey.part(seat) == "journeyer":
        choices = _tie_choice(rule_in_play(state), state.journey)
        yield Offer(
            "break_tie",
            _prompt(state),
            "A tie. Who wins?",
            fields=(pick("winner", "Winner", choices),),
            due="to call the tie",
        )


def _effects(state: State, seat: int) -> Offers:
    journey = state.journey
    kind = kind_kept(journey.part(seat))
    if kind is None:
        return
    name, traits = kind.title(), journey.traits(kind)
    if f"new_{kind}" in journey.owed:
        yield Offer(
            "write_trait",
            _prompt(state),
            f"Write a new {name} Trait",
            "Add the Trait",
            (prompts.trait_field(kind, len(traits)),),
            due=f"to write a {name} Trait",
            hint="What did this scene bring to light? It starts at 1.",
        )
    if f"raise_{kind}" in journey.owed:
        choices = (
            Choice(str(i), f"{t.words} ({t.value} → {t.value + 1})", kind)
            for i, t in enumerate(traits)
        )
        yield Offer(
            "raise_trait",
            _prompt(state),
            f"Which {name} Trait grows?",
            fields=(pick("trait", "Trait", choices),),
            due=f"to raise a {name} Trait",
        )


def _close(state: State, seat: int) -> Offers:
    if state.journey.part(seat) == "guide":
        yield Offer(
            "close_scene",
            _scene_prompt(state),
            "Close the scene",
            "“And the knowledge stays with you”",
            due="to close the scene",
        )


_PHASES: dict[str, Callable[[State, int], Offers]] = {
    "open": _open,
    "scene": _scene,
    "pick": _pick,
    "traits": _traits,
    "vote": _vote,
    "side": _side,
    "roll": _roll,
    "tie": _tie,
    "effects": _effects,
    "close": _close,
}
