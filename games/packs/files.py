"""A pack as a spreadsheet: a row of headers, then a card to a row."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from games.packs import headers, spreadsheets, worded
from games.packs.headers import HEADERS as HEADERS
from games.packs.headers import PARTS as PARTS
from games.packs.headers import Record, key
from games.packs.worksheets import Rows, Worksheet
from rules.cards import BLANK, Card, Cards, Kind, Pack
from rules.messages import Catalogue, _, joined
from rules.offers import Field
from rules.refusals import IllegalMove
from rules.registry import GAMES

__all__ = ["MOST_CARDS", "MOST_CHARACTERS", "from_rows", "is_sound", "read", "write"]

MOST_CARDS = 1000
MOST_CHARACTERS = 300_000

_SET = Field("set", "Set", "name", required=False)
_NAME = Field("pack", "Pack", "name")
_ABOUT = Field("about", "About", required=False)

_CARDS = {slug: game.cards for slug, game in GAMES.items() if game.cards}
_KINDS = {key(kind.name): (slug, kind) for slug, cards in _CARDS.items() for kind in cards.kinds}
_ROW_KINDS = {*_KINDS, worded.KIND}


def write(pack: Pack) -> bytes:
    return spreadsheets.as_csv(_rows(pack))


def write_workbook(pack: Pack) -> bytes:
    return spreadsheets.as_workbook(_rows(pack), "Cards")


def _rows(pack: Pack) -> list[list[str]]:
    cards = (*pack.cards, *(Card(worded.KIND, pair) for pair in pack.wording))
    width = max(*(len(kind.parts) for kind in _CARDS[pack.game].kinds), 2 if pack.wording else 1)
    rows = [["Kind", "Set", *PARTS[:width], "Pack", "About"]]
    rows += ([c.kind, c.set, *c.parts, *[""] * (width - len(c.parts) + 2)] for c in cards)
    rows[1][-2:] = pack.name, pack.about
    return rows


def read(data: bytes, file_name: str) -> Pack:
    """The file's name stands in for a pack that gives none."""
    return _pack(headers.records(spreadsheets.sheets(data), _ROW_KINDS), file_name)


def from_rows(readings: Iterable[Rows], file_name: str) -> Pack:
    """From the first of these readings of one table that has the headers."""
    return _pack(headers.records([Worksheet("", readings)], _ROW_KINDS), file_name)


def is_sound(pack: Pack) -> bool:
    """For a pack that came in an export: whether a spreadsheet could have given each of its cards."""
    size = sum(len(part) for card in pack.cards for part in card.parts)
    try:
        _must_fit(len(pack.cards) // 2, size // 2)  # leaving room for those that it borrowed
        _NAME.read(pack.name)
        _ABOUT.read(pack.about)
        for card in pack.cards:
            cells = dict(zip(PARTS, card.parts, strict=False)) | {"Set": card.set}
            if _card(cells, _kind(card.kind, pack.game)[1], _CARDS[pack.game]) != card:
                return False
    except IllegalMove:
        return False
    return bool(pack.cards)


def read_card(game: str, kind: Kind, cells: Mapping[str, str], spoken: Catalogue) -> Card:
    """From a form with a field for each header, as if it were a row."""
    filled = {header: headers.composed(text.strip()) for header, text in cells.items() if text}
    for field, header in zip(kind.parts, PARTS, strict=False):
        if not filled.get(header):
            field.read("", spoken)  # which refuses by the form's own label or opening
    return _card(filled, kind, _CARDS[game])


def read_name(name: str, about: str) -> tuple[str, str]:
    """Refusals name the form's boxes, and not a spreadsheet's columns."""
    fields = replace(_NAME, label=_("Name")), replace(_ABOUT, label=_("A line about it"))
    return fields[0].read(headers.composed(name)), fields[1].read(headers.composed(about))


def must_upload(pack: Pack) -> None:
    """For one that came in no file: its download must be within an upload's limits."""
    _must_fit(len(pack.cards), sum(len(part) for card in pack.cards for part in card.parts))
    if len(write(pack)) > spreadsheets.MOST_BYTES:
        raise IllegalMove(spreadsheets.TOO_MANY_BYTES)


def _pack(records: Iterable[Record], file_name: str) -> Pack:
    game = name = about = ""
    cards: dict[Card, None] = {}  # a card that is written twice counts once
    size, phrases = 0, []
    for place, cells in records:
        try:
            name = name or (_NAME.read(cells["Pack"]) if "Pack" in cells else "")
            about = about or _ABOUT.read(cells.get("About", ""))
            if key(cells.get("Kind", "")) == worded.KIND:
                phrases.append((place, cells))  # read once the cards have told the game
            elif cells.keys() - {"Pack", "About"}:
                game, kind = _kind(cells.get("Kind", ""), game)
                cards[card := _card(cells, kind, _CARDS[game])] = None
                size += sum(map(len, card.parts))
                _must_fit(len(cards), size)
        except IllegalMove as error:
            raise place.refusal(error.args[0]) from None
    if not cards:
        raise IllegalMove(_("There are no cards under the headers."))
    stem = "".join(filter(str.isprintable, file_name.rsplit(".", 1)[0])).strip()[: _NAME.limit]
    return Pack(
        game, name or stem or "?", about, tuple(cards), wording=worded.from_records(game, phrases)
    )


def _must_fit(cards: int, characters: int) -> None:
    if cards > MOST_CARDS or characters > MOST_CHARACTERS:
        raise IllegalMove(
            _(
                "A pack holds at most {cards:,} cards and {characters:,} characters.",
                cards=MOST_CARDS,
                characters=MOST_CHARACTERS,
            )
        )


def _kind(typed: str, game: str) -> tuple[str, Kind]:
    found = _KINDS.get(key(typed))
    if found and game in ("", found[0]):
        return found
    if found:
        raise IllegalMove(
            _(
                "“{kind}” is a card for {other}, but the cards above are for {game}.",
                kind=typed,
                other=GAMES[found[0]].title,
                game=GAMES[game].title,
            )
        )
    kinds = joined(kind.name for slug, kind in _KINDS.values() if game in ("", slug))
    if not typed:
        raise IllegalMove(_("“Kind” is empty. Use one of these: {kinds}.", kinds=kinds))
    raise IllegalMove(
        _(
            "“{kind}” is not a kind of card. Use one of these: {kinds}.",
            kind=typed[:40],
            kinds=kinds,
        )
    )


def _card(cells: Mapping[str, str], kind: Kind, cards: Cards[Any]) -> Card:
    if spare := next((header for header in PARTS[len(kind.parts) :] if header in cells), None):
        raise IllegalMove(
            _("A card of the kind “{kind}” has no “{header}”.", kind=kind.name, header=spare)
        )
    parts = []
    for header, field in zip(PARTS, kind.parts, strict=False):
        # Checked as the field's answer, but kept without its opening: that is the table's to say.
        text = cells.get(header, "")
        field.read(text)
        text = Field(field.name, field.label, field.kind, required=False).read(text)
        parts.append(BLANK.sub(lambda blank: _blank(blank[1], cards), text))
    return Card(kind.name, tuple(filter(None, parts)), _SET.read(cells.get("Set", "").casefold()))


def _blank(typed: str, cards: Cards[Any]) -> str:
    blanks = {key(name): f"{{{name}}}" for name in cards.blanks}
    if key(typed) not in blanks:
        raise IllegalMove(
            _(
                "“{blank}” is not a blank. Use one of these: {blanks}.",
                blank=f"{{{typed[:40]}}}",
                blanks=joined(blanks.values()),
            )
        )
    return blanks[key(typed)]
