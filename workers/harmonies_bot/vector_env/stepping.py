"""The kernels that the environment calls, each for many games."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np

from harmonies_bot.kernels import jit, moves
from harmonies_bot.kernels.chance import below, scramble
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.playout import find_turns
from harmonies_bot.kernels.records import CACHE_LINE, Array
from harmonies_bot.kernels.search import Search
from harmonies_bot.kernels.simd import prefetch
from harmonies_bot.vector_env import numbering, playing
from harmonies_bot.vector_env.observing import final_reward, write_observation
from harmonies_bot.vector_env.table import EVERY_SEAT, Table

_Function = TypeVar("_Function", bound=Callable[..., Any])

# In place of an action: leave the game and its rows alone; only fill in its rows; begin the deal
# that it holds; begin a new one.
SKIP, SHOW, START, SHUFFLE = range(-4, 0)

_SOURCES = b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py"))))


class Rows(NamedTuple):
    """What a step gives, with a row for each game."""

    observations: Array
    masks: Array
    seats: Array
    scores: Array
    rewards: Array  # each seat's
    reward: Array  # that of the seat in `seats`
    over: Array


def _entry_point(function: _Function) -> _Function:
    """Its cache also ends with a change to this folder, which the bot's own cache outlasts."""
    function.__qualname__ += f"_{sha256(_SOURCES).hexdigest()[:12]}"
    return jit.entry_point(function)


@kernel
def _reply(table: Table, network: Network, search: Search) -> None:
    """Play the other seats until the caller is to move."""
    game = table.visible.game
    while not game.over and playing.mover(game) != table.caller:
        # The salt of `choose_turn`. Here it can come twice, so `seen` has to be cleared.
        search.salt = table.seed * 64 + game.turn + 1 & (1 << 63) - 1
        _clear(search.seen)
        turn = search.beams[find_turns(network, search, game)]
        for index in range(turn.move_count):
            kind, details = divmod(turn.moves[index], 1 << moves.KIND_SHIFT)
            what, cell = divmod(details, 1 << moves.WHAT_SHIFT)
            playing.play(table, numbering.ACTION[turn.side, kind, what, cell])
        playing.play(table, numbering.END_TURN)


@kernel
def _clear(row: Array) -> None:
    for index in range(len(row)):
        row[index] = 0


@kernel
def _write_mask(mask: Array, table: Table) -> None:
    _clear(mask)
    playing.list_legal(table)
    for place in range(table.legal_count):
        mask[np.uint16(table.legal[place])] = 1


@_entry_point
def step_games(
    tables: Array,
    first: int,
    stop: int,
    actions: Array,
    undealt: Array,
    opponent: tuple[Network, Search] | None,
    arrays: tuple[Array, ...],
) -> None:
    """Make each game's legal action, and fill in its Rows. Numba is slow to take a NamedTuple."""
    rows = Rows(*arrays)
    for index in range(first, stop):
        table, action = tables[index], actions[index]
        if action == SKIP:
            continue
        # The observations outgrow the cache, so this game's row is fetched while its move is made.
        for place in range(0, rows.observations.shape[1], CACHE_LINE):
            prefetch(rows.observations[index], place)
        if action == SHUFFLE:
            playing.shuffle(table)
        if action >= 0:
            playing.play(table, action)
        elif action >= START:
            playing.start(table, undealt[0])
        if opponent is not None:
            _reply(table, opponent[0], opponent[1])

        visible, game = table.visible, table.visible.game
        viewer = playing.mover(game) if table.caller == EVERY_SEAT else table.caller
        write_observation(rows.observations[index], visible, viewer)
        _write_mask(rows.masks[index], table)
        for seat in range(game.players):
            rows.scores[index, seat] = visible.scores[seat]
            rows.rewards[index, seat] = final_reward(visible, seat) if game.over else 0
        rows.seats[index], rows.over[index] = viewer, game.over
        rows.reward[index] = rows.rewards[index, viewer]


@_entry_point
def first_illegal(tables: Array, actions: Array, restart: bool) -> int:
    """The first game whose action is illegal, or -1. With `restart`, ended games get SHUFFLE."""
    for index in range(len(tables)):
        table, action, found = tables[index], actions[index], False
        if restart and not table.legal_count:
            actions[index] = SHUFFLE
            continue
        for place in range(table.legal_count):
            found |= table.legal[place] == action
        if not found:
            return index
    return -1


@_entry_point
def draw_actions(tables: Array, luck: int, actions: Array) -> None:
    for index in range(len(tables)):
        table = tables[index]
        pick = below(scramble(luck + index), table.legal_count)
        actions[index] = table.legal[pick] if table.legal_count else 0
