"""The parts of the API's JSON that the engine reads. Other fields are ignored."""

import json
from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

import msgspec
from msgspec import Struct

from harmonies_engine.cards import AnimalId, CardId, HeldCard, SpiritId
from harmonies_engine.deal import Deal
from harmonies_engine.moves import Move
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
    discarded: tuple[AnimalId, ...] = ()


class Record(Struct):
    seats: list[Any]
    moves: tuple[Move, ...] = ()
    deal: Deal | None = None
    seed: int | None = None
    side: SideName = "A"
    spirits: bool = False
    mountain_scoring: MountainScoring = "standard"


def read(value: Json, shape: type[_Shape], what: str) -> _Shape:
    try:
        if isinstance(value, str | bytes):
            return msgspec.convert(json.loads(value), shape)
        return msgspec.convert(value.to_dict() if hasattr(value, "to_dict") else value, shape)
    except ValueError as error:
        raise ValueError(f"This is not {what} as the API gives one: {error}") from None
