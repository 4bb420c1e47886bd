"""What can happen on a journey, and how each thing is told."""

from typing import ClassVar, Literal

from rules.desert_journey import prompts, verdicts
from rules.desert_journey.challenges import Source, title
from rules.desert_journey.chances import Outlook, outlook_text
from rules.desert_journey.state import (
    PARTS,
    SCENE_OPENINGS,
    ChallengeName,
    Effect,
    Ending,
    Kind,
    Side,
    Teller,
    whispers,
)
from rules.desert_journey.wording import (
    effects_text,
    pool,
    side_name,
    side_tone,
    sided,
    tally,
)
from rules.dice import successes
from rules.events import RECORD, Event, Keepsakes, Passage, Written, spoken
from rules.frozen import Frozen
from rules.messages import DOT, SPACE, _, joined
from rules.words import Words

TONES = {"journeyer": "city", "guide": "desert"}
_ENDINGS = {
    "city": _("{hero} reaches the City.", hero=""),
    "desert": _("{hero} follows the Guide into the Desert, for good.", hero=""),
    "edge": _("{hero} is caught on the Edge, between the City and the Desert.", hero=""),
}
_RETURNS = {
    "city": _("They come back to life with new vigour."),
    "edge": _("They are left between life and death."),
    "fails": _("The spell fails."),
    "marked": _("They come back, but marked by it."),
}


class SheetWritten(Event, tag="sheet"):
    name: Words
    details: Words | None
    city: Words
    desert: Words

    def tell(self, author: str) -> Passage:
        line = _("{name} sets out across the Desert.", name=self.name)
        details = self.details.shown if self.details else ""
        return Passage(
            "mark", line, details, tone="setting-out", details=(self.city.shown, self.desert.shown)
        )

    def written(self) -> Written:
        return (
            (prompts.NAME, self.name),
            (prompts.trait_field("city"), self.city),
            (prompts.trait_field("desert"), self.desert if self.desert.id else None),
            (prompts.DETAILS, self.details),
        )


class SceneBegun(Event, tag="scene"):
    scene: int
    hero: Words | None  # named where there are several journeys

    def tell(self, author: str) -> Passage:
        return Passage("chapter", joined((_("Scene {scene}", scene=self.scene), self.hero), DOT))


class Narrated(Event, tag="narration"):
    part: Teller
    text: Words | None  # None if it was told aloud
    opens: bool

    def tell(self, author: str) -> Passage:
        passage = Passage(
            "prose",
            opening=SCENE_OPENINGS[self.part] if self.opens else "",
            label=joined((author, PARTS[self.part]), DOT),
            tone=TONES[self.part],
            in_character=self.part == "journeyer",
        )
        return spoken(passage, self.text)

    def written(self) -> Written:
        return ((prompts.scene_field(self.part) if self.opens else prompts.NARRATION, self.text),)


def _in_the_epilogue(author: str, hero: Words) -> str:
    return joined((author, _("Epilogue for {hero}", hero=hero)), DOT)


class VoiceSpoke(Event, tag="voice"):
    text: Words | None
    last: bool  # their line in the epilogue
    hero: Words | None = None  # whose epilogue, where there are several journeys

    def tell(self, author: str) -> Passage:
        label = _in_the_epilogue(author, self.hero) if self.hero else author
        return spoken(Passage("voice", label=label), self.text)

    def written(self) -> Written:
        return ((prompts.VOICE_LINE, self.text),)


class Hushed(Event, tag="hush"):
    def tell(self, author: str) -> Passage:
        return Passage(
            "hush", _("The wind drops."), label=_("{author} asks for quiet.", author=author)
        )


class Realized(Event, tag="realization"):
    text: Words | None

    def tell(self, author: str) -> Passage:
        return spoken(Passage("realization", label=author, tone="city"), self.text)

    def written(self) -> Written:
        return ((prompts.REALIZATION, self.text),)


class Signalled(Event, tag="signal"):
    stream: ClassVar[str] = RECORD
    signal: Literal["ready", "quiet", "unspoken"]  # "quiet" is format 1's Hushed

    def tell(self, author: str) -> Passage:
        lines = {
            "ready": _("{author} is ready for the Challenge.", author=author),
            "quiet": _("{author} asks for quiet.", author=author),
            "unspoken": _("{author} leaves the realization unspoken.", author=author),
        }
        return Passage("note", lines[self.signal])


class RiteSpoken(Event, tag="rite"):
    rite: Literal["call", "close"]

    def tell(self, author: str) -> Passage:
        if self.rite == "call":
            return Passage("rite", _("Then you realize something."), tone="desert")
        return Passage("rite", _("And the knowledge stays with you."), tone="desert")


