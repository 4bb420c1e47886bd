"""The ways to open a table."""

from django.conf import settings

from games.packs import built_in
from rules.registry import GAMES
from tests.seams import markup, table_settings
from tests.seams.steps.gatherings import at_a_gathering
from tests.seams.steps.packs import hack
from tests.seams.steps.seating import seat_a_player, seat_someone
from tests.support import pseudo
from tests.support.guests import filled

LANGUAGES = (pseudo.CODE, "en", "es", pseudo.CODE, "de", "en", "ja")
DAY = 86400


def of_seed(seed):
    """Seeds in a row go through every way to play, and in time meet each in every language."""
    ways = (
        ("desert-journey", in_a_ring),
        ("wanderers", with_friends),
        ("desert-journey", solo),
        ("wanderers", on_one_device),
        ("desert-journey", with_friends),
        ("wanderers", solo),
        ("desert-journey", in_a_ring),
        ("wanderers", with_friends),
        ("desert-journey", on_one_device),
        ("wanderers", with_friends),
        ("desert-journey", with_friends),
        ("wanderers", at_a_gathering),
        ("desert-journey", at_a_gathering),
    )
    return *ways[seed % len(ways)], LANGUAGES[seed % len(LANGUAGES)]


def open_table(world, slug, way, language):
    rng, host, game = world.rng, world.browser(), GAMES[slug]
    world.met.update([f"{slug} {way.__name__}", language])
    world.settings = {"language": language, "wording": {}, "over_days": False, "time_limit": 0}
    way(world, host, game, language)
    host.client.cookies.pop(settings.LANGUAGE_COOKIE_NAME, None)  # every browser is English
    world.move_to(host.url)
    world.settle()
    table_settings.must_be(world.session, world.settings, "opening")
    world.settings = table_settings.of(world.session)
    if not world.seated:  # the host doesn't play
        seat_a_player(world)
    if way in (with_friends, in_a_ring):
        for _friend in range(len(world.seats) + rng.randrange(3)):
            seat_someone(world)
            world.settle()


def _pack(world, host, game, language):
    """Only one that has been translated, since any other comes in English."""
    english = built_in.packs(game, "en")
    packs = built_in.packs(game, language)
    key = world.rng.choice([k for k in packs if language == "en" or packs[k] != english[k]])
    world.settings["pack"] = packs[key].name
    return hack(world, host, game, language, key) if world.rng.random() < 0.3 else key


def with_friends(world, host, game, language, journeyers=1):
    rng = world.rng
    [form] = markup.forms(host.text(f"/new/{game.slug}/"), "data-create")
    options = {
        f.name: rng.choice(f.choices[:4]).value if f.choices else rng.choice(["", "on"])
        for f in game.options
    }
    if "journeyers" in options:
        options["journeyers"] = str(journeyers)
    days = rng.random() < 0.4
    values = options | {
        "role": rng.choice(form.select("[name=role]"))["value"],
        "pace": "days" if days else "tonight",
        "language": language,
        "played_in": rng.choice(table_settings.STORY_LANGUAGES),
        "pack": _pack(world, host, game, language),
    }
    world.tell(f"a host opens {game.slug} {values}")
    host.sit(
        host.post(form["action"], filled(form) | values | {"title": "Дорога", "name": host.name})
    )
    world.settings |= {"options": options, "over_days": days, "time_limit": DAY * days}
    world.settings |= {"played_in": values["played_in"], "one_device": False}


def in_a_ring(world, host, game, language):
    with_friends(world, host, game, language, journeyers=world.rng.choice([2, 2, 3, 4]))


def solo(world, host, game, language):
    pack = _pack(world, host, game, language)
    world.tell(f"someone plays {game.slug} solo in {language}, with {pack}")
    host.sit(host.post(f"/new/{game.slug}/solo/?language={language}", {"pack": pack}))


def on_one_device(world, host, game, language):
    world.tell(f"friends play {game.slug} on one device in {language}")
    host.sit(host.post(f"/new/{game.slug}/one-device/?language={language}"))
    world.settings["one_device"] = True
