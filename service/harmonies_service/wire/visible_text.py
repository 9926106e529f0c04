"""Which characters of a name can be shown.

`str.isprintable` will not do: it refuses the joiners that emoji and Persian need, and every
character that is newer than Python.
"""

import re
from unicodedata import category

# Controls, marks that reorder the text after them, and what XML cannot hold.
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Letters and symbols by their category, which draw nothing.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"


def is_blank(text: str) -> bool:
    return all(c in _FILLERS or category(c) in ("Zs", "Zl", "Zp", "Cf", "Mn", "Me") for c in text)


def printable(text: str) -> str:
    """Keeps text from steering a terminal or breaking XML."""
    return " ".join(CONTROL.sub(" ", text).splitlines())


def cleaned(name: str | None) -> str | None:
    """A name without what `check_name` refuses, or none if nothing is left of it."""
    if name is None or not (CONTROL.search(name) or is_blank(name)):
        return name
    return None if is_blank(shown := " ".join(printable(name).split())) else shown
