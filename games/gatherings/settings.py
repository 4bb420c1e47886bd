"""What an organiser chooses: when opening a gathering, and later."""

import logging
from collections.abc import Mapping
from functools import partial
from typing import Any

from django.db import IntegrityError

from games.actions import host_tools
from games.actions.transaction import Writer, atomic
from games.gatherings import bulletins, codes
from games.gatherings.models import Gathering, Organiser
from games.gatherings.transaction import change_table, locked, organiser_at
from games.models import Seat
from games.packs import shelf
from games.quotas import paying
from rules import offers
from rules.cards import Pack
from rules.core import Game, Options, Role
from rules.messages import _, counted
from rules.refusals import IllegalMove
from rules.registry import GAMES

__all__: list[str] = []

MOST_GATHERINGS = 200  # for one organiser
_AT_EACH_TABLE = ("recordings", "pictures")
log = logging.getLogger("wayside")


def game_of(gathering: Gathering) -> Game[Any]:
    return GAMES[gathering.game]


def options_of(gathering: Gathering) -> Options:
    return offers.read(game_of(gathering).options, {})


def roles_of(gathering: Gathering) -> tuple[Role, ...]:
    return game_of(gathering).roles(options_of(gathering))


def pack_of(gathering: Gathering) -> Pack | None:
    """Unless the organiser has picked one, a class gets a gentle pack, and others the default."""
    game, key = game_of(gathering), gathering.pack
    if key and (pack := shelf.find(key, gathering.language)) and pack.game != game.slug:
        raise IllegalMove(_("That pack is for another game. Pick another."))
    if not key and gathering.is_class and game.cards:
        key = next(iter(game.cards.gentle), "")
    return shelf.for_table(game, key, gathering.language)


def open_gathering(gathering: Gathering, player: int) -> None:
    pack_of(gathering)
    gathering.recordings = gathering.pictures = gathering.public_links = not gathering.is_class
    if Organiser.objects.filter(player_id=player).count() >= MOST_GATHERINGS:
        raise IllegalMove(
            counted(
                "You can keep {count} gathering. Delete one first.",
                "You can keep {count} gatherings. Delete one first.",
                MOST_GATHERINGS,
            )
        )
    codes.renew(gathering)
    try:
        with atomic():
            paying.for_upload(len(f"{gathering.title}{gathering.about}".encode()))
            gathering.save(force_insert=True)
            gathering.organisers.create(player_id=player)
    except IntegrityError:  # the same form, sent twice
        return
    log.info("gathering %s opened for %s", gathering.id, gathering.game)


def change(gathering: Gathering, chosen: Mapping[str, Any]) -> None:
    """The game, pack, language and size are for the next tables. The switches reach every table."""
    with locked(gathering):
        changed = {name: new for name, new in chosen.items() if new != getattr(gathering, name)}
        for name, value in changed.items():
            setattr(gathering, name, value)
        pack_of(gathering)
    switches = {name: changed[name] for name in _AT_EACH_TABLE if name in changed}
    for session_id in list(gathering.sessions.values_list("pk", flat=True)) if switches else ():
        change_table(session_id, partial(_switch, switches))
    if changed.get("public_links") is False:
        for session_id in list(gathering.sessions.exclude(share=None).values_list("pk", flat=True)):
            change_table(session_id, _revoke_link)
    bulletins.post(gathering)


def _switch(switches: Mapping[str, bool], writer: Writer) -> None:
    for name, value in switches.items():
        setattr(writer.session, name, value)
    writer.touch()


def _revoke_link(writer: Writer) -> None:
    host_tools.unshare(writer, organiser_at(writer.table), "")


def choose_anthology(writer: Writer, seat: Seat, values: Mapping[str, str]) -> None:
    """Any seat can keep its table's story out, and nobody is told who did."""
    off = values.get("anthology") == "off"
    if writer.session.gathering_id and off != writer.session.off_anthology:
        writer.session.off_anthology = off
        writer.touch()
