"""Finding words in a name, however it is disguised."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

from harmonies_service.wire.visible_text import CONTROL, is_blank

_SIGNS = str.maketrans("01345789@$l|", "oieastbgasii")
_CYRILLIC_SIGNS = str.maketrans("346", "\u0437\u0447\u0431")
# Small capitals, and letters with a stroke or a hook, have no decomposition.
_LATIN = re.compile(r"LATIN .*(?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?$")


@cache
def load(path: str) -> frozenset[str]:
    """The folded words of a file. Raises OSError or ValueError, which names the cause."""
    words = set[str]()
    for number, line in enumerate(Path(path).read_text("utf-8-sig").splitlines(), 1):
        word = line.strip()
        if found := CONTROL.search(word):
            raise ValueError(f"line {number} has the control character U+{ord(found[0]):04X}")
        if re.search('[,;"]', word):
            raise ValueError(f"line {number} has a comma, a semicolon or a quotation mark")
        words |= _foldings(word, (str.upper, str.lower))
    return frozenset(words - {""})


def holds(name: str, words: frozenset[str]) -> bool:
    readings = {name, name.translate(_CYRILLIC_SIGNS)}
    forms = {form for each in readings for form in _foldings(each, (str.upper, str.lower, str))}
    return any(word in form for form in forms for word in words)


def _foldings(text: str, cases: Iterable[Callable[[str], str]]) -> set[str]:
    """One for each case, as a letter can look like another in each: Greek nu is N, but also v."""
    spaced = CONTROL.sub("", " ".join(unicodedata.normalize("NFKD", text).split()))
    seen = "".join(c for c in spaced if c == " " or not is_blank(c)).strip()
    return {"".join(map(_folded, case(seen))).translate(_SIGNS) for case in cases}


@lru_cache(10_000)
def _folded(character: str) -> str:
    if character.isascii():
        return character.lower()
    from confusable_homoglyphs.confusables import confusables_data  # It is slow to load.

    if plain := _LATIN.search(unicodedata.name(character, "")):
        return plain[1].lower()
    for form in (character, character.lower(), character.upper()):
        for alike in [form, *(each["c"] for each in confusables_data.get(form, ()))]:
            if alike.isascii() and alike.isalpha():
                return "m" if alike == "rn" else alike.lower()
    return character.casefold()
