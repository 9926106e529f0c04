"""Comparing turns by playing each of them on, over sampled refills."""

from math import ceil, log, log2
from time import monotonic

import numpy as np

from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import NODE, Node
from harmonies_bot.kernels.playout import CHANCES, LEAD, OUTCOME_SIZE, Playout, play_out
from harmonies_bot.kernels.records import Array, new
from harmonies_bot.kernels.search import Search
from harmonies_bot.kernels.simulation import Simulation
from harmonies_bot.kernels.tables import EMPTY
from harmonies_bot.levels import Lookahead
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS

_MOST_SAMPLES = 64  # in one heat; near the end of a game, playouts cost next to nothing
_PRIOR_ROUNDS = 2  # the search's own value of a turn counts as this many rounds of playouts
_LEAD_SHARE, _ODDS_POINTS = 0.4, 4.0  # together, about a point of merit for a point of lead
_LEAST_CHANCE = 0.005  # nearer than this to a sure win or loss, only the lead tells turns apart


class Trial:
    """A turn, and the outcomes of its playouts: one for each of the first samples."""

    def __init__(self, turn: Node) -> None:
        self.turn = turn
        self.raw = np.asarray(turn).tobytes()  # NumPy copies bytes far faster than fields
        self.outcomes: list[Array] = []


class Playouts:
    """Plays turns on. All meet the same samples in the same order, so luck mostly cancels."""

    def __init__(
        self, network: Network, search: Search, game: Simulation, lookahead: Lookahead
    ) -> None:
        self._network, self._search, self._game, self._lookahead = network, search, game, lookahead
        self._first_luck = int(search.salt) >> 1
        self._rounds: list[int] = []  # how long each sample's playouts last
        self._playout = new(Playout)
        search.foresight, search.noise = 1.0, 0.0

    def rank(self, turns: list[Node], deadline: float) -> list[Trial]:
        """The turns, best first, by successive halving: each heat gets a share of the budget."""
        heats = self._lookahead.heats[-max(ceil(log2(len(turns))), 1) :]
        running, dropped = [Trial(turn) for turn in turns], list[Trial]()
        for done, length in enumerate(heats):
            rounds = ceil(length / self._game.players)
            spent = self._search.positions
            limit = spent + (self._lookahead.budget - spent) // (len(heats) - done)
            for _ in range(_MOST_SAMPLES):
                if self._rounds and monotonic() > deadline:
                    break
                self.sample(running, rounds)
                if self._search.positions >= limit:
                    break
            running.sort(key=self._merit, reverse=True)
            half = ceil(len(running) / 2)
            running, dropped = running[:half], running[half:] + dropped
        # However hopeless the playouts look, a real rival can still err.
        ranked = sorted(running + dropped, key=self._gives_up)
        self.catch_up(ranked[0])
        return ranked

    def sample(self, trials: list[Trial], rounds: int) -> None:
        """Draw one more sample, and play on it these trials, which have met all earlier ones."""
        self._rounds.append(rounds)
        self._play(trials, len(self._rounds) - 1)

    def catch_up(self, trial: Trial) -> None:
        """Play a trial on the samples that it has not met."""
        for sample in range(len(trial.outcomes), len(self._rounds)):
            self._play([trial], sample)

    def mean_outcome(self, trial: Trial, best: Trial) -> Array:
        """The best trial's mean, moved by how the two differ on the samples that both met."""
        shared = len(trial.outcomes)
        difference = self._mean(trial.outcomes) - self._mean(best.outcomes[:shared])
        mean: Array = self._mean(best.outcomes) + difference
        return mean

    def _play(self, trials: list[Trial], sample: int) -> None:
        turns = np.frombuffer(bytearray().join(trial.raw for trial in trials), NODE)
        outcomes, luck = np.zeros((len(trials), OUTCOME_SIZE)), self._first_luck + sample
        self._playout.rounds = self._rounds[sample]
        play_out(self._network, self._search, self._playout, self._game, turns, luck, outcomes)
        for trial, outcome in zip(trials, outcomes, strict=True):
            trial.outcomes.append(outcome)

    def _mean(self, outcomes: list[Array]) -> Array:
        """Longer playouts see more, and count for more."""
        mean: Array = np.average(outcomes, axis=0, weights=self._rounds[: len(outcomes)])
        return mean

    def _gives_up(self, trial: Trial) -> bool:
        """Whether the turn ends, with a loss, a game that could have gone on."""
        turn = trial.turn
        full = int(turn.masks[EMPTY]).bit_count() <= FULL_BOARD_EMPTY_CELLS
        ends = full and turn.turns_left > 0 and turn.seat == turn.players - 1
        return bool(ends and trial.outcomes[0][CHANCES + turn.seat] < _LEAST_CHANCE)

    def _merit(self, trial: Trial) -> float:
        """Mostly the log of the odds to win: it shuns risk when ahead, and seeks it when behind."""
        mean = self._mean(trial.outcomes)
        merit, chance = mean[LEAD], mean[CHANCES + trial.turn.seat]
        if trial.turn.players > 1:
            odds = (chance + _LEAST_CHANCE) / (1 - chance + _LEAST_CHANCE)
            merit = _LEAD_SHARE * merit + _ODDS_POINTS * log(odds)
        return float(sum(self._rounds) * merit + _PRIOR_ROUNDS * trial.turn.value)
