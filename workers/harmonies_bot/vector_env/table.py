"""One game of the environment as a record, and its way from the engine and back."""

from typing import Annotated, Any

import numpy as np
from msgspec.structs import replace

from harmonies_bot.encoding import encode
from harmonies_bot.kernels.records import Array, Int16, Int64, aligned_zeros, layout
from harmonies_bot.kernels.simulation import Simulation
from harmonies_bot.kernels.tables import CARD_IDS, LANES
from harmonies_bot.vector_env.numbering import SEAT_SIZE
from harmonies_engine import (
    ACTIONS,
    ANIMALS,
    CARD_LIMIT,
    COLORS,
    MAX_PLAYERS,
    SPIRITS,
    SUPPLY,
    Deal,
    Game,
    Position,
)
from harmonies_engine.observations import observe

TOKEN_COUNT = sum(SUPPLY.values())
EVERY_SEAT = -1
_MOST_LEGAL = 16 + (3 + CARD_LIMIT) * LANES  # each token and each card has at most every cell
_MOST_PLAYED = 36 * 6 + MAX_PLAYERS * LANES  # six moves a turn, and each seat's spirit and cubes


class Visible:
    """All that lies open. Observations and opponents are given nothing else."""

    game: Annotated[Simulation, layout(Simulation)]
    # Each seat's part of an observation, kept up to date, as a move changes little of it.
    parts: Annotated[Array, np.int8, MAX_PLAYERS * SEAT_SIZE]
    # A node does not know what a building stands on.
    stacks: Annotated[Array, np.int8, (MAX_PLAYERS, LANES)]  # places in STACKS
    discarded: Int64
    scores: Annotated[Array, np.int16, MAX_PLAYERS]


class Table:
    """A game with its deal, and the actions that led to it."""

    visible: Annotated[Visible, layout(Visible)]
    caller: Int64  # the seat that `step` plays, or EVERY_SEAT
    luck: Int64  # shuffles the next deal
    seed: Int64  # the opponent's
    legal_count: Int16
    played_count: Int16
    legal: Annotated[Array, np.int16, _MOST_LEGAL]
    bag: Annotated[Array, np.int8, TOKEN_COUNT]
    animals: Annotated[Array, np.int8, len(ANIMALS)]
    spirits: Annotated[Array, np.int8, len(SPIRITS)]
    played: Annotated[Array, np.int16, _MOST_PLAYED]


def undealt(first: Position) -> Array:
    """An array of one Visible: this first position before anything was dealt."""
    spaces, bag = ((),) * len(first.spaces), tuple(SUPPLY.values())
    bare = replace(first, spaces=spaces, row=(), bag=bag, deck=len(ANIMALS), offer=())
    blank = aligned_zeros(1, layout(Visible))
    blank["game"], blank["scores"] = encode(bare), first.score(0).total
    seats = len(first.players) * SEAT_SIZE
    blank["parts"][0, :seats] = observe(bare)[:seats]
    return blank


def set_deal(table: Table, deal: Deal) -> None:
    table.bag[:] = list(map(COLORS.index, deal.bag))
    table.animals[:] = list(map(CARD_IDS.index, deal.animals))
    table.spirits[:] = list(map(CARD_IDS.index, deal.spirits))


def replayed(table: Table, first: Position) -> Game:
    """The table's game in the engine, by the rules of `first`."""

    def named(numbers: Array, names: tuple[str, ...]) -> tuple[Any, ...]:
        return tuple(names[number] for number in numbers.tolist())

    game = Game.new(
        Deal(
            named(table.bag, COLORS), named(table.animals, CARD_IDS), named(table.spirits, CARD_IDS)
        ),
        len(first.players),
        side=first.side,
        spirits=first.spirits,
        mountain_scoring=first.mountain_scoring,
    )
    return game.play(ACTIONS[action] for action in table.played[: table.played_count].tolist())
