"""The word that someone most likely meant."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

_SPELLINGS = {"grey": "gray", "colour": "color", "ladybird": "ladybug", "racoon": "raccoon"}
_LONGEST_WORD = 40


def same_word(word: str, choices: Iterable[str]) -> str | None:
    """The choice that differs only in letter case, separators or an accepted spelling."""
    bare = _bare(word)
    return next((choice for choice in choices if _bare(choice) == bare), None)


def closest_word(word: str, choices: Iterable[str], likeness: float = 0.7) -> str | None:
    if len(word) > _LONGEST_WORD:
        return None
    choices = list(choices)
    close = get_close_matches(word.lower(), choices, n=1, cutoff=likeness)
    return same_word(word, choices) or next(iter(close), None)


def _bare(word: str) -> str:
    bare = re.sub(r"[\s_-]", "", word).lower()
    return _SPELLINGS.get(bare, bare)
