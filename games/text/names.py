"""Names as people see them: which look alike, and what a file is called."""

import unicodedata
from collections.abc import Iterable
from itertools import chain, count

import regex

_UNSEEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_LONGEST_FILE_NAME = 50  # at four bytes each, within the 255 of every file system


def _prototype(letter: str) -> str:
    """The one letter that stands for all that Unicode says can be mistaken for each other."""
    # Here, because its data takes time and memory that few requests need.
    from confusable_homoglyphs.confusables import confusables_data as confusables

    alike = [found["c"] for found in confusables.get(letter, ())]
    if len(alike) != 1:
        return letter
    return str(max(sorted((letter, alike[0])), key=lambda c: len(confusables.get(c, ()))))


def _looks(name: str) -> set[str]:
    """Two skeletons, since "Ian" is like "lan" as it is written, and like "ian" in any case."""
    seen = " ".join(unicodedata.normalize("NFKD", _UNSEEN.sub("", name)).split())
    return {"".join(map(_prototype, text)).casefold() for text in (seen, seen.casefold())}


def alike(one: str, other: str) -> bool:
    return bool(_looks(one) & _looks(other))


def told_apart(name: str, others: Iterable[str]) -> str:
    taken = {look for other in others for look in _looks(other)}
    numbered = chain([name], (f"{name} {number}" for number in count(2)))
    return next(tried for tried in numbered if not _looks(tried) & taken)


def file_name(title: str, otherwise: str = "wayside") -> str:
    """Django's `slugify` would drop the vowel signs of Indic scripts, which are marks."""
    kept = regex.sub(r"[^\w\s-]", "", unicodedata.normalize("NFKC", title).lower())
    slug = regex.sub(r"[-\s]+", "-", _UNSEEN.sub("", kept)).strip("-_")
    return slug[:_LONGEST_FILE_NAME] or otherwise
