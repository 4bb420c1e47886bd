"""A public server: a player who asks to be forgotten, and a story that is taken down."""

import io

from django.core.management import call_command

from games.models import NO_SEAT, LogEntry
from tests.seams.faults import require
from tests.seams.steps import running, step


def _could_go(world):
    """Someone with one seat, whose browser sits nowhere else and hosts from no other row."""
    return [
        reader
        for reader in world.seated
        if reader.number != NO_SEAT
        and reader.browser is not world.organiser
        and (reader is world.host or reader.browser is not world.host.browser)
        and [other.browser for other in world.seated].count(reader.browser) == 1
        and len(world.seated) > 1
    ]


@step(1, lambda world: running(world) and _could_go(world))
def be_forgotten(world):
    reader = world.rng.choice(_could_go(world))
    seat = world.seats[reader.number]
    theirs = LogEntry.objects.filter(session=world.session, seat=seat.number, author=seat.name)
    theirs = theirs.filter(sequence__gt=seat.since)
    require(reader.browser.get("/me/everything.zip").content, "a player's own data is empty")
    world.post(reader, "/me/forget/", {"words": "keep"})
    world.settings.pop("one_device", None)
    world.phones.pop(reader.browser, None)
    world.vacate(reader.number)
    require(seat.name == "Player" or not theirs.exists(), "a forgotten player keeps their name")


@step(1, lambda world: world.session.share and not world.session.gathering_id)
def take_the_story_down(world):
    world.tell("the operator takes the story down")
    call_command("take-down", f"/watch/{world.session.share}/story/", stdout=io.StringIO())
