from rules.core import Game, Pace
from rules.messages import _
from rules.wanderers import (
    absence,
    events,
    exports,
    moves,
    offers,
    phrases,
    screens,
    seating,
    setting_out,
)
from rules.wanderers.book import BINDING
from rules.wanderers.cards import CARDS
from rules.wanderers.finale import finales
from rules.wanderers.saga import SAGA
from rules.wanderers.stand_in_gm import STAND_INS
from rules.wanderers.state import State
from rules.wording import Phrases

WANDERERS = Game(
    slug="wanderers",
    title=_("Wanderers"),
    blurb=(
        _(
            "A party walks from crossroad to crossroad, sharing a few tokens of light. "
            "Spend them to get through, take on burdens to get them back, and arrive before the dark."
        )
    ),
    players=_("A GM and 1 or more players · no dice"),
    length=_("1 to 2 hours, or 15 minutes solo"),
    state_type=State,
    event_types=(*events.EVENT_TYPES, *setting_out.EVENT_TYPES),
    endings={"arrived": _("Arrived"), "darkness": _("Fell to darkness")},
    options=seating.OPTIONS,
    one_device=(("gm", _("Player 1")), ("wanderer", _("Player 2")), ("wanderer", _("Player 3"))),
    cover=screens.COVER,
    reference=None,
    dice=False,
    roles=seating.roles,
    audiences=seating.audiences,
    start=seating.start,
    join=moves.join,
    leave=moves.leave,
    offers=offers.offers,
    apply=moves.apply,
    channels=seating.channels,
    ending=screens.ending,
    finales=finales,
    pace=Pace(
        limits=_(
            "A vote on the road closes after this long. So does a turn in which someone has acted, "
            "unless that would bring darkness."
        ),
        timed=absence.timed,
        time_up=absence.time_up,
    ),
    stage=screens.stage,
    part=screens.part,
    doing=screens.doing,
    chapter=screens.chapter,
    sheet=screens.sheet,
    banner=screens.banner,
    portrait=screens.portrait,
    portrayed=screens.portrayed,
    measures=screens.measures,
    phrases=Phrases(phrases.RITUAL, phrases.OTHERS),
    mark=seating.mark,
    redact=exports.redact,
    summary=exports.summary,
    check=exports.check,
    check_past=exports.check_past,
    check_event=exports.check_event,
    binding=BINDING,
    saga=SAGA,
    cards=CARDS,
    stand_ins=STAND_INS,
)
