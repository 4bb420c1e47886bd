"""Going on as a saga, for long enough to see what is carried and what reaches it."""

from games.models import GameSession
from tests.seams import importing, markup, stored, table_settings
from tests.seams.faults import accepted, require
from tests.seams.steps import amending, awake, step
from tests.seams.texts import ANYONE, markers
from tests.support.guests import Guest, filled


def _may_go_on(world):
    pages = (reader for reader in world.seated if world.session.ending and reader.page.line)
    return [reader for reader in pages if "data-continue" in reader.page.regions["move"]]


def _come(world, reader):
    [form] = markup.forms(awake(world, reader).page.regions["move"], "data-continue")
    return accepted(reader.browser.post(form["action"], filled(form)), "going on is refused")


def _holds_nothing_hidden(world, new, newcomer):
    """Talk, notes and what was taken back stay behind. Lines and veils come along."""
    held = " ".join([new.state, *stored.words(new).values()])
    subjects = (text for text in world.texts.here if text.move == "boundary" and not text.struck)
    allowed = world.texts.allowed({ANYONE}) | markers(" ".join(text.typed for text in subjects))
    require(markers(held) <= allowed, "a saga carries hidden words on", markers(held) - allowed)
    book = markers(newcomer.text("story/?talk=on"))
    more = book - markers(held) - world.texts.allowed({ANYONE})
    require(not more, "a newcomer reads more of an earlier session than a link would", more)


@step(14, _may_go_on)
def go_on_as_a_saga(world):
    """The next session is deleted again, which must leave this one as it was."""
    opener = world.rng.choice(_may_go_on(world))
    world.tell(f"{opener} goes on")
    host = Guest("", opener.browser.client)
    host.url = _come(world, opener)
    host.url = host.session.seats.get(number=host.session.host).url  # one device has moved on
    world.settle()
    for reader in world.seated:
        if world.rng.random() < 0.8:
            require(host.session_id in _come(world, reader), "a saga has two next sessions")
    chosen = {name: value for name, value in world.settings.items() if name != "one_device"}
    table_settings.must_be(host.session, chosen, "going on")
    world.heard.append((host.text(), "the next session's page"))
    world.read(opener, "story/?talk=on")
    role = {"wanderers": "wanderer", "desert-journey": "voice"}[world.session.game]
    newcomer = Guest("Гость").join(host.invite(role))
    _holds_nothing_hidden(world, host.session, newcomer)
    amending.strike(world)
    world.settle()
    _holds_nothing_hidden(world, host.session, newcomer)
    importer = Guest("")
    accepted(response := importer.upload(host.export()), "a saga's export is refused")
    importing.delete(importer, response["Location"])
    importing.delete(host, host.url)
    require(not GameSession.objects.get(id=world.session.id).continued, "a saga can't go on again")
