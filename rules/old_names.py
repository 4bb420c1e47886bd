"""Import paths and names of earlier releases. Programs written against them keep working.

Nothing in Wayside itself uses these. games/compat.py holds the code that only they still need.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# An old module, and the modules that have its contents now.
OLD_NAMES = {
    "games.amending": "games.actions.amending",
    "games.characters": "games.actions.characters",
    "games.charts": "games.library.charts",
    "games.consumers": "games.web.consumers",
    "games.events": "games.tables.events",
    "games.exports": "games.library.exports",
    "games.exports.format": "games.library.exports.format",
    "games.exports.importing": "games.library.exports.importing",
    "games.exports.markdown": "games.library.exports.markdown",
    "games.exports.reading": "games.library.exports.parsing",
    "games.folding": "games.text.folding",
    "games.frames": "games.render.frames",
    "games.heartbeat": "games.live.heartbeat",
    "games.hosting": "games.actions.host_tools",
    "games.identity": "games.web.cookies games.web.one_time_keys games.web.origins",
    "games.layers": "games.live.layers",
    "games.middleware": "games.web.middleware",
    "games.numbers": "games.support.numbers",
    "games.pieces": "games.render.fragments",
    "games.play": "games.actions.play",
    "games.presence": "games.live.presence",
    "games.prose": "games.text.prose",
    "games.push": "games.live.broadcast",
    "games.queries": "games.storage.queries",
    "games.rates": "games.web.rates",
    "games.regions": "games.render.regions",
    "games.search": "games.library.search",
    "games.seating": "games.actions.seating",
    "games.shared": "games.support.cache games.support.failures",
    "games.story": "games.library.story",
    "games.table": "games.tables.table",
    "games.telling": "games.tables.telling",
    "games.views.hosting": "games.views.host_tools",
    "games.views.library": "games.views.home",
    "games.views.reading": "games.views.story",
    "games.visibility": "games.tables.visibility",
    "games.writing": "games.actions.transaction",
    "games.core": "",
    "games.actions.forgetting": "games.actions.empty_players",
    "games.actions.stand_ins": "games.actions.stand_in_seats",
    "games.core.assets": "games.support.assets",
    "games.core.dealing": "games.tables.dealing",
    "games.core.differences": "games.storage.differences",
    "games.core.emphasis": "games.text.emphasis",
    "games.core.erasing": "games.storage.erasing",
    "games.core.events": "games.tables.events",
    "games.core.facts": "games.support.cache",
    "games.core.failures": "games.support.failures",
    "games.core.folding": "games.text.folding",
    "games.core.history": "games.storage.history",
    "games.core.knocks": "games.tables.knocks",
    "games.core.language": "games.text.language",
    "games.core.latest": "games.storage.latest",
    "games.core.names": "games.text.names",
    "games.core.numbers": "games.support.numbers",
    "games.core.outages": "games.support.outages",
    "games.core.prose": "games.text.prose",
    "games.core.queries": "games.storage.queries",
    "games.core.redis_cache": "games.support.redis_cache",
    "games.core.refilling": "games.tables.refilling",
    "games.core.sheets": "games.tables.sheets",
    "games.core.storage": "games.storage.encoding games.tables.entries",
    "games.core.table": "games.tables.table",
    "games.core.telling": "games.tables.telling",
    "games.core.texts": "games.storage.texts",
    "games.core.upgrading": "games.storage.upgrading",
    "games.core.visibility": "games.tables.visibility",
    "games.queue.stand_ins": "games.queue.stand_in_turns",
    "games.render.card": "games.render.move_card",
    "rules.desert_journey.stand_ins": "rules.desert_journey.stand_in_choices",
    "rules.wanderers.stand_ins": "rules.wanderers.stand_in_gm",
    "rules.desert_journey.keeping": "rules.desert_journey.exports",
    "rules.desert_journey.showing": "rules.desert_journey.screens",
    "rules.wanderers.keeping": "rules.wanderers.exports",
    "rules.wanderers.showing": "rules.wanderers.screens",
}


def _now_in(home: str, same: str = "", **renamed: str) -> dict[str, str]:
    names = {name: name for name in same.split()} | renamed
    return {old: f"{home}:{new}" for old, new in names.items()}


def _in_compat(same: str = "", **renamed: str) -> dict[str, str]:
    return _now_in("games.compat", same, **renamed)


# A module of today, and the new name of each thing in it that has been renamed.
_RENAMED = {
    "games.actions.empty_players": {"forget": "delete"},
    "games.actions.transaction": {"writing": "changing"},
    "games.library.book.composing": {"Book.has_voices": "has_margin"},
    "games.models": {"GameSession.tongue": "locale"},
    "games.operating.postgres": {"Impatient": "TimeoutConnection"},
    "games.queue.running": {"do_errand": "do_outbound"},
    "games.queue.tasks": {
        "BELLS": "WAKE_WORKER",
        "errand": "outbound",
        "Task.is_errand": "is_outbound",
    },
    "games.queue.worker": {"MOST_ERRANDS": "MOST_OUTBOUND"},
    "games.render.filters": {"framed": "with_gap"},
    "games.storage.erasing": {"empty_the_log": "checkpoint"},
    "games.storage.texts": {
        "put_aside": "with_references",
        "put_back": "with_texts",
        "reword": "replace_stored",
        "reworded": "replaced",
    },
    "games.support.cache": {"facts": "shared_cache"},
    "games.support.redis_cache": {"ImpatientCache": "FailFastCache"},
    "games.tables.visibility": {"Reader.pass_key": "view_key"},
    "games.text.language": {"tongue": "locale"},
    "games.views.common": {"attachment": "download_headers"},
    "rules.messages": {"Tongue": "Locale"},
    "rules.words": {"frame": "around_the_gap", "framed": "with_gap"},
}

# A module of today, the names that have left it, and where each of them is now.
_MOVED_OUT = {
    "games.actions.characters": _in_compat("reword"),
    "games.actions.stand_in_seats": _now_in("games.actions.redealing", "deal_again"),
    "games.library.exports.format": _in_compat("to_json"),
    "games.library.story": _in_compat("Chapter book"),
    "games.operating.memory": _in_compat("unfrozen"),
    "games.queue.running": _in_compat("first"),
    "games.render.fragments": _in_compat("BLOCK"),
    "games.render.jinja": _in_compat("environment") | _now_in("markupsafe", "escape"),
    "games.render.move_card": _in_compat("draw turn"),
    "games.render.regions": _now_in("games.render.log_entries", "entry entries")
    | _in_compat("open_invites"),
    "games.storage.queries": _in_compat("new_entry one_cursor update"),
    "games.render.frames": _now_in("games.render.stamps", "Stamp"),
    "games.tables.dealing": _in_compat("spent_by"),
    "games.text.prose": _in_compat("PARSER"),
    "games.web.middleware": _in_compat("Gate"),
    "rules.desert_journey.screens": _now_in("rules.old_glances", glance="of_a_journey"),
    "rules.wanderers.screens": _now_in("rules.old_glances", glance="of_a_wandering"),
    "games.views.story": _now_in("games.views.book", "read export_html")
    | _now_in("games.views.exports", "export_json export_game_file export_markdown"),
    "games.views.table": _now_in(
        "games.views.table_posts",
        "move take_back say pause nudge add_boundary correct deal_again strike",
    ),
    "games.views.home": _now_in("games.views.imports", "import_session"),
    "games.storage": _now_in("games.storage.encoding", "Undo encode decode_state decode_undo")
    | _now_in("games.tables.entries", "SEATED event_type decode_event store"),
}


def _find_gone(module: str, name: str) -> Any:
    gone = _now_in(module, **_RENAMED.get(module, {})) | _MOVED_OUT.get(module, {})
    if name not in gone:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return resolve_name(gone[name])


def _find_in(homes: Sequence[ModuleType], name: str) -> Any:
    for home in homes:
        if not name.startswith("__") and hasattr(home, name):
            return getattr(home, name)
    raise AttributeError(name)


class _WithGoneNames(SourceFileLoader):
    """Loads a module of today, and gives it a `__getattr__` for the names that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_find_gone, module.__name__)
        super().exec_module(module)
        for old, new in _RENAMED.get(module.__name__, {}).items():
            owner, _, attribute = old.rpartition(".")
            if owner:
                setattr(getattr(module, owner), attribute, property(attrgetter(new)))


class OldNames:
    """Finds and loads the modules of those tables."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in OLD_NAMES:
            return ModuleSpec(name, self, is_package=not OLD_NAMES[name])  # type: ignore[arg-type]
        has_lost_names = name in _RENAMED or name in _MOVED_OUT
        if has_lost_names and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _WithGoneNames(name, spec.origin)
            return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        homes = [import_module(home) for home in OLD_NAMES[old.__name__].split()]
        if len(homes) == 1:
            # The very same module, so that a patch through either name reaches both.
            sys.modules[old.__name__] = homes[0]
            return
        for home in homes:
            vars(old).update({k: v for k, v in vars(home).items() if not k.startswith("__")})
        vars(old)["__getattr__"] = partial(_find_in, homes)


def install() -> None:
    # First, or a module inside a package that moved would be loaded twice.
    sys.meta_path.insert(0, OldNames())
