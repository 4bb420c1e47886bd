"""The story as Markdown. Players' emphasis is kept; nothing else they typed becomes markup."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

from games.library import story
from games.render.sentences import to_plain
from games.tables.telling import Told
from games.tables.visibility import Reader
from games.text.prose import paragraphs
from rules.dice import Handful, Pool
from rules.messages import DOT, _, joined

_SPECIAL = re.compile(r"[\\`*_\[\]#|~$]|^[-+=]|:(?=//)|(?<=www)\.|@")


def plain(text: str) -> str:
    escaped = _SPECIAL.sub(r"\\\g<0>", escape(" ".join(to_plain(text).split()), quote=False))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)


def _spaced(text: str) -> str:
    core = plain(text)
    return " " * text[:1].isspace() + core + " " * (bool(core) and text[-1].isspace())


def _paragraphs(body: str) -> Iterator[str]:
    for paragraph in paragraphs(body):
        yield "".join(
            "".join(typed for _kind, typed in run)
            if marks
            else "  \n".join(map(_spaced, "".join(typed for _kind, typed in run).split("\n")))
            for marks, run in groupby(paragraph, lambda span: span[0] in ("open", "close"))
        )


def _rolled(pool: Pool, handful: Handful) -> str:
    faces = joined(handful.faces) or _("no dice")
    return _("{side}, from {source}: {faces}", side=pool.label, source=handful.source, faces=faces)


def _blocks(entry: Told) -> Iterator[str]:
    passage = entry.passage
    marks = "".join(f" ({plain(mark)})" for mark in (_("private"),) * entry.private + entry.marks)
    line = plain(passage.line)
    if passage.style == "chapter":
        yield f"## {line}{marks}"
    elif passage.style in ("rite", "ending"):
        yield f"*{line}*{marks}" if passage.style == "rite" else f"## {line}{marks}"
    elif passage.label or line or marks:
        label = f"**{plain(passage.label)}**" if passage.label else ""
        yield (": ".join(filter(None, (label, line))) + marks).strip()
    yield from _paragraphs(passage.body)
    points = [_rolled(pool, handful) for pool in passage.pools for handful in pool.handfuls]
    if points := [f"- {plain(point)}" for point in (*points, *passage.details)]:
        yield "\n".join(points)
    for kept in passage.keepsakes:
        yield f"**{plain(kept.title)}**"
        yield "\n".join(f"- {plain(words.shown)}" for words in kept.items)
    if entry.picture and entry.picture.description:
        yield f"*{plain(_('Picture: {description}', description=entry.picture.description))}*"


def to_markdown(reader: Reader, *, talk: bool) -> str:
    table, session = reader.table, reader.session
    about = [
        table.game.title,
        f"{session.created:%Y-%m-%d}",
        reader.ending_label or _("Unfinished"),
    ]
    about += [_("Imported: any dice were rolled elsewhere")] * session.imported
    blocks = [f"# {plain(table.title)}", plain(joined(about, DOT))]
    blocks.append("\n".join(f"- {plain(person)}" for person in story.whole_cast(table)))
    for entry in story.told(reader, talk=talk):
        quoted = entry.stream != "story"
        text = "\n\n".join(_blocks(entry))
        blocks.append(re.sub("(?m)^", "> ", text) if quoted else text)
    return "\n\n".join(blocks) + "\n"
