"""The JSON export and the game file, as docs/export-format.md describes them."""

import gzip
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from games.attachments import shown
from games.attachments.models import Attachment
from games.library.exports import sagas
from games.pace import DAY, MOST_DAYS
from games.storage import differences, history
from games.storage.encoding import encode
from games.tables import attachments, dealing
from games.tables.entries import decode_event
from games.tables.settings import Settings
from games.tables.visibility import Reader
from rules.cards import Dealt, Pack
from rules.quotes import Quote
from rules.words import LINE

__all__ = [
    "FORMAT", "EntryRecord", "Export", "Language", "Moment", "Name", "Number", "SeatRecord",
    "stream_json", "to_game_file",
]  # fmt: skip

FORMAT = 3
_CHUNK = 2**18

S = TypeVar("S")
E = TypeVar("E")
Number = Annotated[int, Meta(ge=1, le=10**8)]
Moment = Annotated[datetime, Meta(tz=True)]
Name = Annotated[str, Meta(max_length=300)]
Language = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,12}\Z")]
LanguageTag = Annotated[str, Meta(pattern=r"\A([a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?)?\Z")]
TimeLimit = Annotated[int, Meta(ge=0, le=MOST_DAYS * DAY)]


class SeatRecord(Struct):
    number: Number
    role: str
    name: Name
    removed: bool
    stand_in: str = ""


class AttachmentRecord(Struct):
    kind: Literal["recording", "scene", "portrait", "cover"]
    seat: Annotated[int, Meta(ge=0, le=10**8)]
    entry: Number | None
    file: Name  # in a game file. A JSON export lacks it
    description: Annotated[str, Meta(max_length=LINE)] = ""
    milliseconds: int = 0
    width: int = 0
    height: int = 0

    @classmethod
    def of(cls, one: Attachment) -> "AttachmentRecord":
        name = f"{one.kind}-{one.sequence or one.seat}.{shown.EXTENSIONS[one.media_type]}"
        return msgspec.convert(vars(one) | {"entry": one.sequence, "file": name}, cls)


class EntryRecord(Struct, Generic[S, E]):
    sequence: Number
    at: Moment
    seat: Number | None
    author: Name
    audience: str
    edited: bool
    struck: bool
    withdrawn: bool
    event: E
    state: S | None
    stand_in: bool = False
    heard: bool = False  # a machine wrote its words, and their teller has not seen to them


class Export(Struct, Generic[S, E]):
    """The top level of both files. A new key is a field with a default, for files that lack it."""

    format: int
    game: str
    title: Name
    options: dict[str, str]
    created: Moment
    imported: bool
    ending: str | None
    paused: bool
    exported_by: Number
    seats: list[SeatRecord]
    state: S
    entries: int  # sequence numbers have gaps, so this is what shows that none went missing
    log: list[EntryRecord[S, E]]
    language: Language = "en"
    wording: dict[str, str] = {}
    pack: Pack | None = None
    dealt: tuple[tuple[int, str, tuple[str, ...]], ...] = ()
    quotes: dict[str, tuple[Quote, ...]] = {}  # by card
    played_in: LanguageTag = ""
    over_days: bool = False
    time_limit: TimeLimit = 0
    named: bool = False
    recordings: bool = True
    pictures: bool = True
    attachments: list[AttachmentRecord] = []
    saga: sagas.SagaRecord | None = None

    @property
    def settings(self) -> Settings:
        return Settings(**{name: getattr(self, name) for name in Settings.__struct_fields__})

    @property
    def dealt_cards(self) -> tuple[Dealt, ...]:
        return tuple(Dealt(*one, self.quotes.get(str(one[0]), ())) for one in self.dealt)


def _export(
    reader: Reader, attached: Iterable[Attachment]
) -> tuple[dict[str, Any], Iterator[dict[str, Any]]]:
    """What this seat may see, and never an invite or a key: the top level, and the entries.

    Every query is made here and now. Only the states, which are the bulk, wait to be asked for.
    """
    table, session, game = reader.table, reader.session, reader.table.game
    assert reader.seat is not None
    log: list[EntryRecord[Any, Any]] = [
        EntryRecord(
            e.sequence,
            e.at,
            e.seat,
            e.author,
            e.audience,
            e.edited,
            e.struck,
            e.withdrawn,
            decode_event(game, e.data),
            None,
            e.stand_in,
            e.heard == shown.BY_MACHINE,
        )
        for e in reader.entries().order_by("sequence")
    ]
    # Which card a GM has drafted is as secret as the draft.
    dealt = dealing.as_seen(session, {"", *(str(entry.sequence) for entry in log)})
    export = Export(
        format=FORMAT,
        game=game.slug,
        title=session.title,
        named=session.named,
        saga=sagas.record(table),
        **msgspec.structs.asdict(Settings.of(session)),
        created=session.created,
        imported=session.imported,
        ending=session.ending or None,
        paused=session.paused,
        exported_by=reader.seat.number,
        seats=[
            SeatRecord(s.number, s.role, s.name, s.removed, s.stand_in) for s in table.all_seats
        ],
        state=reader.view(table.state, session.sequence),
        entries=len(log),
        log=log,
        attachments=[AttachmentRecord.of(one) for one in attached],
        dealt=tuple((one.card, one.move, one.fields) for one in dealt),
        quotes={str(one.card): one.quotes for one in dealt if one.quotes},
    )
    summary = game.summary(table.state, [entry.event for entry in log if not entry.withdrawn])
    top = msgspec.structs.asdict(export) | summary
    states = history.states(game, session.id, session.sequence)

    def with_states(log: Iterable[EntryRecord[Any, Any]]) -> Iterator[dict[str, Any]]:
        moment = next(states, None)
        for entry in log:
            while moment and moment[0] < entry.sequence:
                moment = next(states, None)
            record = msgspec.structs.asdict(entry)
            if moment and moment[0] == entry.sequence:
                record["state"] = reader.view(moment[2], entry.sequence)
            yield record

    return top, with_states(top.pop("log"))


def _chunks(top: dict[str, Any], log: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    chunk = bytearray(f'{encode(top)[:-1]},"log":['.encode())
    for index, entry in enumerate(log):
        chunk += f"{',' * bool(index)}{encode(entry)}".encode()
        if len(chunk) > _CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk + b"]}")


def _with_changes(log: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    last = None
    for entry in log:
        state, entry["change"] = entry.pop("state"), None
        if state is not None:
            entry["change"], last = differences.between(last, state), state
        yield entry


def stream_json(reader: Reader) -> Iterator[bytes]:
    return _chunks(*_export(reader, attachments.visible(reader).order_by("pk")))


def game_json(reader: Reader, attached: Iterable[Attachment] = ()) -> bytes:
    top, log = _export(reader, attached)
    return b"".join(_chunks(top, _with_changes(log)))


def to_game_file(reader: Reader) -> bytes:
    """Without recordings or pictures: see archive.py."""
    return gzip.compress(game_json(reader), 6, mtime=0)
