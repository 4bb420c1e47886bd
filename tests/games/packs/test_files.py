import csv
import io
import zipfile

import openpyxl
import pytest

from games.packs import built_in, files, spreadsheets
from rules.cards import Card, Pack, completed
from rules.refusals import IllegalMove
from rules.registry import GAMES

OURS = [pack for game in GAMES.values() for pack in built_in.packs(game, "en").values()]
PACK = built_in.default(GAMES["wanderers"], "en")


def rows_of(pack):
    return list(csv.reader(io.StringIO(files.write(pack).decode("utf-8-sig"), newline="")))


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(*sheets, cells=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for place, value in cells:
        sheet[place] = value
    book.save(file)
    return file.getvalue()


ROWS = rows_of(PACK)


@pytest.mark.parametrize("pack", OURS, ids=lambda pack: pack.name)
def test_each_of_our_packs_is_whole_and_survives_a_download(pack):
    assert len(pack.cards) >= 60
    kinds = GAMES[pack.game].cards.kinds
    assert all(any(map(kind.is_sure, pack.cards)) for kind in kinds)
    assert completed(pack, built_in.default(GAMES[pack.game], "en"), kinds) == pack
    assert files.read(files.write(pack), "x.csv") == pack


@pytest.mark.parametrize("language", ["en", "de", "es", "ja"])
def test_our_cards_ask_where_an_answer_can_follow_and_nowhere_else(language):
    asking = ("opening", "follow-up", "complication", "lore", "clue", "arrival", "darkness")
    packs = (pack for game in GAMES.values() for pack in built_in.packs(game, language).values())
    for card in (card for pack in packs for card in pack.cards):
        asks = any(mark in card.parts[0].split("\n")[-1] for mark in "?？")
        if card.kind in ("twist", "closing", "answer", "relief"):
            assert not asks, card
        elif card.kind in asking or card.kind.endswith("ending"):
            assert asks, card


def test_a_pack_borrows_what_it_has_only_in_sets_and_no_set_without_its_opening():
    game = GAMES["wanderers"]
    own = (Card("crossroad", ("A mill", "Flour", "On"), "bees"), Card("burden", ("Dust",), "bees"))
    deck = completed(Pack(game.slug, "Mine", "", own), PACK, game.cards.kinds)
    borrowed = {(card.kind, card.set) for card in deck.cards[2:]}
    assert {("burden", ""), ("oracle", ""), ("origin", "bell"), ("arrival", "bell")} < borrowed
    assert ("complication", "bees") not in borrowed


AS_SAVED = {
    "semicolons": lambda: saved(ROWS, delimiter=";"),
    "Excel's Unicode text": lambda: saved(ROWS, "utf-16", delimiter="\t"),
    "Windows": lambda: saved(ROWS, "cp1252"),
    "Macintosh": lambda: saved(ROWS, "mac_roman", lineterminator="\r"),
    "shouted headers": lambda: saved([[f" {h.upper()} " for h in ROWS[0]], *ROWS[1:]]),
    "columns reversed": lambda: saved([row[::-1] for row in ROWS]),
    "a title": lambda: saved([["My cards, second draft; final"], [], *ROWS], delimiter=";"),
    "a separator line": lambda: b"sep=;\r\n" + saved(ROWS, delimiter=";"),
    "empty rows": lambda: saved([r for row in ROWS for r in (row, [], [" "] * 12)]),
    "a margin and notes": lambda: saved([["", *row, "Notes"] for row in ROWS]),
    "pasted twice": lambda: saved(ROWS + ROWS),
    "a workbook": lambda: workbook([["Read me"]], [["A title"], [], *ROWS]),
}


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_same_pack(how):
    assert files.read(AS_SAVED[how](), "x") == PACK


def test_a_small_file_takes_its_name_and_spells_blanks_and_kinds_loosely():
    pack = files.read(b"kind,text\nFollow up,Why {Name}?\n", "Mine.csv")
    assert pack == Pack("desert-journey", "Mine", "", (Card("follow-up", ("Why {name}?",)),))


@pytest.mark.parametrize(
    "text", ["=1+1", "+A1", "-2", "@SUM(A1)", "'=1", "''-", "＝1", "’Tis", "'Tis"]
)
def test_no_downloaded_cell_is_a_formula_and_none_is_changed(text):
    pack = Pack("wanderers", text, text, (Card("burden", (text,), text.casefold()),))
    assert not [cell for cell in rows_of(pack)[1] if cell[:1] in tuple("=+-@＝")]
    assert files.read(files.write(pack), "x") == pack


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * (spreadsheets.MOST_UNZIPPED + 1))
    return file.getvalue()


HEAD = b"A title\n\nKind,Text,Detail\nburden,Wet\n"
REFUSED = {
    "Row 5: “burdon” is not a kind of card": lambda: HEAD + b"burdon,Cold",
    "Row 5: “Kind” is empty": lambda: HEAD + b",Cold",
    "Row 5: “Text” needs a few words": lambda: HEAD + b"burden,",
    "Row 5: “Road 1” needs a few words": lambda: HEAD + b"crossroad,A mill,A feud",
    "Row 5: A card of the kind “burden” has no “Detail”": lambda: HEAD + b"burden,Cold, and wet",
    "Row 5: “tired” is in a column with no header": lambda: HEAD + b"lore,Cold,wet,tired",
    "Row 5: “{nmae}” is not a blank": lambda: HEAD + b"burden,{nmae} is cold",
    "Row 5: “twist” is a card for Desert Journey": lambda: HEAD + b"twist,Cold",
    "Row 5: “Text” can hold 300 characters": lambda: HEAD + b"burden," + b"x" * 301,
    "Row 5: a cell’s quotation marks": lambda: HEAD + b'burden,"Cold\nburden,Hot\n',
    "Row 1: Two columns are headed “Text”": lambda: b"kind,text,TEXT\n",
    "Row 1004: A pack holds at most 1,000": lambda: (
        HEAD + saved(["burden", n] for n in range(1000))
    ),
    "no cards under": lambda: b"Kind,Text\n",
    "No row has the headers": lambda: b"",
    "1 MB at most": lambda: b"x" * (2**20 + 1),
    "can’t be read as a spreadsheet": lambda: workbook(ROWS)[:-200],
    "workbook is too large": bomb,
    "must end by row 5,000": lambda: workbook(ROWS[:2], cells=[("A90000", "burden")]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_row_and_the_cause(cause):
    with pytest.raises(IllegalMove) as refusal:
        files.read(REFUSED[cause](), "x")
    assert cause in str(refusal.value)
