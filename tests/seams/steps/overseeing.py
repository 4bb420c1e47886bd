"""The boards, the one link, and an organiser's answer to a strike in a class."""

from tests.seams import markup, stored
from tests.seams.faults import accepted, require, require_equal
from tests.seams.steps import running, someone, step
from tests.seams.steps.seating import MOST_SEATS
from tests.seams.texts import ANYONE, markers
from tests.support.guests import Guest, filled


@step(1, lambda world: running(world) and len(world.seats) < MOST_SEATS and not world.awaited)
def come_by_the_one_link(world):
    invite, browser = world.session.invites.get(role="any", revoked=False), world.browser()
    path = f"/join/{invite.token}/"
    page = browser.text(path)
    world.heard.append((page, "the one link's page"))
    [form] = markup.forms(page, "data-join")
    role = world.rng.choice(form.select("[name=role]"))["value"]
    response = browser.post(path, filled(form) | {"name": browser.name, "role": role})
    accepted(response, "a role that the one link offers is refused")
    number = browser.sit(response).number
    world.tell(f"{browser.name} takes seat {number} as {role}, by the one link")
    require(world.session.seats.get(number=number).role == role, "the one link gives another role")
    world.settings.pop("one_device", None)
    world.vacate(number)


def _must_be_public(world, html, where):
    world.must_be_allowed(html, {ANYONE}, where, "the room")
    world.heard.append((html, where))


@step(2)
def look_at_the_tables_board(world):
    reader = world.rng.choice(list(world.readers.values()))
    _must_be_public(world, world.get(reader, "board/").content.decode(), "a table's board")


def _in_a_gathering(world):
    return world.session.gathering_id


@step(3, _in_a_gathering)
def look_at_the_gatherings_board(world):
    session = world.session
    for query in ("", f"?table={session.table_number}"):
        html = Guest("").text(f"/board/{session.gathering.board}/{query}")
        _must_be_public(world, html, "a gathering's board")
        require(not (session.off_board and markers(html)), "words reach a board that they are off")


@step(1, _in_a_gathering)
def choose_what_the_board_shows(world):
    reader = someone(world)
    [form] = markup.forms(reader.page.regions["board"], "data-board-choice")
    world.post(reader, form["action"], filled(form))


def _answer(world, answer):
    form = markup.forms(world.read(world.readers[0]), "data-held-strike")[-1]
    world.post(world.readers[0], form["action"], filled(form) | {"answer": answer})


@step(4, lambda world: world.session.in_class)
def strike_and_restore(world):
    reader = someone(world)
    if texts := world.texts.open_to(reader.keys):
        before, held = stored.words(world.session), world.session.held_strikes.count()
        world.post(reader, f"entry/{world.rng.choice(texts).entry}/strike/", {})
        if world.session.held_strikes.count() > held:
            _answer(world, "restore")
        both = (str(sorted(words.items())) for words in (stored.words(world.session), before))
        require_equal(*both, "a restored strike leaves a trace")


@step(4, lambda world: world.session.in_class and world.session.held_strikes.exists())
def confirm_a_strike(world):
    _answer(world, "confirm")