class ChallengePicked(Event, tag="challenge"):
    stream: ClassVar[str] = RECORD
    challenge: ChallengeName

    def tell(self, author: str) -> Passage:
        return Passage(
            "note",
            _("{author} picks the {challenge}.", author=author, challenge=title(self.challenge)),
        )


class TraitChosen(Event, tag="trait_chosen"):
    stream: ClassVar[str] = RECORD
    trait: Words
    standing: bool = False  # and so not by the entry's author

    def tell(self, author: str) -> Passage:
        if self.standing:
            return Passage("note", _("A standing choice stakes “{trait}”.", trait=self.trait))
        return Passage("note", _("{author} stakes “{trait}”.", author=author, trait=self.trait))


class _Backing(Event):
    stream: ClassVar[str] = RECORD
    challenge: ChallengeName
    hero: Words
    side: Side | None

    @property
    def backed(self) -> str:
        return side_name(self.side, self.challenge, self.hero.shown) if self.side else _("nobody")


class Voted(_Backing, tag="vote"):
    journey: int

    @property
    def audience(self) -> str:
        return whispers(self.journey)

    def tell(self, author: str) -> Passage:
        line: str = _("{author} abstains.", author=author)
        if self.side:
            line = sided(
                self.side,
                self.challenge,
                _("{author} backs {hero}.", author=author, hero=self.hero),
                _("{author} backs the Desert.", author=author),
                _("{author} backs the Edge.", author=author),
            )
        return Passage("note", line)


class VotedAhead(Event, tag="vote_ahead"):
    stream: ClassVar[str] = RECORD
    hero: Words
    side: Side | None
    journey: int

    @property
    def audience(self) -> str:
        return whispers(self.journey)

    def tell(self, author: str) -> Passage:
        lines = {
            "journeyer": _("{author} will back {hero}.", author=author, hero=self.hero),
            "opposing": _("{author} will back the Desert.", author=author),
            None: _("{author} will abstain.", author=author),
        }
        return Passage("note", lines[self.side])


class VoteClosed(_Backing, tag="tally"):
    final: ClassVar[bool] = True
    journeyer: int
    opposing: int
    abstained: int

    def tell(self, author: str) -> Passage:
        votes = tally(self.challenge, self.hero, self.journeyer, self.opposing, self.abstained)
        result: str = (
            _("The Journeyer picks the side.") if self.journeyer else _("Their die goes to nobody.")
        )
        if self.side:
            result = sided(
                self.side,
                self.challenge,
                _("Their die goes to {hero}.", hero=self.hero),
                _("Their die goes to the Desert."),
                _("Their die goes to the Edge."),
            )
        return Passage("note", joined((_("The Voices: {votes}.", votes=votes), result), SPACE))


class SidePicked(_Backing, tag="voices_side"):
    def tell(self, author: str) -> Passage:
        line = sided(
            self.side or "journeyer",
            self.challenge,
            _("{author} gives the Voices’ die to {hero}.", author=author, hero=self.hero),
            _("{author} gives the Voices’ die to the Desert.", author=author),
            _("{author} gives the Voices’ die to the Edge.", author=author),
        )
        return Passage("note", line)


def _meaning(challenge: ChallengeName, winner: Side | None, effects: tuple[Effect, ...]) -> str:
    return verdicts.line(verdicts.verdict(challenge, winner, effects)) if winner else verdicts.TIE


class Values(Frozen):
    city: tuple[int, ...]
    desert: tuple[int, ...]
    edge: int


class Rolled(Event, tag="roll"):
    journey: int
    scene: int
    challenge: ChallengeName
    hero: Words
    sheet: Values
    city_trait: int | None
    desert_trait: int | None
    voices: Side | None
    edge_side: Side | None
    journeyer: tuple[Source, ...]
    opposing: tuple[Source, ...]
    odds: Outlook
    winner: Side | None  # None on a tie, which a TieBroken settles
    effects: tuple[Effect, ...]

    def tell(self, author: str) -> Passage:
        hero = self.hero.shown
        low, high = sorted((score(self.journeyer), score(self.opposing)))
        result: str = _("A tie, {high}–{low}.", high=high, low=low)
        effects = effects_text(self.effects)
        if self.winner:
            result = sided(
                self.winner,
                self.challenge,
                _(
                    "{hero} wins {high}–{low}: {effects}.",
                    hero=hero,
                    high=high,
                    low=low,
                    effects=effects,
                ),
                _("The Desert wins {high}–{low}: {effects}.", high=high, low=low, effects=effects),
                _("The Edge wins {high}–{low}: {effects}.", high=high, low=low, effects=effects),
            )
        odds = outlook_text(self.odds, self.challenge, hero, 2)
        return Passage(
            "roll",
            _meaning(self.challenge, self.winner, self.effects),
            label=title(self.challenge),
            tone=side_tone(self.winner, self.challenge) if self.winner else "",
            score=f"{score(self.journeyer)}–{score(self.opposing)}",
            pools=(
                pool("journeyer", self.challenge, hero, self.journeyer),
                pool("opposing", self.challenge, hero, self.opposing),
            ),
            details=(
                result,
                _("Odds before the roll: {odds}.", odds=odds),
                _("Edge stood at {edge}. A 4, 5 or 6 succeeds.", edge=self.sheet.edge),
            ),
        )


