"""Searching the log, in the database, as far as each seat may see."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode

from django.db.models import Exists, OuterRef, Q
from msgspec.structs import replace

from games.library import marking, story, titles
from games.models import NO_SEAT, GameSession, LogEntry, Seat, Sheet
from games.tables import unasked
from games.tables.entries import decode_event, sought
from games.tables.events import CHAPTER_TITLE, TITLED
from games.tables.telling import tell
from games.tables.visibility import audiences, sees, whispers
from games.text import language
from games.text.folding import fold, normal, searchable
from rules.book import WORDS
from rules.messages import DOT, _, joined
from rules.registry import GAMES

PAGE = 30
LONGEST_QUERY = 200
_CONTEXT = 90

Place = tuple[GameSession, Seat | None, str]  # a session, the seat that reads it, and its address
_Characters = dict[tuple[str, int | None], str]  # names, by session and seat
_TitleOf = Callable[[GameSession], str]


@dataclass
class Match:
    title: str
    url: str
    label: str
    before: str
    found: str
    after: str
    further: Sequence[tuple[bool, str]] = ()  # `after`, with the other words that were found in it


def _in_context(text: str, query: str) -> tuple[str, str, str, list[tuple[bool, str]]]:
    lit = marking.lit(text, query)
    start = lit.index(True) if any(lit) else 0
    end = [*lit, False].index(False, start)
    before = "…" * (start > _CONTEXT) + text[max(start - _CONTEXT, 0) : start]
    near = slice(end, end + _CONTEXT)
    further = [*marking.runs(text[near], lit[near]), (False, "…" * (len(text) > near.stop))]
    return before, text[start:end], "".join(run for _on, run in further), further


def _visible(places: Sequence[Place]) -> Q:
    """One condition for all the seats that hear alike, however many sessions they are in."""
    alike: dict[tuple[frozenset[str], frozenset[str]], list[Place]] = defaultdict(list)
    for place in places:
        heard = audiences(place[0], place[1])
        alike[heard, whispers(place[0], heard)].append(place)
    visible = Q()
    for (heard, whispered), same in alike.items():
        theirs = Q(session_id__in=[session.id for session, _seat, _url in same])
        visible |= theirs & Q(audience__in=heard - whispered)
        if whispered:
            seated = Seat.objects.filter(
                pk__in=[seat.pk for _session, seat, _url in same if seat],
                session_id=OuterRef("session_id"),
                since__lt=OuterRef("sequence"),
            )
            visible |= theirs & Q(Exists(seated), audience__in=whispered)
    return visible


def _characters(places: Sequence[Place]) -> _Characters:
    sheets = Sheet.objects.filter(source__in={place[0].id for place in places}).exclude(seat=None)
    rows = sheets.order_by("sequence").values_list("source", "seat", "name")
    return {(session, seat): name for session, seat, name in rows}


def _holding(term: str, characters: _Characters) -> Q:
    """An entry doesn't store its character's name, which can be corrected or struck."""
    sessions = defaultdict(list)
    for (session, seat), name in characters.items():
        if term in fold(name):
            sessions[seat].append(session)
    holding = Q(folded__contains=term)
    for seat, named in sessions.items():
        holding |= Q(stream="story", seat=seat, session_id__in=named)
    return holding


def _in_front(places: Sequence[Place], query: str, title_of: _TitleOf) -> Iterator[Match]:
    """In a book's title or its cast, which are no entries.

    A title that the story suggests is found in the story, so no table is loaded to look for it.
    """
    books = {session.id: (session, url) for session, _seat, url in places}
    players: dict[str, dict[str, Seat]] = defaultdict(dict)
    seats = Seat.objects.filter(session_id__in=books, removed=False).exclude(number=NO_SEAT)
    for seat in seats.order_by("number"):
        players[seat.session_id].setdefault(seat.name, seat)
    terms = marking.terms(query)

    def holds(text: str) -> bool:
        return all(term in fold(text) for term in terms)

    for session, url in books.values():
        given = holds(session.title) and title_of(session) == session.title
        found = [(_("Title"), session.title)] * given + [
            (WORDS["cast"], name)
            for name, seat in players[session.id].items()
            if holds(name) and not unasked.is_name(session, GAMES[session.game], seat, name)
        ]
        for label, text in found:
            yield Match(title_of(session), f"{url}story/", label, *_in_context(normal(text), query))


def search(places: Sequence[Place], query: str, page: int) -> tuple[list[Match], bool]:
    """A page of matches, the newest first, and whether there are more."""
    terms = marking.terms(query)
    if not terms or not places:
        return [], False
    # Every reader's book has the chapters' titles.
    visible = _visible(places) | Q(session_id__in={place[0].id for place in places}, kind=TITLED)
    characters = _characters(places)
    holding = (_holding(term, characters) for term in terms)
    entries = LogEntry.objects.filter(visible, *holding, withdrawn=False).defer("state")
    found = list(entries.order_by("-pk")[(page - 1) * PAGE : page * PAGE + 1])
    title_of = cache(titles.of)
    matches = list(_in_front(places, query, title_of)) if page == 1 else []
    for entry in _standing(places, found[:PAGE]):
        character = characters.get((entry.session_id, entry.seat), "")
        if match := _match(places, entry, character, query, title_of):
            matches.append(match)
    return matches, len(found) > PAGE


def _standing(places: Sequence[Place], found: Sequence[LogEntry]) -> list[LogEntry]:
    """Without the titles that the book no longer has."""
    games = {session.id: GAMES[session.game] for session, _seat, _url in places}
    standing = set()
    for session in {entry.session_id for entry in found if entry.kind == TITLED}:
        log = LogEntry.objects.filter(session_id=session).defer("state", "folded")
        given = story.titles(games[session], list(log.filter(kind=TITLED).order_by("sequence")))
        chapters = log.filter(sequence__in=given, withdrawn=False).values_list(
            "sequence", flat=True
        )
        standing |= {(session, given[chapter][1]) for chapter in chapters}
    return [e for e in found if e.kind != TITLED or (e.session_id, e.sequence) in standing]


def _match(
    places: Sequence[Place], entry: LogEntry, character: str, query: str, title_of: _TitleOf
) -> Match | None:
    """None if it was found by the name of a character who doesn't speak in it."""
    titled = entry.kind == TITLED
    session, url = next(
        (s, url)
        for s, seat, url in places
        if s.id == entry.session_id and (titled or sees(s, seat, audiences(s, seat), entry))
    )
    game = GAMES[session.game]
    talk = {} if entry.stream == "story" or titled else {"talk": "on"}
    link = f"{url}story/?{urlencode({**talk, 'q': query, 'at': entry.sequence})}#found"
    told = tell(game, entry)
    passage = sought(decode_event(game, entry.data), entry.author, game, told.picture)
    by = CHAPTER_TITLE.label if titled else passage.label or entry.author
    terms, speaker = marking.terms(query), character * passage.in_character
    unstored = [term for term in terms if term not in entry.folded]
    if not all(term in fold(speaker) for term in unstored):
        return None
    with language.speaking(session.locale):  # as it was stored for search
        text = searchable(replace(passage, label=""))
        if not all(term in fold(text) for term in terms):
            named = joined((speaker, passage.label), DOT) if unstored else passage.label
            text, by = searchable(replace(passage, label=named)), ""
    label = joined((by, *told.marks), DOT)
    return Match(title_of(session), link, label, *_in_context(text, query))
