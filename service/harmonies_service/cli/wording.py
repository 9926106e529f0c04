"""Turns and their reasons, in English."""

from collections import Counter
from collections.abc import Sequence

from harmonies_engine import (
    ChooseSpirit,
    EndTurn,
    Move,
    PlaceCube,
    PlaceToken,
    Position,
    TakeCard,
    TakeTokens,
)
from harmonies_engine.reasons import ReasonCode, TurnReason

_SENTENCES: dict[ReasonCode, str] = {
    "scores": "It is {points} ahead at once{category}.",
    "settles": "It settles the {card} on {cells}, for {points}.",
    "prepares": "It leaves the {card} {site}.",
    "keeps_site": "It leaves the {card} {site}; the played turn leaves it no site at all.",
    "takes_card": "It takes the {card}, which is then {site}.",
    "builds": "After it, {missing} would score {points}{category}.",
    "denies": "It takes the {wanted} that seat {seat} needs for the {card} on {cell}.",
    "keeps_room": "It leaves more cells empty; the played turn fills {cells}.",
    "ends_game": "It fills the board, so that this round is the last.",
    "prolongs": "It lets the game go on; the played turn makes this round the last.",
}
_DENIES_CARD = "It takes the {card}, which seat {seat} could settle on {cell} at once."


def reason_in_words(reason: TurnReason) -> str:
    """A sentence whose "it" is the better turn."""
    cells, tokens = reason.cells or ("",), reason.missing or ()
    missing = _listed([f"{token.color} on {token.cell}" for token in tokens])
    colors = Counter(token.color for token in tokens)
    denies_card = reason.code == "denies" and not tokens
    return (_DENIES_CARD if denies_card else _SENTENCES[reason.code]).format(
        card=(reason.card or "").replace("_", " "),
        cell=cells[0],
        cells=_listed(cells),
        category=f" for {reason.category}" if reason.category else "",
        points=f"{reason.points} point{'s' * (reason.points != 1)}",
        missing=missing,
        site=f"short of {missing}" if tokens else f"ready to settle on {cells[0]}",
        wanted=_listed([color if n == 1 else f"{n} {color}s" for color, n in colors.items()]),
        seat=reason.seat,
    )


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def turn_in_words(position: Position, moves: Sequence[Move]) -> str:
    return "; ".join(filter(None, (_move_in_words(position, move) for move in moves)))


def _move_in_words(position: Position, move: Move) -> str:
    match move:
        case ChooseSpirit(card):
            return f"choose the {card}"
        case TakeTokens(space):
            return f"take {', '.join(position.spaces[space])}"
        case TakeCard(card):
            return f"take the {card}"
        case PlaceToken(color, cell):
            return f"{color} on {cell}"
        case PlaceCube(card, cell):
            return f"{card} cube on {cell}"
        case EndTurn(discard):
            return f"swap out the {discard}" if discard else ""
