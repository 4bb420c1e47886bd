"""The moves that carry words: sheets, scenes, the Voices, realizations and epilogues."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.desert_journey import dues, memories, prompts, verdicts
from rules.desert_journey.state import Journey, Kind, Part, State
from rules.messages import _
from rules.offers import Choice, Field, FormStep, Offer, button, carried, pick, tellable

__all__ = ["HUSHED", "Offers", "raises", "realization", "scene", "sheets_and_epilogues"]

Offers = Iterator[Offer]
HUSHED = _("The Journeyer has asked for quiet. You can still whisper and vote.")
_INTRODUCING = (
    FormStep("", ("name", "details")),
    FormStep(_("What draws them home?"), ("city",)),
    FormStep(_("What holds them back?"), ("desert",)),
)
_REALIZING = (
    FormStep("", ("text",)),
    FormStep(_("What new reason does it give you?"), ("city",)),
    FormStep(_("Which of your reasons grows?"), ("trait",)),
)


def sheets_and_epilogues(state: State, seat: int) -> Offers:
    resurrection = state.variants.resurrection != "no"
    for index, journey in enumerate(state.journeys):
        part = journey.part(seat)
        if journey.phase == "sheet" and part == "journeyer":
            yield Offer(
                "sheet",
                f"j{index}",
                _("Who is walking through the Desert?"),
                _("Set out"),
                prompts.sheet_fields(resurrection=resurrection),
                hint=_("Their Desert Trait is “{trait}”.", trait=prompts.RESURRECTION_TRAIT)
                if resurrection
                else "",
                due=dues.SHEET,
                subject=index,
                introduces=True,
                steps=_INTRODUCING,
            )
        if journey.ending and seat not in journey.epilogues:
            to_the_fore = state.journey.ending or index == _epilogue_between_scenes(state, seat)
            yield replace(_epilogue(state, part, index), aside=not to_the_fore)


def _epilogue_between_scenes(state: State, seat: int) -> int | None:
    """While a ring plays on, those who wait for a scene are asked for one that they owe (D24)."""
    now = state.journey
    unwritten = any(j.journeyer == seat and not j.name for j in state.journeys)
    if now.phase not in ("sheet", "open") or now.part(seat) == now.opener or unwritten:
        return None
    owed = (i for i, j in enumerate(state.journeys) if j.ending and seat not in j.epilogues)
    return min(owed, key=lambda i: state.journeys[i].part(seat) == "voice", default=None)


def _epilogue(state: State, part: Part, index: int) -> Offer:
    journey = state.journeys[index]
    if part == "voice":
        title = _("One last word for {hero}", hero=journey.hero)
        return Offer(
            "speak", f"j{index}end", title, _("Say it"), tellable(prompts.VOICE_LINE), subject=index
        )
    # The last Challenge was called with a realization, which only the epilogue can give (D29).
    realized = (_("What do you realize, at the very end?"),) * (part == "journeyer")
    marked = state.variants.returns_marked(journey.ending)
    last = prompts.MARKED_QUESTIONS if marked else prompts.LAST_QUESTIONS[journey.ending or "edge"]
    fields = tellable(prompts.EPILOGUE, realized + last)
    title = _("An epilogue for {hero}", hero=journey.hero)
    return Offer("epilogue", f"j{index}", title, _("Write the epilogue"), fields, subject=index)


def scene(state: State, seat: int) -> Offers:
    journey, part = state.journey, state.journey.part(seat)
    if journey.phase in ("sheet", "ended"):
        return
    if journey.phase == "open":
        if part == journey.opener:
            yield _open(state)
    elif part == "voice":
        yield _speak(state, seat)
    else:
        yield _narrate(state, part)
        yield from _guides_rites(state) if part == "guide" else _ready(state)
    if part == "journeyer" and state.voices and not journey.quiet:
        yield Offer("quiet", f"j{state.current}", "", _("Ask for quiet"), aside=True)


def _open(state: State) -> Offer:
    journey = state.journey
    turn = (journey.scene - 1) // 2
    text = prompts.scene_field(journey.opener, turn)
    text = memories.prompted(text, state.remembered, journey.name, turn)
    fields: tuple[Field, ...] = tellable(text, text.questions)
    plain = _("Open the scene")
    if journey.opener == "guide":  # a scene of the Journeyer's waits for the Guide anyway
        fields, plain = (*fields, button("over", _("Open, and over to you"))), _("Just open")
    title = _("Open scene {scene}", scene=journey.scene)
    return Offer("open_scene", state.scene_prompt, title, plain, fields, due=dues.OPEN)


def _narrate(state: State, part: Part) -> Offer:
    journey, prompt = state.journey, state.scene_prompt
    if journey.phase == "scene":
        text = tellable(prompts.NARRATION, prompts.follow_ups(part, journey.scene))
        return Offer(
            "narrate",
            prompt,
            _("What happens next?"),
            _("Just add"),
            (*text, button("over", _("Add, and over to you"))),
            due=dues.GO_ON if journey.word == part and not journey.ready else "",
        )
    closing = part == "guide" and journey.phase == "close" and not journey.unrealized
    title = _("Any last words for this scene?") if closing else _("Add to the scene")
    return Offer(
        "narrate",
        prompt,
        title,
        _("Add to the scene"),
        tellable(prompts.NARRATION),
        aside=not closing,
        free=True,
    )


def _guides_rites(state: State) -> Offers:
    journey, text = state.journey, carried(prompts.NARRATION)
    if journey.phase == "scene":
        yield Offer(
            "call",
            state.scene_prompt,
            "",
            _("Call the Challenge"),
            text,
            hint=_("The Journeyer is ready.") if journey.ready else "",
            due=dues.CALL if journey.word == "guide" or journey.ready else "",
            beside="narrate",
        )
    if journey.phase == "close":
        waits = bool(journey.unrealized)
        yield Offer(
            "close_scene",
            state.scene_prompt,
            "",
            _("Close without waiting") if waits else _("Close the scene"),
            text,
            due="" if waits else dues.CLOSE,
            aside=waits,
            beside="narrate",
        )


def _ready(state: State) -> Offers:
    if state.journey.phase == "scene" and not state.journey.ready:
        label, text = _("Ready for the Challenge"), carried(prompts.NARRATION)
        yield Offer("ready", state.scene_prompt, "", label, text, beside="narrate", free=True)


def _speak(state: State, seat: int) -> Offer:
    journey = state.journey
    return Offer(
        "speak",
        state.scene_prompt,
        _("What does {hero} hear on the wind?", hero=journey.hero),
        _("Add to the story"),
        tellable(prompts.VOICE_LINE, prompts.follow_ups("voice", journey.scene + seat)),
        aside=journey.phase == "vote",
        closed=HUSHED if journey.quiet else "",
        free=True,
    )


def raises(journey: Journey, kind: Kind) -> Iterator[Choice]:
    for i, trait in enumerate(journey.traits(kind)):
        grows = _("{value} → {raised}", value=trait.value, raised=trait.value + 1)
        yield Choice(str(i), trait.words.shown, kind, note=grows)


def realization(state: State, seat: int) -> Offers:
    """One form for the realization and any Trait that the Journeyer owes (D29)."""
    journey = state.journey
    if not journey.unrealized or journey.part(seat) != "journeyer":
        return
    text, aloud = tellable(prompts.REALIZATION, (verdicts.question(journey.unrealized),))
    owed = []
    if "new_city" in journey.owed:
        owed.append(replace(prompts.trait_field("city", len(journey.city)), compact=True))
    if "raise_city" in journey.owed:
        owed.append(pick("trait", _("City Trait"), raises(journey, "city")))
    yield Offer(
        "realize",
        state.scene_prompt,
        _("What do you realize?"),
        _("Keep it"),
        (text, *owed, aloud),
        due=dues.REALIZE,
        subject=state.current,
        steps=_REALIZING if owed else (),
    )


def late_realization(state: State, seat: int) -> Offers:
    """The same form, so that what was being typed when the scene closed can still be sent."""
    for index, journey in enumerate(state.journeys):
        if journey.cut_short and journey.part(seat) == "journeyer":
            yield Offer(
                "realize",
                f"j{index}s{journey.scene - 1}",
                _("What do you realize?"),
                _("Keep it"),
                tellable(prompts.REALIZATION, (verdicts.question(journey.cut_short),)),
                _("The scene has closed. You can still add this until the next one opens."),
                aside=True,
                subject=index,
                free=True,
            )
