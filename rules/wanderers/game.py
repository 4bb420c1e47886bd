from rules.core import Game
from rules.wanderers import events, keeping, moves, offers, seating, showing
from rules.wanderers.state import State

WANDERERS = Game(
    slug="wanderers",
    title="Wanderers",
    blurb=(
        "A party walks from crossroad to crossroad, sharing a few tokens of light. "
        "Spend them to get through, take on burdens to get them back, and arrive before the dark."
    ),
    players="A GM and 1 or more players · no dice",
    state_type=State,
    event_types=events.EVENT_TYPES,
    endings={"arrived": "Arrived", "darkness": "Fell to darkness"},
    options=seating.OPTIONS,
    one_device=(("gm", "Player 1"), ("wanderer", "Player 2"), ("wanderer", "Player 3")),
    cover=showing.COVER,
    reference=None,
    roles=seating.roles,
    audiences=seating.audiences,
    start=seating.start,
    join=moves.join,
    leave=moves.leave,
    offers=offers.offers,
    apply=moves.apply,
    channels=seating.channels,
    ending=showing.ending,
    stage=showing.stage,
    part=showing.part,
    doing=showing.doing,
    chapter=showing.chapter,
    sheet=showing.sheet,
    banner=showing.banner,
    glance=showing.glance,
    portrait=showing.portrait,
    measures=showing.measures,
    redact=keeping.redact,
    summary=keeping.summary,
    check=keeping.check,
    check_past=keeping.check_past,
    check_event=keeping.check_event,
)
