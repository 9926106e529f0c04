"""One search of a position, and the candidates that it gives."""

from collections.abc import Sequence
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from harmonies_bot.candidates import best_turn, new_search, varied_turns
from harmonies_bot.encoding import decode, encode, encode_turn
from harmonies_bot.kernels.playout import CHANCES, LEAD, SCORE
from harmonies_bot.kernels.records import Array
from harmonies_bot.kernels.search import MOST_WIDTH
from harmonies_bot.levels import Style
from harmonies_bot.lookahead import Playouts, Trial
from harmonies_bot.weights import shipped_network
from harmonies_engine import Move, Position

# How a level that chooses without playouts values its turns afterwards.
_APPRAISAL_SAMPLES = 4
_SECOND_LOOK_ROUNDS = 3
# Playouts are too sure of a lead. A power of 0.85 fits equals best, and 1 fits mixed tables.
_TEMPERING = 0.92


class Candidate(Struct, frozen=True, kw_only=True):
    """A way to finish the turn, and what the bot expects of it.

    `expected_score` is the mover's final score, and `win_probability` its chance to win.
    `win_probabilities` has every seat's chance. Both are None in solo. `points_lost` is how much
    less the mover can expect to lead its rivals' mean score by than after the first candidate, or
    how much less it can expect to score in solo. It is never negative.
    """

    moves: list[Move]
    expected_score: float
    win_probability: float | None
    win_probabilities: tuple[float, ...] | None
    points_lost: float


class Analysis:
    """The search of a position in one style. `moves` is its choice, whatever else is asked later.

    Raises IllegalMove if the engine objects to a turn that the kernels found.
    """

    def __init__(
        self, position: Position, style: Style, seed: int = 0, deadline: float = inf
    ) -> None:
        self._position, self._game, self._network = position, encode(position), shipped_network()
        self._search = new_search(style, (seed * 64 + position.turn) % (1 << 63))
        self._playouts = None
        if lookahead := style.lookahead:
            turns = varied_turns(self._network, self._search, self._game)
            self._playouts = Playouts(self._network, self._search, self._game)
            self._trials = self._playouts.rank(turns, lookahead, deadline)
        else:
            self._trials = [Trial(best_turn(self._network, self._search, self._game))]
        self.moves = self._moves(self._trials[0])

    def candidates(self, count: int, given: Sequence[Move] | None = None) -> list[Candidate]:
        """Up to `count` different turns, best first, and then the `given` one. Ask only once."""
        playouts = self._playouts or self._appraise(count)
        best = self._trials[0]
        valued = [(self._moves(trial), trial) for trial in self._trials[:count]]
        if given is not None:
            trial = best
            if not _end_alike(self._position, given, self.moves):
                trial = Trial(encode_turn(self._position, given))
                playouts.catch_up(trial)
            valued.append((list(given), trial))
        return self._valued(playouts, valued)

    def second_look(self, given: Sequence[Move], budget: int) -> list[Candidate]:
        """The choice and the `given` turn alone, on fresh samples.

        The choice won on the first samples partly by luck, so those overstate its lead.
        """
        best, other = Trial(self._trials[0].turn), Trial(encode_turn(self._position, given))
        playouts = Playouts(self._network, self._search, self._game)  # the salt has moved on
        playouts.heat([best, other], _SECOND_LOOK_ROUNDS, budget, inf)
        return self._valued(playouts, [(self.moves, best), (list(given), other)])

    def _valued(self, playouts: Playouts, turns: list[tuple[list[Move], Trial]]) -> list[Candidate]:
        _, best = turns[0]
        best_lead = playouts.mean_outcome(best, best)[LEAD]
        return [
            self._candidate(moves, playouts.mean_outcome(trial, best), best_lead)
            for moves, trial in turns
        ]

    def _appraise(self, count: int) -> Playouts:
        """Add runners-up to a choice that was made without playouts, and play them all on."""
        network, search, game = self._network, self._search, self._game
        playouts_salt = search.salt
        if count > 1:
            search.width = max(search.width, min(count, MOST_WIDTH))
            others = [Trial(turn) for turn in varied_turns(network, search, game)[:count]]
            self._trials += [
                trial
                for trial in others
                if not _end_alike(self._position, self._moves(trial), self.moves)
            ]
        search.salt = playouts_salt  # so that the samples do not depend on the count
        playouts = Playouts(network, search, game)
        for _ in range(_APPRAISAL_SAMPLES):
            playouts.sample(self._trials[:count], rounds=1)
        return playouts

    def _moves(self, trial: Trial) -> list[Move]:
        moves = decode(trial.turn, self._position.side)
        after(self._position, moves)
        return moves

    def _candidate(self, moves: list[Move], outcome: Array, best_lead: float) -> Candidate:
        position = self._position
        # Moving one mean by a difference of two others can leave a chance a little out of range.
        odds = outcome[CHANCES : CHANCES + len(position.players)].clip(min=0) ** _TEMPERING
        chances = None if position.solo else tuple((odds / odds.sum()).tolist())
        return Candidate(
            moves=moves,
            expected_score=float(outcome[SCORE]),
            win_probability=chances[position.seat] if chances else None,
            win_probabilities=chances,
            points_lost=max(float(best_lead - outcome[LEAD]), 0.0),
        )


def after(position: Position, moves: Sequence[Move]) -> Position:
    for move in moves:
        position = position.apply(move)
    return position


def _end_alike(position: Position, one: Sequence[Move], other: Sequence[Move]) -> bool:
    """Whether two turns differ only in the order of their moves, or between equal spaces."""

    def ending(moves: Sequence[Move]) -> object:
        ended = after(position, moves)
        player = ended.players[position.seat]
        board = replace(player.board, cubes=tuple(sorted(player.board.cubes)))
        return board, player.cards, ended.row, sorted(map(sorted, ended.spaces))

    return ending(one) == ending(other)
