"""A table as a board shows it, to a whole room: never more than a public link would."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.models import ABANDONED
from games.render import people
from games.render.fragments import game_template, piece, render
from games.tables.table import Table
from games.tables.telling import tell
from games.tables.visibility import Reader
from games.text.language import catalogue
from rules import messages
from rules.events import Passage
from rules.frozen import Frozen

__all__: list[str] = []

LOOKS_BACK = 30  # entries of the story
PASSAGES, ROLLS = 8, 4  # the most that any board has room for
LONGEST_ON_A_TILE = 500  # characters


class Shown(Frozen):
    number: int
    title: str
    scene: str
    paused: bool
    names: Sequence[str]
    passages: Sequence[tuple[int, Passage]]  # by sequence number, the latest last
    rolls: Sequence[tuple[int, Passage]]
    tokens: tuple[bool, ...]
    wordless: bool


def _without_words(text: str) -> str:
    """Wayside's own sentence, with a gap wherever it quotes a player."""
    return text and messages.say(text, catalogue(), lambda words: "…")


def _roll(roll: Passage, said: Callable[[str], str]) -> Passage:
    """A board has no room for where the dice came from."""
    pools = tuple(replace(pool, label=said(pool.label)) for pool in roll.pools)
    return replace(roll, line=said(roll.line), label=said(roll.label), pools=pools)


def _shown(table: Table, *, wordless: bool) -> Shown:
    session, game = table.session, table.game
    said = _without_words if wordless else lambda text: text
    story = Reader(table, None).entries().filter(stream="story").order_by("-sequence")
    told = [(entry.sequence, tell(game, entry).passage) for entry in story[:LOOKS_BACK]][::-1]
    rolls = [(sequence, passage) for sequence, passage in told if passage.pools]
    return Shown(
        session.table_number,
        "" if wordless else table.title,
        said(table.ending_label if session.ending else game.chapter(table.state)),
        session.paused,
        () if wordless else table.names,
        () if wordless else told[-PASSAGES:],
        [(sequence, _roll(roll, said)) for sequence, roll in rolls[-ROLLS:]],
        () if session.ending else game.stage(table.state, None).tokens,
        wordless,
    )


def tile(table: Table) -> str:
    """One among a gathering's tables."""
    shown = _shown(table, wordless=table.session.off_board)
    worded = (p for _sequence, p in shown.passages[::-1] if p.body or p.style == "ending")
    latest = next(worded, None)
    words = (latest.body or latest.line) if latest else ""
    if len(words) > LONGEST_ON_A_TILE:
        words = words[:LONGEST_ON_A_TILE] + "…"
    return render("board/tile.jinja", table=shown, words=words)


def large(table: Table, *, wordless: bool = False) -> str:
    game, ending = table.game, table.session.ending
    seated = [] if wordless else [people.in_seat(table, seat) for seat in table.seats]
    banner = game_template(game.folder, "banner")
    return render(
        "board/large.jinja",
        table=_shown(table, wordless=wordless),
        banner="" if wordless else piece(banner, picture=game.banner(table.state)),
        opening=() if wordless or ending == ABANDONED else game.stage(table.state, None).opening,
        waits=people.waits((person for person in seated if person.due), busy=False),
    )
