"""Every route of a gathering, as everyone who might try it."""

import re

import pytest

from tests.games.views.test_access import IN_A_GATHERING, routes
from tests.support.gatherings import Organiser, room
from tests.support.guests import Guest


@pytest.mark.slow
@pytest.mark.django_db
def test_every_route_as_everyone():
    organiser, guest, removed = room(2)
    organiser.press("remove-guest", organiser.page_of("Guest 2"))
    gathering, other = organiser.gathering, Organiser("Lee").open()
    everyone = {organiser, guest, removed, other, Guest("Stranger")}
    rules = {name: who for who, names in IN_A_GATHERING.items() for name in names.split()}
    tokens = {
        "gathering-join": gathering.token,
        "gathering-organise": gathering.organiser_token,
        "board": gathering.board,
    }
    for name, route in routes():
        if name not in rules:
            continue
        parts = {"gathering": gathering.id, "guest": gathering.guests.first().pk}
        parts["token"] = tokens.get(name, "0" * 32)
        path = re.sub(r"<\w+:(\w+)>", lambda found, parts=parts: str(parts[found[1]]), route)
        shut_out = {
            "anyone": set(),
            "whoever has the secret": {removed} if name == "gathering-join" else set(),
            "its people": everyone - {organiser, guest},
            "its organisers": everyone - {organiser},
        }[rules[name]]
        for browser in everyone:
            status = browser.get(path).status_code
            assert status < 500
            assert (status == 403) == (browser in shut_out), (name, browser.name)
        for browser in shut_out:
            assert browser.post(path).status_code in (403, 405)
        if name in tokens:
            assert guest.get(path.replace(tokens[name], "0" * 32)).status_code == 404
    path = f"{other.home}guests/{gathering.guests.first().pk}/"
    assert other.post(path, {"tool": "remove"}).status_code == 404
