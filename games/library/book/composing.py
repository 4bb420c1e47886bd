"""From a log to a book: what is kept, what is only an ornament, and where chapters begin."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count

from django.utils import formats, translation
from msgspec.structs import replace

from games.attachments import shown
from games.library import credits, story
from games.library.book import contents
from games.models import LogEntry, Seat
from games.tables.entries import decode_event
from games.tables.events import TITLED
from games.tables.table import Table
from games.tables.telling import Told, for_public
from games.tables.visibility import Reader
from games.text import direction, language
from rules.book import WORDS, LastSheet, Retold
from rules.core import Portrait
from rules.dice import Pool
from rules.events import ALOUD, Event, Passage
from rules.messages import AND, DOT, joined
from rules.wording import key

HEADINGS = ("chapter", "ending")


@dataclass
class Leaf:
    """An entry in the book. With nothing to show, it is still a place that links can lead to."""

    told: Told
    passage: Passage | None
    workings: tuple[str, ...] = ()
    tokens: tuple[bool, ...] = ()
    pools: tuple[Pool, ...] = ()
    flourish: bool = False  # stands for a run of passages that were told aloud
    opens_epilogue: bool = False
    found: str = ""  # its HTML with a search's words marked, if a search led here
    teller: str = ""  # of a passage that was told aloud, and so has no speaker above it
    found_caption: str = ""  # likewise, if the words are in its picture's description


@dataclass
class Chapter:
    opener: Leaf
    label: str
    heading: str
    title: str = ""  # the players' own
    titled_at: int = 0
    leaves: list[Leaf] = field(default_factory=list)
    found: str = ""  # its name as HTML with a search's words marked, if they are in it

    @property
    def name(self) -> str:
        return self.title or self.heading

    @property
    def kicker(self) -> str:
        return joined((self.label, self.heading), DOT) if self.title else self.label

    @property
    def first_words(self) -> str:
        """For the contents, where a number alone would say nothing."""
        story = (leaf.told for leaf in self.leaves if leaf.passage and leaf.told.stream == "story")
        numbered = not self.kicker and self.opener.told.passage.style == "chapter"
        return contents.first_words(story) if numbered else ""


@dataclass
class Billing:
    role: str
    players: str
    character: Portrait | None
    picture: shown.Attached | None = None

    @property
    def played(self) -> str:
        return WORDS["played"].filled(names=self.players)


@dataclass
class Book:
    table: Table
    ending: str
    events: list[Event]  # the story's, which its cover is drawn from
    authors: list[str]
    cast: list[Billing]
    prologue: list[Leaf]
    chapters: list[Chapter]
    sheets: list[LastSheet]
    aloud: bool
    stand_ins: str = ""  # their one credit

    @property
    def title(self) -> str:
        return self.table.title

    @property
    def cover(self) -> shown.Attached | None:
        """The players' own, which takes the place of the drawn one."""
        return shown.cover(self.table.session)

    @property
    def byline(self) -> str:
        names = _names(self.table, self.authors)
        return WORDS["byline"].filled(names=names) if names else ""

    @property
    def dateline(self) -> str:
        """Its month is in the language of the words around it, or in figures if Django lacks that."""
        session = self.table.session
        reworded = key(WORDS["dateline"]) in session.wording
        code = language.of_the_story().language if reworded else language.current()
        with translation.override(code):
            month = formats.date_format(session.created, "YEAR_MONTH_FORMAT")
        known = code in (language.current(), *direction.NAMES)
        return WORDS["dateline"].filled(month=month if known else f"{session.created:%Y-%m}")

    @property
    def leaves(self) -> Iterator[Leaf]:
        yield from self.prologue
        for chapter in self.chapters:
            yield from (chapter.opener, *chapter.leaves)

    @property
    def has_margin(self) -> bool:
        return any(leaf.passage and leaf.passage.in_margin for leaf in self.leaves)

    @property
    def has_ornaments(self) -> bool:
        return any(leaf.pools or leaf.tokens for leaf in self.leaves)


def _names(table: Table, names: Sequence[str]) -> str:
    """A table with its own byline may be telling in a language whose "and" Wayside lacks."""
    return joined(names, last=None if key(WORDS["byline"]) in table.session.wording else AND)


def _cast(table: Table, players: Sequence[tuple[Seat, str]]) -> list[Billing]:
    """Characters first, each with whoever played them. Then the rest, by role."""
    parts: dict[tuple[str, Portrait | None], list[str]] = {}
    pictures: dict[Portrait | None, shown.Attached | None] = {}
    for seat, name in players:
        if portrait := table.game.portrait(table.state, seat.in_rules):
            pictures[portrait] = shown.portrait(table.session, seat.number)
        parts.setdefault((seat.role, portrait), []).append(name)
    cast = []
    for (role_name, portrait), names in parts.items():
        role = table.roles[role_name]
        label = role.plural if names[1:] and role.plural and not portrait else role.label
        if portrait or any(names):
            cast.append(Billing(label, _names(table, names), portrait, pictures.get(portrait)))
    return sorted(cast, key=lambda billing: billing.character is None)


def _sheets(table: Table) -> Iterator[LastSheet]:
    for sheet in table.game.binding.sheets(table.state) if table.game.binding else ():
        if rubrics := tuple(rubric for rubric in sheet.rubrics if rubric.rows):
            yield replace(sheet, rubrics=rubrics)


