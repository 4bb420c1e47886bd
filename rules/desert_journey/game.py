from rules.core import Game
from rules.desert_journey import events, keeping, moves, offers, seating, showing
from rules.desert_journey.state import State

DESERT_JOURNEY = Game(
    slug="desert-journey",
    title="Desert Journey",
    blurb=(
        "Someone walks through a desert that may be death, toward a city that may be home. "
        "Tell the memories that pull each way, and let the dice say which hold."
    ),
    players="2 or more players · dice",
    state_type=State,
    event_types=events.EVENT_TYPES,
    endings={
        "city": "Reached the City",
        "desert": "Lost to the Desert",
        "edge": "Caught on the Edge",
    },
    options=seating.OPTIONS,
    one_device=(("journeyer", "Player 1"), ("guide", "Player 2"), ("voice", "Player 3")),
    cover=showing.Horizon(0.6, ""),
    reference=showing.REFERENCE,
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
