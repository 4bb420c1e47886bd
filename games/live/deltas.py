"""Sending what changed in a region, and not the region.

Both ends cut a region's HTML into blocks at each `BLOCK`, and a block into lines at each " <".
They keep the region's blocks, followed by the latest that it has shed, since a card often comes
back. A kept block travels as `=place`. In any other, a run of kept lines travels as `!first,count`,
or `!first` for one line, and runs that follow each other share a line.
static/js/deltas.js undoes it, and must keep exactly the same blocks. This end keeps only hashes.
"""

import struct
from functools import lru_cache

from games.render.fragments import BLOCK

_CUT = " <"
_START = ">"  # before a block's first line, which could be a player's text and so begin with "!"
_VERSIONS = 8  # a region keeps this many times the most blocks that it has had
_HASH = struct.Struct("q")
_SIZE = _HASH.size
_NO_LINE = _HASH.pack(-1)  # which no hash is
_NEAR = 4  # lines
_MOST_SEARCHES = 100  # for one block, since each may read all that is kept


class _Kept:
    __slots__ = ("blocks", "room")

    def __init__(self, blocks: dict[int, bytes], room: int) -> None:
        self.blocks, self.room = blocks, room  # by a block's hash, its lines' hashes


def _run(first: int, end: int) -> str:
    return f"!{first},{end - first}" if end - first > 1 else f"!{first}"


def _references(kept: bytes, lines: list[str], hashes: list[int]) -> str:
    old, out = memoryview(kept + _NO_LINE).cast("q"), []
    first = end = 0  # of the run under way. Near its end is the likeliest start of the next.
    cut, searches = _CUT, 0
    for line, wanted in zip(lines, hashes, strict=True):
        if old[end] == wanted:
            end += 1
            continue
        if end > first:
            out.append(cut + _run(first, end))
            cut = ""
        packed = _HASH.pack(wanted)
        at = kept.find(packed, _SIZE * end, _SIZE * (end + _NEAR))
        if at < 0 and (searches := searches + 1) <= _MOST_SEARCHES:
            at = kept.find(packed)
        if at % _SIZE == 0:
            first = at // _SIZE
            end = first + 1
        else:
            out.append(_CUT + line)
            first, cut = end, _CUT
    if end > first:
        out.append(cut + _run(first, end))
    return "".join(out).removeprefix(_CUT)


# Most regions are the same for several at a table, so their sockets share the work and the memory.
@lru_cache(maxsize=32)
def _step(kept: _Kept, html: str) -> tuple[_Kept, str]:
    old, new, out = kept.blocks, {}, []
    places, old_lines = list(old), b"".join(old.values())
    for block in html.split(BLOCK):
        if (key := hash(block)) in old:
            new[key] = old[key]
            out.append(f"={places.index(key)}")
        else:
            lines = (_START + block).split(_CUT)
            hashes = list(map(hash, lines))
            new[key] = struct.pack(f"{len(hashes)}q", *hashes)
            out.append(_references(old_lines, lines, hashes))
    room = max(kept.room, _VERSIONS * len(new))
    new |= old
    while len(new) > room:
        new.popitem()
    return _Kept(new, room), BLOCK.join(out)


_NOTHING = _Kept({}, 0)


class Deltas:
    """One socket's memory of what it has carried."""

    __slots__ = ("_regions",)

    def __init__(self) -> None:
        self._regions: dict[str, _Kept] = {}

    def encode(self, region: str, html: str) -> str:
        self._regions[region], delta = _step(self._regions.get(region, _NOTHING), html)
        return f"<!{region}>{delta}<!>"
