"""The six kinds of move. Their JSON form is the API's."""

from typing import Annotated

from msgspec import Meta, Struct

from harmonies_engine.cards import AnimalId, CardId, SpiritId
from harmonies_engine.sides import Cell
from harmonies_engine.tokens import Color


class _Move(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="type"):
    pass


class ChooseSpirit(_Move, frozen=True, tag="choose_spirit"):
    """Keep one of the two offered spirits. With spirits, this is a seat's very first move."""

    card: SpiritId


class TakeTokens(_Move, frozen=True, tag="take_tokens"):
    """Take the three tokens of a central space into the hand. Exactly once a turn."""

    space: Annotated[int, Meta(ge=0, le=4)]


class TakeCard(_Move, frozen=True, tag="take_card"):
    """Take a card from the row. At most once a turn, with fewer than four unfinished cards."""

    card: AnimalId


class PlaceToken(_Move, frozen=True, tag="place_token"):
    """Put a token from the hand on a cell that has no cube."""

    color: Color
    cell: Cell


class PlaceCube(_Move, frozen=True, tag="place_cube"):
    """Settle a card's next cube on a cell where its habitat is complete."""

    card: CardId
    cell: Cell


class EndTurn(_Move, frozen=True, tag="end_turn"):
    """End the turn. A solo player who took no card may `discard` one from the row."""

    discard: AnimalId | None = None


Move = ChooseSpirit | TakeTokens | TakeCard | PlaceToken | PlaceCube | EndTurn
