"""Wayside's own words in a story, which a host can reword for their table."""

from rules import book
from rules.desert_journey import verdicts
from rules.messages import _

RITUAL = (
    _("I want to"),
    _("I don’t want to face"),
    _("I remember when I"),
    _("You recall that"),
    _("Then you realize something."),
    _("And the knowledge stays with you."),
)
OTHERS = (
    _("Journeyer"),
    _("Guide"),
    _("Voice"),
    _("Voices"),
    _("Scene {scene}", scene=""),
    _("{name} sets out across the Desert.", name=""),
    _("Told aloud"),
    _("The wind drops."),
    _("{author} asks for quiet.", author=""),
    _("A new City Trait"),
    _("A new Desert Trait"),
    _("It grows to {value}", value=""),
    _("{hero} reaches the City.", hero=""),
    _("{hero} follows the Guide into the Desert, for good.", hero=""),
    _("{hero} is caught on the Edge, between the City and the Desert.", hero=""),
    _("{hero} follows the Guide into the Desert.", hero=""),
    _("Toward the City"),
    _("Toward the Desert"),
    _("Realized on the way"),
    _("So far"),
    _("Epilogue for {hero}", hero=""),
    _("{hero}’s Guide", hero=""),
    _("I don’t want to face any more pain"),
    _("They come back to life with new vigour."),
    _("They are left between life and death."),
    _("The spell fails."),
    _("They come back, but marked by it."),
    *verdicts.LINES,
    _("Edge"),
    _("Desert Journey"),
    _("Reached the City"),
    _("Lost to the Desert"),
    _("Caught on the Edge"),
    _("Came back, marked"),
    _("Every journey has ended"),
    *book.PHRASES,
)
