"""Moves as a few words, such as `place_token blue c3`, the way that view.txt lists them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import get_args

from ..games import Move
from ..generated.models import CardId, Cell, Color
from ..moves import listed

FORMS = (
    "choose_spirit CARD",
    "take_tokens SPACE",
    "take_card CARD",
    "place_token COLOR CELL",
    "place_cube CARD CELL",
    "end_turn",
    "end_turn DISCARD",
)
_FIELDS = {(kind, len(fields)): fields for kind, *fields in (f.lower().split() for f in FORMS)}
_WORDS: dict[str, Iterable[str]] = {
    "space": list("01234"),
    "color": get_args(Color),
    "cell": get_args(Cell),
    "card": get_args(CardId),
    "discard": get_args(CardId),
}


def read(text: str) -> Move:
    """Raises ValueError with a sentence. Letter case does not matter."""
    spelled = text.lower().replace("grey", "gray").replace("arctic fox", "arctic_fox")
    kind, *words = spelled.split() or [""]
    if (fields := _FIELDS.get((kind, len(words)))) is None:
        raise ValueError(f"Write a move as one of: {', '.join(FORMS)}.")
    move: dict[str, object] = {"type": kind}
    for field, word in zip(fields, words, strict=True):
        if word not in _WORDS[field]:
            raise ValueError(f"There is no {field} {word[:40]!r}.")
        move[field] = int(word) if field == "space" else word
    return listed([move])[0]


def choices(moves: Iterable[Move]) -> str:
    """Such as `take_tokens 0|1|2; take_card bee|ray`."""
    endings = defaultdict(list)
    for move in moves:
        fields = move.to_dict()
        kind = fields.pop("type")
        given = {name: value for name, value in fields.items() if value is not None}
        *start, last = kind, *(str(given[name]) for name in _FIELDS[kind, len(given)])
        endings[tuple(start)].append(last)
    return "; ".join(" ".join([*start, "|".join(last)]) for start, last in endings.items())