class TieBroken(Event, tag="tie"):
    journey: int
    challenge: ChallengeName
    hero: Words
    winner: Side
    effects: tuple[Effect, ...]

    def tell(self, author: str) -> Passage:
        effects = effects_text(self.effects)
        result = sided(
            self.winner,
            self.challenge,
            _("{hero} wins: {effects}.", hero=self.hero, effects=effects),
            _("The Desert wins: {effects}.", effects=effects),
            _("The Edge wins: {effects}.", effects=effects),
        )
        return Passage(
            "roll",
            _meaning(self.challenge, self.winner, self.effects),
            label=title(self.challenge),
            tone=side_tone(self.winner, self.challenge),
            details=(joined((_("{author} calls the tie.", author=author), result), SPACE),),
        )


class TraitGained(Event, tag="trait_gained"):
    type: Kind
    trait: Words

    def tell(self, author: str) -> Passage:
        if self.type == "city":
            return Passage("mark", self.trait.shown, label=_("A new City Trait"), tone="city")
        return Passage("mark", self.trait.shown, label=_("A new Desert Trait"), tone="desert")

    def written(self) -> Written:
        return ((prompts.trait_field(self.type), self.trait),)


class TraitRaised(Event, tag="trait_raised"):
    type: Kind
    trait: Words
    value: int

    def tell(self, author: str) -> Passage:
        label = _("It grows to {value}", value=self.value)
        return Passage("mark", self.trait.shown, label=label, tone=self.type)


class JourneyEnded(Event, tag="ending"):
    hero: Words
    ending: Ending
    resurrection: Literal["no", "fails", "marked"]
    city: tuple[Words, ...] = ()
    desert: tuple[Words, ...] = ()
    realizations: tuple[Words, ...] = ()

    def tell(self, author: str) -> Passage:
        meaning = _RETURNS.get(self.resurrection if self.ending == "desert" else self.ending, "")
        details = () if self.resurrection == "no" else (meaning,)
        line = _ENDINGS[self.ending].filled(hero=self.hero)
        if (self.ending, self.resurrection) == ("desert", "marked"):
            line = _("{hero} follows the Guide into the Desert.", hero=self.hero)
        realized = tuple(words for words in self.realizations if not words.unwritten)
        laid_out = (
            Keepsakes(_("Toward the City"), "city", self.city),
            Keepsakes(_("Toward the Desert"), "desert", self.desert),
            Keepsakes(_("Realized on the way"), "", realized),
        )
        kept = tuple(keepsakes for keepsakes in laid_out if keepsakes.items)
        return Passage("ending", line, tone=self.ending, details=details, keepsakes=kept)


class EpilogueWritten(Event, tag="epilogue"):
    part: Teller
    hero: Words
    text: Words | None

    def tell(self, author: str) -> Passage:
        label = _in_the_epilogue(author, self.hero)
        return spoken(Passage("epilogue", label=label, tone=TONES[self.part]), self.text)

    def written(self) -> Written:
        return ((prompts.EPILOGUE, self.text),)


def score(sources: tuple[Source, ...]) -> int:
    return sum(successes(source.faces) for source in sources)


def winner_of(journeyer: tuple[Source, ...], opposing: tuple[Source, ...]) -> Side | None:
    mine, theirs = score(journeyer), score(opposing)
    return None if mine == theirs else "journeyer" if mine > theirs else "opposing"


EVENT_TYPES = (
    SheetWritten, SceneBegun, Narrated, Signalled, RiteSpoken, ChallengePicked, TraitChosen, Voted,
    VoteClosed, SidePicked, Rolled, TieBroken, TraitGained, TraitRaised, JourneyEnded,
    EpilogueWritten, VoiceSpoke, Hushed, Realized, VotedAhead,
)  # fmt: skip
