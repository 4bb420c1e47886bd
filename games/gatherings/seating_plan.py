"""Who sits where, as a pure function of the guests and the game's roles."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import ceil

from rules.core import Role
from rules.frozen import Frozen

__all__: list[str] = []


class Person(Frozen):
    id: int
    wish: str = ""
    tables: tuple[str, ...] = ()  # where they have sat tonight
    roles: tuple[str, ...] = ()  # and as what
    table: int = 0  # where the organiser wants them
    role: str = ""


class Planned(Frozen):
    people: tuple[tuple[int, str], ...]  # each one's id and role, in the order of the game's roles
    stand_ins: tuple[str, ...]  # their roles


@dataclass(eq=False)
class _Table:
    size: int = 0
    people: dict[Person, str] = field(default_factory=dict)  # with their roles, once they have one
    came_from: Counter[str] = field(default_factory=Counter)

    def add(self, person: Person, role: str = "") -> None:
        self.people[person] = role
        self.came_from.update(person.tables)

    def drop(self, person: Person) -> str:
        self.came_from.subtract(person.tables)
        return self.people.pop(person)

    def met(self, person: Person) -> int:
        """How often they have sat with the others here."""
        themselves = len(person.tables) * (person in self.people)
        return sum(self.came_from[table] for table in person.tables) - themselves

    def left(self, role: Role) -> int:
        return (role.fixed or role.most) - list(self.people.values()).count(role.name)


def capacity(roles: Sequence[Role]) -> int:
    return sum(role.fixed or role.most for role in roles)


def arrange(
    people: Sequence[Person], roles: Sequence[Role], stand_in_roles: Collection[str], size: int
) -> list[Planned]:
    """Even tables of about `size`, at which people meet others than before, in other roles."""
    fixed = [role for role in roles if role.fixed]
    needed = [role for role in fixed if role.name not in stand_in_roles]
    guiding = [role for role in fixed if role.name in stand_in_roles]
    size = min(max(size, sum(role.fixed for role in needed)), capacity(roles))
    tables, at = _lay_out(people, size, capacity(roles))
    for role in needed:
        _fill(role, _in_turn(role, people, guiding, fixed), len(people), tables, at)
    for role in guiding:
        # As many people guide as want to. Once they have played, those with no wish take turns too.
        willing = [p for p in people if _asks_for(p) == role.name or (p.roles and not _asks_for(p))]
        most = sum(_asks_for(person) == role.name for person in people)
        _fill(role, _in_turn(role, willing, (), fixed), most, [t for t in tables if t.size > 1], at)
    for person in sorted(people, key=lambda person: person.tables[::-1]):
        if person not in at:
            _place(person, tables, at)
    for table in tables:
        _cast_the_rest(table, roles)
    _mix(at)
    return [_planned(table, roles, guiding) for table in tables]


def _asks_for(person: Person) -> str:
    return person.role or person.wish


def _lay_out(
    people: Sequence[Person], size: int, most: int
) -> tuple[list[_Table], dict[Person, _Table]]:
    """The tables with their sizes, and those whom the organiser has put at one."""
    chosen: dict[int, _Table] = {}
    at = {}
    for person in sorted((p for p in people if p.table), key=lambda person: person.table):
        table = chosen.setdefault(person.table, _Table())
        if table.size < most:
            table.add(person)
            table.size, at[person] = table.size + 1, table
    count, others = len(people), len(people) - len(at)
    wanted = max(count // size, ceil(count / (size + 1)))
    if chosen:  # a new table only for enough people to fill it
        wanted = min(wanted, len(chosen) + others // max(size - 1, 1))
    wanted = max(wanted, ceil(count / most))
    tables = [*chosen.values(), *(_Table() for _new in range(wanted - len(chosen)))]
    for _person in range(others):
        min(tables, key=lambda table: table.size).size += 1
    return tables, at


def _in_turn(
    role: Role, people: Sequence[Person], guiding: Collection[Role], scarce: Collection[Role]
) -> list[Person]:
    def turn(person: Person) -> tuple[int, ...]:
        return (
            person.role != role.name,
            bool(person.role),
            person.roles.count(role.name),
            person.wish != role.name,
            any(person.wish == other.name for other in guiding),
            bool(person.wish),
            sum(person.roles.count(other.name) for other in scarce),
        )

    return sorted(people, key=turn)


def _fill(
    role: Role, in_turn: list[Person], most: int, tables: list[_Table], at: dict[Person, _Table]
) -> None:
    lacking = [table for table in tables if table.left(role)]
    for person in in_turn:
        if not (most and lacking):
            return
        table = at.get(person) or _place(person, lacking, at)
        if table and table in lacking and not table.people[person]:
            table.people[person], most = role.name, most - 1
            if not table.left(role):
                lacking.remove(table)


def _place(person: Person, tables: list[_Table], at: dict[Person, _Table]) -> _Table | None:
    roomy = [table for table in tables if len(table.people) < table.size]
    best = min(roomy, key=lambda t: (t.met(person), len(t.people) - t.size), default=None)
    if best:
        best.add(person)
        at[person] = best
    return best


def _cast_the_rest(table: _Table, roles: Sequence[Role]) -> None:
    for person in [person for person, role in table.people.items() if not role]:
        free = (role for role in roles if table.left(role))
        best = min(free, key=lambda role: (bool(role.fixed), role.name != _asks_for(person)))
        table.people[person] = best.name


def _mix(at: dict[Person, _Table]) -> None:
    """Swaps two people of one role wherever fewer then meet again."""
    movable = [person for person in at if not person.table]
    for one in movable:
        for other in movable:
            here, there = at[one], at[other]
            if not here.met(one):
                break
            if here is there or here.people[one] != there.people[other]:
                continue
            together = len(set(one.tables) & set(other.tables))
            after = there.met(one) + here.met(other) - 2 * together
            if after < here.met(one) + there.met(other):
                there.add(one, here.drop(one))
                here.add(other, there.drop(other))
                at[one], at[other] = there, here


def _planned(table: _Table, roles: Sequence[Role], guiding: Sequence[Role]) -> Planned:
    order = [role.name for role in roles]
    cast = sorted(table.people.items(), key=lambda seat: (order.index(seat[1]), seat[0].id))
    return Planned(
        tuple((person.id, role) for person, role in cast),
        tuple(role.name for role in guiding for _seat in range(table.left(role))),
    )