def _leaf(told: Told, retold: Retold, ornaments: bool) -> Leaf:
    passage, flourish = None if told.passage.procedural else retold.passage, False
    teller = passage.label if passage and passage.aloud and passage.style not in HEADINGS else ""
    if passage and passage.aloud:
        flourish = not passage.in_margin
        details = tuple(detail for detail in passage.details if detail is not ALOUD)
        passage = replace(passage, details=details) if passage.style in HEADINGS else None
    if ornaments:
        pools = passage.pools if passage else ()
        return Leaf(told, passage, retold.workings, retold.tokens, pools, flourish, teller=teller)
    if passage and passage.style == "roll":
        passage = replace(passage, details=())
    return Leaf(told, passage, flourish=flourish, teller=teller)


def _in_order(told: Iterable[Told], retold: Iterator[Retold], ornaments: bool) -> list[Leaf]:
    """As it was played, but for passages that their game puts at the end of an earlier chapter."""
    current: list[Leaf] = []
    headed: dict[int, list[Leaf]] = {}
    runs, places = [current], count()
    for entry in told:
        if entry.stream != "story":
            current.append(Leaf(entry, entry.passage))
            continue
        place, one = next(places), next(retold)
        if one.passage and one.passage.style in HEADINGS:
            current = headed[place] = []
            runs.append(current)
        run = current if one.under is None else headed.get(one.under, current)
        run.append(_leaf(entry, one, ornaments))
    return list(chain.from_iterable(runs))


def _cut_unanswered(leaves: Sequence[Leaf]) -> None:
    """A stand-in's question that nobody took up was only a prompt."""
    answered = False
    for leaf in reversed(leaves):
        passage = leaf.passage if leaf.told.stream == "story" else None
        if passage and leaf.told.dealt and passage.style == "prose" and not passage.opening:
            if not answered and passage.body and contents.only_asks(passage.body):
                leaf.passage = None
        elif leaf.flourish or (passage and not passage.in_margin):
            answered = not passage or passage.style in ("prose", "epilogue")


def _name_speakers_once(leaves: Sequence[Leaf]) -> None:
    """Whoever goes on speaking is not named again."""
    before: tuple[str, ...] = ()
    for leaf in (leaf for leaf in leaves if leaf.passage or leaf.flourish):
        passage = leaf.passage
        now = (passage.label, passage.tone) if passage and passage.style == "prose" else ()
        if passage and now and now == before:
            leaf.passage = replace(passage, label="")
        before = now


def _in_chapters(leaves: Iterable[Leaf]) -> tuple[list[Leaf], list[Chapter]]:
    prologue: list[Leaf] = []
    chapters: list[Chapter] = []
    current, hushed, closing = prologue, False, False
    for leaf in leaves:
        passage = leaf.passage if leaf.told.stream == "story" else None
        if passage and passage.style in HEADINGS:
            chapters.append(Chapter(leaf, passage.label, passage.line))
            leaf.passage = replace(passage, label="", line="")
            current, hushed, closing = chapters[-1].leaves, leaf.flourish, False
            continue
        if leaf.flourish:
            leaf.flourish, hushed = not hushed, True
        elif passage and not passage.in_margin:
            hushed = False
        if passage and passage.style == "epilogue":
            leaf.opens_epilogue, closing = not closing, True
        current.append(leaf)
    return prologue, chapters


def compose(
    table: Table,
    entries: Sequence[LogEntry],
    players: Sequence[tuple[Seat, str]],
    ending: str,
    *,
    ornaments: bool,
    stand_ins: str = "",
) -> Book:
    game = table.game
    titles = story.titles(game, entries)
    kept = [entry for entry in entries if entry.kind != TITLED]
    events = (decode_event(game, entry.data) for entry in kept)
    logged = list(zip(events, credits.told(table, kept), strict=True))
    telling = [(event, told.passage) for event, told in logged if told.stream == "story"]
    as_told = (Retold(passage) for _event, passage in telling)
    retold = game.binding.retell(table.state, telling) if game.binding else as_told
    leaves = _in_order((told for _event, told in logged), retold, ornaments)
    _cut_unanswered(leaves)
    _name_speakers_once(leaves)
    prologue, chapters = _in_chapters(leaves)
    for chapter in chapters:
        chapter.title, chapter.titled_at = titles.get(chapter.opener.told.sequence, ("", 0))
    return Book(
        table,
        ending,
        [event for event, _passage in telling],
        list(dict.fromkeys(name for _seat, name in players if name)),
        _cast(table, players),
        prologue,
        chapters,
        list(_sheets(table)),
        any(leaf.flourish for leaf in leaves),
        stand_ins,
    )


def of(reader: Reader, *, talk: bool = False, ornaments: bool = True) -> Book:
    everyone = credits.tellers(reader.table)
    book = compose(
        reader.table,
        story.entries(reader, talk=talk),
        credits.people(reader.table, everyone),
        reader.ending_label,
        ornaments=ornaments,
        stand_ins=credits.stand_ins(reader.table, everyone),
    )
    for leaf in () if reader.hears_talk else book.leaves:
        leaf.told = for_public(leaf.told)
    return book
