"""Comparing turns by playing each of them on, over sampled refills."""

from math import ceil, log, log2
from time import monotonic

import numpy as np

from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import NODE, Node
from harmonies_bot.kernels.playout import CHANCES, LEAD, OUTCOME_SIZE, play_out
from harmonies_bot.kernels.records import Array, new
from harmonies_bot.kernels.search import Search
from harmonies_bot.kernels.simulation import Simulation
from harmonies_bot.kernels.tables import EMPTY
from harmonies_bot.levels import Lookahead
from harmonies_engine.layout import FULL_BOARD_EMPTY_CELLS

_MOST_SAMPLES = 64  # in one heat; near the end of a game, playouts cost next to nothing
_PRIOR_SAMPLES = 1.5  # the search's own value of a turn counts as this many playouts
# What each round of a playout changes is mostly luck, and the more so the later it comes. So each
# is averaged with this many samples of no change: about the variance of its luck over that of the
# differences that it finds between good turns.
_DOUBTS = np.array([0, 8, 24, 50, 80])
_LEAD_SHARE, _ODDS_POINTS = 0.4, 4.0  # together, about a point of merit for a point of lead
_LEAST_CHANCE = 0.005  # nearer than this to a sure win or loss, only the lead tells turns apart


class Trial:
    """A turn, and its playouts: one for each of the first samples.

    A playout has a row for each round: the first outcome, and then how each round changed it.
    """

    def __init__(self, turn: Node) -> None:
        self.turn = turn
        self.raw = np.asarray(turn).tobytes()  # NumPy copies bytes far faster than fields
        self.playouts: list[Array] = []


class Playouts:
    """Plays turns on. All meet the same samples in the same order, so luck mostly cancels."""

    def __init__(self, network: Network, search: Search, game: Simulation) -> None:
        self._network, self._search, self._game = network, search, game
        self._seat, self._solo = game.turn % game.players, game.players == 1
        self._first_luck = int(search.salt) >> 1
        self._rounds: list[int] = []  # how long each sample's playouts last
        self._memory = new(Simulation)
        search.foresight, search.noise = 1.0, 0.0

    def rank(self, turns: list[Node], lookahead: Lookahead, deadline: float) -> list[Trial]:
        """The turns, best first, by successive halving: each heat gets a share of the budget."""
        turns = turns[: 2 ** len(lookahead.heats)]
        heats = lookahead.heats[-max(ceil(log2(len(turns))), 1) :]
        running, dropped = [Trial(turn) for turn in turns], list[Trial]()
        for done, rounds in enumerate(heats):
            share = (lookahead.budget - self._search.positions) // (len(heats) - done)
            self.heat(running, rounds, share, deadline)
            running.sort(key=self._merit, reverse=True)
            half = ceil(len(running) / 2)
            running, dropped = running[:half], running[half:] + dropped
        # However hopeless the playouts look, a real rival can still err.
        ranked = sorted(running + dropped, key=self._gives_up)
        self.catch_up(ranked[0])
        return ranked

    def heat(self, trials: list[Trial], rounds: int, budget: int, deadline: float) -> None:
        """Draw at least one sample, and then as many as come nearest to the budget."""
        start = self._search.positions
        for drawn in range(1, _MOST_SAMPLES + 1):
            if self._rounds and monotonic() > deadline:
                return
            self.sample(trials, rounds)
            spent = self._search.positions - start
            if not spent or spent + spent / drawn / 2 >= budget:
                return

    def sample(self, trials: list[Trial], rounds: int) -> None:
        """Draw one more sample, and play on it these trials, which have met all earlier ones."""
        self._rounds.append(rounds)
        self._play(trials, len(self._rounds) - 1)

    def catch_up(self, trial: Trial) -> None:
        """Play a trial on the samples that it has not met."""
        for sample in range(len(trial.playouts), len(self._rounds)):
            self._play([trial], sample)

    def mean_outcome(self, trial: Trial, best: Trial) -> Array:
        """The best trial's mean, moved by how the two differ on the samples that both met."""
        shared = len(trial.playouts)
        difference = self._mean(trial.playouts) - self._mean(best.playouts[:shared])
        mean: Array = self._mean(best.playouts) + difference
        return mean

    def _play(self, trials: list[Trial], sample: int) -> None:
        turns = np.frombuffer(bytearray().join(trial.raw for trial in trials), NODE)
        rounds, luck = self._rounds[sample], self._first_luck + sample
        outcomes = np.zeros((len(trials), rounds, OUTCOME_SIZE))
        play_out(self._network, self._search, self._memory, self._game, turns, luck, outcomes)
        changes = np.zeros((len(trials), len(_DOUBTS), OUTCOME_SIZE))
        changes[:, :rounds] = outcomes
        changes[:, 1:rounds] -= outcomes[:, :-1]
        for trial, playout in zip(trials, changes, strict=True):
            trial.playouts.append(playout)

    def _mean(self, playouts: list[Array]) -> Array:
        reached = np.greater.outer(self._rounds[: len(playouts)], range(len(_DOUBTS))).sum(axis=0)
        mean: Array = (1 / (reached + _DOUBTS)) @ np.sum(playouts, axis=0)
        return mean

    def _gives_up(self, trial: Trial) -> bool:
        """Whether the turn ends, with a loss, a game that could have gone on."""
        if trial.playouts[0][0, CHANCES + self._seat] >= _LEAST_CHANCE:
            return False
        turn = trial.turn
        full = int(turn.masks[EMPTY]).bit_count() <= FULL_BOARD_EMPTY_CELLS
        return bool(full and turn.turns_left > 0 and turn.seat == turn.players - 1)

    def _merit(self, trial: Trial) -> float:
        """Mostly the log of the odds to win: it shuns risk when ahead, and seeks it when behind."""
        mean = self._mean(trial.playouts)
        merit, chance = mean[LEAD], min(max(mean[CHANCES + self._seat], 0), 1)
        if not self._solo:
            odds = (chance + _LEAST_CHANCE) / (1 - chance + _LEAST_CHANCE)
            merit = _LEAD_SHARE * merit + _ODDS_POINTS * log(odds)
        return float(len(trial.playouts) * merit + _PRIOR_SAMPLES * trial.turn.value)
