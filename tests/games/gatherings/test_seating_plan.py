"""Seating, for every number of guests."""

import random
from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from games.gatherings.seating_plan import Person, arrange
from rules import offers
from rules.core import Role
from rules.registry import GAMES

GUIDES = {"desert-journey": "guide", "wanderers": "gm"}
both_games = pytest.mark.parametrize("slug", GUIDES)


def roles_of(slug):
    return GAMES[slug].roles(offers.read(GAMES[slug].options, {}))


def plan(slug, people, size=4):
    return arrange(people, roles_of(slug), {m.role for m in GAMES[slug].stand_ins.manners}, size)


def wishing(*wishes):
    return [Person(n, wish) for n, wish in enumerate(wishes)]


def cast(tables):
    return {id: role for table in tables for id, role in table.people}


def having_played(people, tables, round=1):
    at = {id: f"{round}.{n}" for n, table in enumerate(tables) for id, _role in table.people}
    roles = cast(tables)
    return [replace(p, tables=(*p.tables, at[p.id]), roles=(*p.roles, roles[p.id])) for p in people]


def pairs(tables):
    return {pair for t in tables for pair in combinations(sorted(dict(t.people)), 2)}


def must_be_playable(slug, people, tables):
    assert sorted(id for t in tables for id, _role in t.people) == [p.id for p in people]
    for table in tables:
        held = Counter(role for _id, role in table.people) + Counter(table.stand_ins)
        for role in roles_of(slug):
            assert held[role.name] == role.fixed if role.fixed else held[role.name] <= role.most
            assert held[role.name] or not role.has_character
        assert set(table.stand_ins) <= {GUIDES[slug]}


@both_games
@pytest.mark.parametrize(
    "counts", [range(1, 41), pytest.param(range(41, 201), marks=pytest.mark.slow)]
)
def test_every_count_gets_even_tables_that_can_play(slug, counts):
    rng, wishes = random.Random(1), ["", "", *(role.name for role in roles_of(slug))]
    for count in counts:
        people = wishing(*rng.choices(wishes, k=count))
        for round in (1, 2):
            tables = plan(slug, people)
            must_be_playable(slug, people, tables)
            sizes = [len(table.people) for table in tables]
            assert min(count, 3) <= min(sizes) <= max(sizes) <= min(min(sizes) + 1, 5)
            people = having_played(people, tables, round)


@both_games
@pytest.mark.parametrize("size", [2, 3, 6, 8])
def test_other_sizes(slug, size):
    for count in range(1, 25):
        people = wishing(*[GUIDES[slug]] * count)
        tables = plan(slug, people, size)
        must_be_playable(slug, people, tables)
        assert max(len(table.people) for table in tables) <= size + 1


@both_games
@pytest.mark.parametrize("volunteers", [0, 1, 3, 5])
def test_a_stand_in_guides_wherever_nobody_wants_to(slug, volunteers):
    tables = plan(slug, wishing(*[GUIDES[slug]] * volunteers, *[""] * (12 - volunteers)))
    guides = [id for id, role in cast(tables).items() if role == GUIDES[slug]]
    assert sorted(guides) == list(range(min(volunteers, 3)))
    assert sum(len(table.stand_ins) for table in tables) == 3 - len(guides)


def test_wishes_come_true_when_they_all_can():
    wishes = ["voice"] * 4 + ["guide"] * 2 + ["journeyer"] * 2
    assert cast(plan("desert-journey", wishing(*wishes))) == dict(enumerate(wishes))


@both_games
@pytest.mark.parametrize(("count", "fewest"), [(12, 3), (16, 0), (20, 0), (60, 0)])
def test_the_next_round_mixes_the_tables(slug, count, fewest):
    people = wishing(*[""] * count)
    first = plan(slug, people)
    assert len(pairs(first) & pairs(plan(slug, having_played(people, first)))) == fewest


def test_in_four_rounds_everyone_is_the_journeyer_once_and_the_guides_change():
    people, before = wishing(*["guide"] * 3, *[""] * 9), {}
    for round in range(4):
        tables = plan("desert-journey", people)
        guides = {id for id, role in cast(tables).items() if role == "guide"}
        assert len(guides) == 3
        assert not guides & set(before)
        people, before = having_played(people, tables, round), guides
    assert {person.roles.count("journeyer") for person in people} == {1}


def test_nobody_guides_who_asked_for_something_else():
    people = wishing("gm", "wanderer", "wanderer")
    people = having_played(people, plan("wanderers", people))
    assert cast(plan("wanderers", people))[0] == "gm"


@both_games
def test_the_organisers_choices_stand_and_newcomers_fill_the_gaps(slug):
    people = [Person(n, table=1 + (n > 4)) for n in range(7)] + [Person(7), Person(8)]
    people[2] = replace(people[2], role=GUIDES[slug])
    tables = plan(slug, people)
    must_be_playable(slug, people, tables)
    assert [sorted(dict(t.people)) for t in tables] == [[0, 1, 2, 3, 4], [5, 6, 7, 8]]
    assert cast(tables)[2] == GUIDES[slug]


@both_games
def test_any_choices_still_give_tables_that_can_play(slug):
    rng, names = random.Random(2), ["", "", *(role.name for role in roles_of(slug))]
    for count in range(1, 40):
        people = [
            Person(n, rng.choice(names), table=rng.choice([0, 1, 1, 1, 7]), role=rng.choice(names))
            for n in range(count)
        ]
        must_be_playable(slug, people, plan(slug, people))


def test_a_game_for_exactly_two_leaves_the_odd_one_an_open_seat():
    roles = [Role("asker", "", "", fixed=1), Role("teller", "", "", fixed=1)]
    tables = arrange(wishing(*[""] * 5), roles, (), 4)
    assert [[role for _id, role in t.people] for t in tables] == [
        ["asker", "teller"],
        ["asker", "teller"],
        ["asker"],
    ]
    assert arrange([], roles, (), 4) == []


def test_those_who_were_only_voices_are_the_next_to_walk_or_guide():
    people = wishing("guide", "guide", "guide", *[""] * 9)
    first = plan("desert-journey", people)
    second = plan("desert-journey", having_played(people, first))
    assert {id for id, role in cast(first).items() if role == "voice"} == {
        id for id, role in cast(second).items() if role != "voice"
    }
