"""Going on at another table."""

from games.alerts.models import Webhook
from rules.registry import GAMES
from tests.seams import importing, markup, table_settings
from tests.seams.faults import accepted, require
from tests.seams.steps import awake, someone, step
from tests.seams.texts import markers
from tests.support.guests import filled


@step(1.5)
def move_to_an_import(world):
    """As if to another server: every browser is new, and the file has only what its seat could see."""
    reader, kind = someone(world), world.rng.choice(importing.FILES)
    world.tell(f"{reader} imports its {kind}, and play goes on there")
    importer = importing.import_copy(world, reader, kind, world.browser())
    world.awaited |= {r.number: world.seats[r.number].name for r in world.seated}
    world.texts.here = [text for text in world.texts.here if text.audience & reader.keys]
    host, world.keys_elsewhere = world.host, {}
    world.close_pages()
    importing.delete(host.browser, host.url)
    world.browsers, world.chat, world.phones = [importer], None, {}  # alerts are in no export
    world.move_to(importer.url)
    world.settle()
    world.awaited = {n: name for n, name in world.awaited.items() if n not in world.readers}


def _sit_down(browser, form, **values):
    response = browser.post(form["action"], filled(form) | values)
    return accepted(response, "playing again is refused")


@step(12, lambda world: world.session.ending and not world.session.in_class)
def play_again(world):
    rng, opener, old = world.rng, someone(world), world.session
    game = old.game if rng.random() < 0.7 else rng.choice(list(GAMES))
    roles = rng.choice(["kept", "passed"])
    world.tell(f"{opener} plays again: {game}, roles {roles}")
    [form] = markup.forms(world.read(opener, "again/"), "data-again")
    # A title that is accepted is a text of its own, which the story's markers would confuse.
    title = {"title": "Снова"} if markers(filled(form)["title"]) else {}
    url = _sit_down(opener.browser, form, game=game, roles=roles, **title)
    world.settle()
    for reader in world.seated:
        if reader.browser is not opener.browser:
            offers = markup.forms(awake(world, reader).page.regions["move"], "data-sequel")
            require(offers, "someone is not offered a seat at the next table")
            if rng.random() < 0.9:
                _sit_down(reader.browser, offers[0])
    world.keys_elsewhere = {browser: world.keys_of(browser) for browser in world.browsers}
    world.texts.leave_table()
    world.label, world.sittings, world.awaited = "", {}, {}
    world.move_to(url)
    world.settle()
    if game != old.game:
        for name in table_settings.OF_ONE_GAME:
            del world.settings[name]
    table_settings.must_be(world.session, world.settings, "playing again")
    if world.chat:
        require(Webhook.objects.filter(session=world.session), "playing again drops the webhook")
    world.settings = table_settings.of(world.session)
    del world.settings["one_device"]  # some may have joined by themselves


def _without_a_sheet(world):
    return [reader for reader in world.seated if "character/" in reader.page.regions["move"]]


@step(10, lambda world: world.texts.elsewhere and _without_a_sheet(world))
def bring_a_character(world):
    reader = awake(world, world.rng.choice(_without_a_sheet(world)))
    for form in markup.forms(world.read(reader, "character/"), 'name="character"'):
        if reader in _without_a_sheet(world):
            world.post(reader, form["action"], filled(form, world.rng))
