"""One table of a gathering, with an organiser at work and guests who come and go."""

from games.gatherings import rounds
from tests.seams import markup, table_settings
from tests.seams.faults import accepted, require
from tests.seams.steps import awake, running, someone, step
from tests.seams.steps.seating import MOST_SEATS
from tests.seams.texts import ANYONE, markers
from tests.support.guests import filled


def at_a_gathering(world, organiser, game, language):
    """Its tables are large, so that it has only one."""
    rng, world.organiser = world.rng, organiser
    values = {"title": "Вечер", "game": game.slug, "language": language, "table_size": "8"}
    values["kind"] = rng.choice(["club", "class"])
    world.tell(f"an organiser opens a gathering {values}")
    page = organiser.sit(organiser.post("/new/gathering/", values)).text()
    link = markup.forms(page, "data-replace-link")[0].select_one("[name=link]")["value"]
    for _guest in range(rng.randint(2, 4)):
        guest = world.browser()
        [form] = markup.forms(guest.text(f"/gather/{link}/"), "data-join")
        wish = rng.choice(form.select("[name=role]"))["value"]
        accepted(guest.send(form, name=guest.name, role=wish), "a guest is refused")
    [form] = markup.forms(page, "data-seat-everyone")
    accepted(organiser.send(form), "seating everyone is refused")
    organiser.url = _my_table(guest, organiser.url.removesuffix("organiser/"))


def _my_table(browser, home):
    link = browser.page(home).select_one("a[data-my-table]")
    require(link, "a seated guest is not shown their table")
    return link["href"]


def gathered(world):
    return world.session.gathering_id


def _home(world):
    return f"/g/{world.session.gathering_id}/"


def _read(world, browser, path=""):
    """Nothing on a gathering's own pages is more than a public link would show."""
    response = browser.get(_home(world) + path)
    require(response.status_code == 200, f"a gathering's {path or 'page'} doesn't open")
    html = response.content.decode()
    world.must_be_allowed(html, {ANYONE}, f"a gathering's {path or 'page'}", browser.name)
    world.heard.append((html, f"a gathering's {path or 'page'}"))
    return html


def _press(world, which, browser=None, path="organiser/", **values):
    browser = browser or world.organiser
    forms = markup.forms(_read(world, browser, path), f"data-{which}")
    require(forms, f"a gathering offers no {which}")
    world.tell(f"{browser.name} presses {which} {values}")
    accepted(browser.post(forms[0]["action"], filled(forms[0]) | values), f"{which} is refused")


@step(3, gathered)
def announce(world):
    words = f"Объявление {world.step}"
    _press(world, "announce", text=words)
    _press(world, "set-clock", minutes=world.rng.randint(1, 90))
    world.settle()
    for reader in list(world.readers.values()):
        shown = awake(world, reader).page.html
        heard = words in shown and "data-clock" in shown
        require(heard == (reader.number is not None), "an announcement goes astray", reader)


@step(2, lambda world: gathered(world) and running(world) and not world.session.paused)
def pause_all_for_a_moment(world):
    _press(world, "pause-all")
    world.settle()
    require(world.session.paused, "pausing all misses a table")
    _press(world, "resume-all")
    world.settle()
    require(not world.session.paused, "resuming all misses a table")


@step(3, gathered)
def choose_about_the_anthology(world):
    reader = someone(world)
    [form] = markup.forms(reader.page.regions["anthology"], "data-anthology")
    world.post(reader, form["action"], filled(form))
    world.settle()
    shown = markers(_read(world, world.organiser, "anthology/"))
    ours = markers(" ".join(text.typed for text in world.texts.here))
    require(not (world.session.off_anthology and shown & ours), "a story stays in the anthology")


def _arrive(world, name=""):
    browser = world.browser()
    path = f"/gather/{world.session.gathering.token}/"
    accepted(browser.post(path, {"name": name or browser.name}), "a guest is refused")
    return browser


@step(3, lambda world: gathered(world) and running(world) and len(world.seats) < MOST_SEATS)
def come_late(world):
    browser = _arrive(world)
    [form] = markup.forms(_read(world, browser), "data-open-seat")
    role = world.rng.choice(form("button"))["value"]
    _press(world, "open-seat", browser, "", **{"as": role})
    browser.url = _my_table(browser, _home(world))
    world.vacate(browser.number)


def _guest_in(world, reader):
    return world.session.gathering.guests.get(player_id=world.seats[reader.number].player_id)


@step(2, gathered)
def come_back_on_another_phone(world):
    reader = world.rng.choice(world.seated)
    guest = _guest_in(world, reader)
    if not guest.removed and reader.browser is not world.organiser:
        browser = _arrive(world, guest.name)
        _press(world, "namesake", tool="give_back")
        world.keys_elsewhere[browser] = world.keys_elsewhere.get(reader.browser, set())
        world.settle()
        require(world.readers[reader.number].browser is browser, "a seat is not given back")


@step(1, lambda w: gathered(w) and running(w) and len({r.browser for r in w.seated}) > 1)
def remove_a_guest(world):
    reader = world.rng.choice(world.seated)
    theirs = [other.number for other in world.seated if other.browser is reader.browser]
    _press(world, "remove-guest", path=f"guests/{_guest_in(world, reader).pk}/")
    for number in theirs:
        world.vacate(number)


@step(1.5, lambda world: gathered(world) and rounds.present(world.session.gathering))
def begin_the_next_round(world):
    _press(world, "begin-round")
    world.settle()
    for reader in world.seated:
        if _guest_in(world, reader).here:
            called = _my_table(reader.browser, _home(world))
            require(called in awake(world, reader).page.html, "a page is not called to its table")
    world.keys_elsewhere = {browser: world.keys_of(browser) for browser in world.browsers}
    world.texts.leave_table()
    world.label, world.sittings, world.awaited, world.chat = "", {}, {}, None
    world.move_to(f"/s/{world.session.gathering.tables[0].id}/")
    world.settle()
    world.settings = table_settings.of(world.session)
