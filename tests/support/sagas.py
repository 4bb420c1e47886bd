"""Sagas that are ready for a test."""

from tests.support import actions
from tests.support.guests import Guest, wandering


def walk_to_the_end(gm, *party):
    """From a turn in which nobody has acted, to the Destination."""
    actions.move(gm, "mark_road", road="0:on")
    for guest in party:
        actions.move(
            guest, "add", attribute="2", statement=f"{guest.name} never looks back", effect="handle"
        )
    actions.move(gm, "call_onward")


def arrived():
    """Ash 1 has a statement and a burden, Ash 2 has a statement, and the party has some lore."""
    gm, one, two = wandering()
    actions.move(one, "add", statement="Raised by ferrymen", effect="lore")
    actions.move(gm, "close_lore", lore="The river forgets")
    actions.move(two, "add", statement="Owes the guild", text="She pays the toll")
    actions.move(gm, "another_turn")
    actions.move(one, "accept_burden")
    actions.move(gm, "place_burden", burden="A lasting cough", attribute="1")
    actions.move(two, "invoke", effect="handle")
    actions.move(gm, "mark_road", road="0:on")
    actions.move(gm, "call_onward")
    return gm, one, two


def go_on(guest, **values):
    """The same browser, at its seat in the next session."""
    form = guest.page().select_one("form[data-continue]")
    return Guest(guest.name, guest.client).sit(guest.send(form, **values))


def set_out(gm, destination="The salt flats", place="A dry ford"):
    actions.move(gm, "set_destination", destination=destination)
    actions.move(gm, "open_crossroad", place=place, conflict="No water", road_1="Due west")
