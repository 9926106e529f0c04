"""The parts of the API's JSON that the engine reads. Other fields are ignored."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct

from harmonies_engine.cards import AnimalId, CardId, HeldCard, SpiritId
from harmonies_engine.scoring import MountainScoring
from harmonies_engine.sides import Cell, SideName
from harmonies_engine.tokens import Color, Stack

_Shape = TypeVar("_Shape")


class _ClientModel(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


Json = Mapping[str, Any] | str | bytes | _ClientModel


class Options(Struct):
    side: SideName
    spirits: bool
    mountain_scoring: MountainScoring


class Turn(Struct):
    number: int
    hand: tuple[Color, ...]
    took_tokens: bool
    took_card: bool


class Seat(Struct):
    board: dict[Cell, Stack]
    cubes: dict[Cell, CardId]
    cards: tuple[HeldCard, ...]
    spirit_offer: tuple[SpiritId, ...] | None = None


class GameView(Struct):
    status: str
    options: Options
    turn: Turn | None
    last_round: bool
    spaces: tuple[tuple[Color, ...], ...]
    row: tuple[AnimalId, ...]
    bag: dict[Color, int]
    deck: int
    seats: list[Seat]


def read(json: Json, shape: type[_Shape], what: str) -> _Shape:
    try:
        if isinstance(json, str | bytes):
            return msgspec.json.decode(json, type=shape)
        return msgspec.convert(json.to_dict() if hasattr(json, "to_dict") else json, shape)
    except msgspec.DecodeError as error:
        raise ValueError(f"This is not {what} as the API gives one: {error}") from None
