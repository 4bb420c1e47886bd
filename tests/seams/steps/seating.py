"""Coming and going."""

from rules.registry import GAMES
from tests.seams import markup
from tests.seams.faults import accepted, require
from tests.seams.steps import awake, running, step
from tests.support.guests import filled

MOST_SEATS = 6


def _vacant(world):
    return [seat for seat in world.seats.values() if not (seat.player_id or seat.stand_in)]


def _invite(world, seat=None):
    invites = world.session.invites.filter(revoked=False).order_by("pk")
    open_to_all = invites.filter(seat=None)
    return (seat and invites.filter(seat=seat).first()) or open_to_all.first()


def _join(world, browser, invite, name):
    path = f"/join/{invite.token}/"
    page = browser.text(path)
    world.heard.append((page, "the invite's page"))
    forms = markup.forms(page, "data-join")
    require(forms, "an invite seats nobody", markup.text_of(page))
    response = browser.post(path, filled(forms[0]) | {"name": name})
    accepted(response, "joining is refused")
    number = browser.sit(response).number
    world.settings.pop("one_device", None)  # an importer may now get only one seat
    world.tell(f"{name} takes seat {number} as {invite.role}, in the browser of {browser.name}")
    return number


def seat_a_player(world):
    browser = world.browser()
    _join(world, browser, _invite(world, _vacant(world)[0]), browser.name)
    world.settle()


@step(1, lambda world: running(world) and len(world.seats) < MOST_SEATS)
def seat_someone(world):
    rng, seat = world.rng, next(iter(_vacant(world)), None)
    if seat and seat.number in world.awaited and rng.random() < 0.8:
        name = world.awaited.pop(seat.number)
        number = _join(world, world.browser(), _invite(world, seat), name)
        require(number == seat.number, "someone who comes back after an import gets another seat")
    elif seat and seat.role in _stand_in_roles(world) and rng.random() < 0.35:
        _stand_in(world, seat)
    else:
        newcomer = world.browser()
        browser = rng.choice(world.seated).browser if rng.random() < 0.2 else newcomer
        world.vacate(_join(world, browser, _invite(world, seat), newcomer.name))


@step(25, lambda world: running(world) and _vacant(world))
def fill_a_seat(world):
    seat_someone(world)


def _manners(world):
    return GAMES[world.session.game].stand_ins.manners


def _stand_in_roles(world):
    return {manner.role for manner in _manners(world)}


def _stand_in(world, seat):
    role, number = (seat.role, seat.number) if seat else ("voice", "")
    manner = world.rng.choice([manner for manner in _manners(world) if manner.role == role])
    world.post(world.host, "host/", {"tool": "stand_in", "target": f"{number}:{manner.name}"})
    world.vacate(number)


@step(1, lambda w: running(w) and "voice" in _stand_in_roles(w) and len(w.seats) < MOST_SEATS)
def add_a_stand_in(world):
    _stand_in(world, None)


def _solo_forms(world, which):
    page = world.host.page
    return markup.forms(page.regions.get("solo", ""), which) if page.line else []


@step(3, lambda world: len(world.seats) < MOST_SEATS and _solo_forms(world, "data-another-seat"))
def add_a_wanderer(world):
    [form] = _solo_forms(world, "data-another-seat")
    world.post(world.host, form["action"], filled(form))


@step(20, lambda world: _solo_forms(world, "data-house-rule"))
def choose_the_journeys_length(world):
    [form] = _solo_forms(world, "data-house-rule")
    values = filled(form)
    world.post(world.host, form["action"], values)
    name, _colon, ticked = values["target"].partition(":")
    world.settings["options"] = world.settings["options"] | {name: ticked}


def _others(world):
    """Under a host who doesn't play, one player stays too."""
    stays = world.session.host or world.seated[0].number
    return [n for n, s in world.seats.items() if n != stays and (s.player_id or s.stand_in)]


@step(2, lambda world: running(world) and _others(world))
def empty_a_seat(world):
    number, tool = world.rng.choice(_others(world)), world.rng.choice(["hand_over", "remove"])
    world.post(world.host, "host/", {"tool": tool, "target": number})
    world.settings.pop("one_device", None)
    world.vacate(number)


@step(1, lambda world: len(world.seated) > 1)
def pass_hosting(world):
    heir = world.rng.choice([reader for reader in world.seated if reader is not world.host])
    world.post(world.host, "host/", {"tool": "pass_hosting", "target": heir.number})


def _could_come_back(world):
    return [reader for reader in world.seated if reader.browser is not world.host.browser]


@step(2, _could_come_back)
def ask_to_come_back(world):
    number, browser = world.rng.choice(_could_come_back(world)).number, world.browser()
    path = f"/join/{_invite(world).token}/back/"
    world.tell(f"{browser.name} asks for seat {number}")
    response = browser.post(path, {"seat": number})
    accepted(response, "a request to come back is refused")
    world.heard.append((browser.text(response["Location"]), "the page of a request to come back"))
    world.settle()
    require(
        _requests(world, awake(world, world.host)), "the host is not shown a request to come back"
    )


def _requests(world, host):
    return markup.forms(host.page.regions["knocks"], "data-let-in") if host.page.line else []


@step(4, lambda world: _requests(world, world.host))
def answer_a_request(world):
    """Whoever is let in is the same person, and keeps what they heard."""
    form = world.rng.choice(_requests(world, world.host))
    tool = world.rng.choice(["let_in", "let_in", "turn_away"])
    world.post(world.host, form["action"], filled(form) | {"tool": tool})
