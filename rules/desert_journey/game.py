from rules.core import Game, Pace
from rules.desert_journey import (
    ahead,
    events,
    exports,
    moves,
    offers,
    phrases,
    saga,
    screens,
    seating,
)
from rules.desert_journey.book import BINDING
from rules.desert_journey.cards import CARDS
from rules.desert_journey.finale import finales
from rules.desert_journey.stand_in_choices import STAND_INS
from rules.desert_journey.state import State
from rules.messages import _
from rules.wording import Phrases

DESERT_JOURNEY = Game(
    slug="desert-journey",
    title=_("Desert Journey"),
    blurb=(
        _(
            "Someone walks through a desert that may be death, toward a city that may be home. "
            "Tell the memories that pull each way, and let the dice say which hold."
        )
    ),
    players=_("2 or more players · dice"),
    length=_("About an hour, or 20 minutes solo"),
    state_type=State,
    event_types=(*events.EVENT_TYPES, *saga.EVENT_TYPES),
    endings={
        "city": _("Reached the City"),
        "desert": _("Lost to the Desert"),
        "edge": _("Caught on the Edge"),
    },
    options=seating.OPTIONS,
    one_device=(("journeyer", _("Player 1")), ("guide", _("Player 2")), ("voice", _("Player 3"))),
    cover=screens.Horizon(0.6, ""),
    reference=screens.REFERENCE,
    roles=seating.roles,
    audiences=seating.audiences,
    whispered=seating.whispered,
    start=seating.start,
    join=moves.join,
    take_over=moves.sit_down,
    leave=moves.leave,
    offers=offers.offers,
    apply=moves.apply,
    channels=seating.channels,
    ending=screens.ending,
    pace=Pace(
        limits=_("When a vote has been open this long, the Voices who are silent abstain."),
        timed=ahead.timed,
        time_up=moves.time_up,
        standing=ahead.fields,
        stand=moves.stand,
        over_days=ahead.over_days,
    ),
    ending_for=screens.ending_for,
    ending_label=screens.ending_label,
    finales=finales,
    why_no_correction=seating.why_no_correction,
    stage=screens.stage,
    part=screens.part,
    doing=screens.doing,
    chapter=screens.chapter,
    chapter_for=screens.chapter_for,
    sheet=screens.sheet,
    banner=screens.banner,
    portrait=screens.portrait,
    portrayed=screens.portrayed,
    measures=screens.measures,
    phrases=Phrases(phrases.RITUAL, phrases.OTHERS),
    mark=seating.mark,
    redact=exports.redact,
    as_heard=exports.as_heard,
    summary=exports.summary,
    check=exports.check,
    check_past=exports.check_past,
    check_event=exports.check_event,
    binding=BINDING,
    saga=saga.SAGA,
    cards=CARDS,
    stand_ins=STAND_INS,
)
