"""The forms in which a call takes moves."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, get_args

from .games import Move


class EngineMove(Protocol):
    """A move of `harmonies_engine`, which this package does not need."""

    @property
    def __struct_fields__(self) -> tuple[str, ...]: ...


AnyMove = Move | EngineMove | Mapping[str, Any]
_KINDS = {kind.__attrs_attrs__.type_.default: kind for kind in get_args(Move)}


def listed(arguments: Iterable[AnyMove | Iterable[AnyMove]]) -> list[Move]:
    """The moves among a call's arguments, each of which is a move or a list of them."""
    moves: list[Move] = []
    for argument in arguments:
        if isinstance(argument, Iterable) and not isinstance(argument, str | bytes | Mapping):
            moves += map(_move, argument)
        else:
            moves.append(_move(argument))
    return moves


def _move(given: Any) -> Move:
    if isinstance(given, Move):
        return given
    fields = given
    if hasattr(given, "__struct_fields__"):
        fields = {name: getattr(given, name) for name in given.__struct_fields__}
        fields["type"] = given.__struct_config__.tag
    if not isinstance(fields, Mapping) or str(fields.get("type")) not in _KINDS:
        raise TypeError(
            f"Expected a move, such as TakeTokens(space=0), or a list of moves; got {given!r:.80}"
        )
    move: Move = _KINDS[fields["type"]](**{k: v for k, v in fields.items() if k != "type"})
    return move
