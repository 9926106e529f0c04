"""Chances to win between unequal seats. Playouts assume that all play as well as the bot."""

from collections.abc import Sequence
from math import ceil, log

import numpy as np
from msgspec.structs import replace

from harmonies_bot.analysis import Candidate, after
from harmonies_bot.kernels.records import Array
from harmonies_engine import Position
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS
from harmonies_engine.levels import MOST_BOT_RATING

_CELLS_A_TURN, _TURNS_A_GAME = 2.2, 10
# Fitted to 800 games at mixed tables, by likelihood.
_HANDICAP = 1.05  # before the first turn, Elo's formula says 1
_LATE_ERRORS = 0.65  # a power below 1, since a point lost late leaves less time to win it back
_DISORDER = 0.11  # the more that all have yet to give away, the less a lead says


def with_ratings(position: Position, candidate: Candidate, ratings: Sequence[float]) -> Candidate:
    """The candidate, with the chances that seats of these ratings have after it."""
    if not candidate.win_probabilities:
        return candidate
    left = _turns_left(after(position, candidate.moves)) / _TURNS_A_GAME
    # What each seat has yet to give away, in the log of its odds.
    errors = left**_LATE_ERRORS * (MOST_BOT_RATING - np.array(ratings)) * log(10) / 400
    trust = 1 / (1 + _DISORDER * max(errors.mean(), 0))
    odds = np.array(candidate.win_probabilities) ** trust * np.exp(-_HANDICAP * errors)
    chances = tuple((odds / odds.sum()).tolist())
    return replace(candidate, win_probability=chances[position.seat], win_probabilities=chances)


def _turns_left(position: Position) -> Array:
    """About how many turns each seat has to come, between two turns."""
    seats = len(position.players)
    this_round = (np.arange(seats) >= position.seat) * (not position.over)
    if position.trigger:
        return this_round.astype(float)
    empties = np.array([player.board.empty_cells for player in position.players])
    by_board = ((empties - FULL_BOARD_EMPTY_CELLS) / _CELLS_A_TURN - this_round).min()
    by_bag = ceil(sum(position.bag) / 3 / seats)
    turns: Array = this_round + max(min(by_board + 0.5, by_bag), 0)
    return turns
