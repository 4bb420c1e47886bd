"""Pools and effects in the players' words."""

from collections.abc import Iterable, Sequence

from rules.desert_journey.challenges import Source, Term
from rules.desert_journey.state import ChallengeName, Effect, Side
from rules.dice import Handful, Pool

TERMS: dict[Term, str] = {
    "city": "a City Trait",
    "desert": "a Desert Trait",
    "city_count": "the number of City Traits",
    "desert_count": "the number of Desert Traits",
    "city_sum": "the sum of the City Traits",
    "desert_sum": "the sum of the Desert Traits",
    "edge": "Edge",
    "voices": "the Voices",
    "edge_dice": "using Edge",
}
EFFECTS: dict[Effect, str] = {
    "new_city": "a new City Trait",
    "new_desert": "a new Desert Trait",
    "raise_city": "a City Trait grows by 1",
    "raise_desert": "a Desert Trait grows by 1",
    "raise_chosen_desert": "the chosen Desert Trait grows by 1",
    "gain_edge": "Edge rises by 1",
    "lose_edge": "Edge falls by 1",
    "no_edge_to_lose": "Edge stays at 0",
    "edge_challenge": "an Edge Challenge follows",
    "edge_die": "an Edge die shows 1, so an Edge Challenge follows",
    "end_city": "the journey ends in the City",
    "end_desert": "the journey ends in the Desert",
    "end_edge": "the journey ends on the Edge",
}


def effects_text(effects: Iterable[Effect]) -> str:
    return ", and ".join(EFFECTS[effect] for effect in effects) or "play goes on"


def terms_text(terms: Iterable[Term]) -> str:
    return " plus ".join(TERMS[term] for term in terms)


def side_name(side: Side, challenge: ChallengeName, hero: str) -> str:
    if side == "journeyer":
        return hero
    return "the Edge" if challenge == "edge" else "the Desert"


def side_tone(side: Side, challenge: ChallengeName) -> str:
    return "city" if side == "journeyer" else "edge" if challenge == "edge" else "desert"


def side_title(side: Side, challenge: ChallengeName, hero: str) -> str:
    """The side's name at the start of a sentence. A player's own spelling is left alone."""
    name = side_name(side, challenge, hero)
    return name if side == "journeyer" else "T" + name[1:]


def pool(
    side: Side, challenge: ChallengeName, hero: str, sources: Sequence[Source], stake: str = ""
) -> Pool:
    handfuls = tuple(
        Handful(
            s.count, f"“{s.trait}”" if s.trait else TERMS[s.term], s.faces, s.term == "edge_dice"
        )
        for s in sources
        if s.count or len(sources) == 1
    )
    return Pool(side_title(side, challenge, hero), side_tone(side, challenge), handfuls, stake)
