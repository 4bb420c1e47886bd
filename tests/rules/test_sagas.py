"""W19 and D34, on bare rules."""

import random

import pytest
from msgspec.structs import replace

from games.storage import texts
from games.storage.encoding import decode_state, encode
from rules.registry import GAMES
from rules.saga import CARRIED
from rules.wanderers.state import MOST_LORE
from rules.words import Words
from tests.support.rules import Table, answer

WANDERERS, DESERT = GAMES["wanderers"], GAMES["desert-journey"]


def going_on(table, coming=None):
    """The next table, to which these seats bring their characters."""
    game, saga = table.game, table.game.saga
    last = decode_state(game, texts.renamed(encode(table.state), lambda id_: CARRIED + id_))
    keys = {seat: saga.character(last, seat) for seat in table.seats}
    new = Table(game, [seat.role for seat in table.seats.values()], **table.options)
    new.state, new.log = saga.go_on(new.state, last, keys.values())
    for seat in table.seats if coming is None else coming:
        new.state = saga.bring(new.state, seat, keys[seat])[0]
    return new


def arrived():
    table = Table(WANDERERS, ["gm", "wanderer", "wanderer"])
    table.move(1, "propose", origin="A town", destination="A tower")
    for seat in (2, 3):
        table.move(seat, "sheet", name=f"Ash {seat}", attribute_1="Past")
    table.move(
        1, "open_crossroad", place="A ford", conflict="Rain", road_1="On", road_1_arrives="on"
    )
    for seat in (2, 3):
        table.move(seat, "add", statement="I swim", attribute="0", effect="handle")
    table.move(1, "call_onward")
    return table


def on_the_road(table):
    table.move(1, "set_destination", destination="The sea")
    table.move(1, "open_crossroad", place="A cliff", conflict="Wind", road_1="Down")
    return table


def test_w19_a_latecomer_keeps_their_statements_and_brings_no_token():
    first = arrived()
    table = on_the_road(going_on(first, coming=[2]))
    table.state = WANDERERS.saga.bring(table.state, 3, table.state.resting[0].name.id)[0]
    assert (table.state.pool, table.state.pool_size) == (2, 3)
    assert {"invoke", "let_go", "retire"} & table.open(3) == {"invoke"}


def test_w19_a_wanderer_who_has_left_the_party_can_retire():
    table = on_the_road(going_on(arrived()))
    table.move(3, "leave_party")
    table.move(3, "retire")
    table.move(3, "sheet", name="Wren", attribute_1="Past")
    assert [w.name.text for w in table.state.party] == ["Ash 2", "Wren"]


def test_w19_carried_lore_leaves_room_for_more():
    first = arrived()
    first.state = replace(first.state, lore=tuple(Words(f"{n}.x", "Old") for n in range(MOST_LORE)))
    table = on_the_road(going_on(first))
    table.move(2, "add", statement="I dig", attribute="0", effect="lore")
    table.move(1, "close_lore", lore="New")
    assert len(table.state.lore) == MOST_LORE + 1


def test_d34_every_realization_leads_the_prompts_once_and_a_struck_one_never():
    first = Table(DESERT, ["journeyer", "guide"])
    first.move(1, "sheet", name="Noor", city="go home", desert="the dark")
    realized = tuple(Words(f"{n}.text", f"Truth {n}" * (n != 2)) for n in range(5))
    first.state = first.state.with_journey(replace(first.state.journey, realizations=realized))
    table = going_on(first)
    table.move(1, "sheet", name="Ivo", city="go home", desert="the dark")

    def asked(scene):
        table.state = table.state.with_journey(replace(table.state.journey, scene=scene))
        questions = table.offer(2 - scene % 2, "open_scene").fields[0].questions
        return [question.partition("“Truth ")[2][:1] for question in questions]

    assert (asked(1)[:3], asked(2)[:3], asked(3)[0]) == (["4", "3", "1"], ["4", "3", "1"], "0")
    assert (asked(5)[0], asked(5)[-3:]) == ("", ["1", "0", "4"])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_a_saga_played_at_random_can_always_go_on_and_be_imported(seed):
    rng, table = random.Random(seed), arrived()
    for _session in range(3):
        table = going_on(table)
        while not table.state.ending:
            assert table.due()
            seat = rng.choice(list(table.seats))
            offers = [offer for offer in table.offers(seat) if not offer.closed]
            if offers:
                offer = rng.choice([o for o in offers if o.due and rng.random() < 0.6] or offers)
                table.move(seat, offer.name, **answer(offer, rng))
                WANDERERS.check_past(table.state)
