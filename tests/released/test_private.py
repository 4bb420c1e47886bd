"""Whatever is new is either offered in docs/programs.md or marked as private."""

import ast
import re
from importlib import import_module
from logging import Logger
from typing import TypeVar

from tests.released.test_names import OFFERED, SERVER
from tests.support.server import ROOT

# Such a module is not imported, since it may need the extra `speech`, or install Twisted's reactor.
ALL_PRIVATE = "\n__all__: list[str] = []\n"
# Django finds these by their names. Settings and commands are promised in the docs' own words.
FOUND_BY_NAME = re.compile(r"\.migrations\b|^config\.settings$|\.commands\.")


def documented():
    rows = re.findall(r"^\| `([\w.]+)` \| (.+) \|$", (ROOT / "docs/programs.md").read_text(), re.M)
    return [[module, *re.findall(r"`(\w+)`", names)] for module, names in rows]


def promised():
    """Each promised thing with its name, and without, since a renamed one is the same promise."""
    things = set()
    for path, *names in [line for line in OFFERED if line[0] != SERVER] + documented():
        for name in (name for name in names if "." not in name):
            value = getattr(import_module(path), name)
            things |= {(name, id(value)), id(value) if callable(value) else None}
    return things


def defined(source):
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                found = (n for n in ast.walk(target) if isinstance(n, ast.Name))
                yield from (n.id for n in found if isinstance(n.ctx, ast.Store))


def modules():
    for package in ("config", "games", "rules"):
        for file in sorted((ROOT / package).rglob("*.py")):
            path = ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
            source, starts_a_server = file.read_text(), path in (SERVER, "config.asgi")
            if not (starts_a_server or ALL_PRIVATE in source or FOUND_BY_NAME.search(path)):
                yield import_module(path), source


def unpromised(module, source, promises):
    """The names that look public and are not promised."""
    public = vars(module).get("__all__", [n for n in defined(source) if not n.startswith("_")])
    values = {name: getattr(module, name) for name in public}
    return [
        name
        for name, value in values.items()
        if not isinstance(value, TypeVar | Logger) and not {(name, id(value)), id(value)} & promises
    ]


def test_the_documented_names_exist_and_are_not_marked_private():
    assert len(documented()) > 10
    for path, *names in documented():
        module = import_module(path)
        public = vars(module).get("__all__", vars(module))
        assert not [n for n in names if n != "_" and n not in public], path


def test_no_name_becomes_public_by_accident():
    promises = promised()
    found = {module.__name__: unpromised(module, source, promises) for module, source in modules()}
    assert not {path: names for path, names in found.items() if names}
