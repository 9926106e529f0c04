"""Gymnasium's interface to the kernels."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import index as integer
from typing import Any, get_args

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from harmonies_bot.candidates import new_search
from harmonies_bot.kernels.records import Array, aligned_zeros, layout
from harmonies_bot.levels import LEVELS, STYLES, Level
from harmonies_bot.turns import choose_turn
from harmonies_bot.vector_env import stepping
from harmonies_bot.vector_env.stepping import SHOW, SHUFFLE, SKIP, START, Rows
from harmonies_bot.vector_env.table import EVERY_SEAT, Table, replayed, set_deal, undealt
from harmonies_bot.weights import shipped_network
from harmonies_engine import (
    ACTIONS,
    Deal,
    Game,
    IllegalMove,
    MountainScoring,
    Position,
    SideName,
    action_of,
    observations,
)

Info = dict[str, Any]


class HarmoniesVectorEnv(VectorEnv[Array, ArrayLike, Array]):
    """`num_envs` games, each of which takes one move a step.

        envs = make(1024, players=2, opponent="easy")
        observations, info = envs.reset(seed=1)
        observations, rewards, terminated, truncated, info = envs.step(envs.random_actions())

    Actions, observations and rewards are those of `harmonies_engine.env`. An `opponent` plays all
    seats but `seat`, which can also be a list with one for each game. Without one the caller plays
    every seat, and is shown the game as `info["seat"]` sees it. A game that has ended has a mask of
    zeros, and by default the next step ignores its action and deals it anew.
    """

    def __init__(
        self,
        num_envs: int = 1024,
        players: int = 1,
        side: SideName = "A",
        spirits: bool = False,
        opponent: Level | None = None,
        *,
        mountain_scoring: MountainScoring = "standard",
        seat: int | Sequence[int] = 0,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        _check_options(num_envs, threads, mountain_scoring, players, opponent)
        game = Game.new(
            Deal.from_seed(0),
            players,
            side=side,
            spirits=spirits,
            mountain_scoring=mountain_scoring,
        )
        self.num_envs, self.players = num_envs, players
        self.metadata = {"autoreset_mode": AutoresetMode(autoreset_mode), "render_modes": []}
        self._size = observations.size(players)
        self.single_observation_space = spaces.Box(0, observations.HIGHEST, (self._size,), np.int8)
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        self._first, self._undealt = game.position, undealt(game.position)
        self._tables = aligned_zeros(num_envs, layout(Table))
        set_deal(self._tables[0], game.deal)
        self._tables[1:] = self._tables[0]
        self._tables["caller"] = _callers(seat, num_envs, players, opponent)
        self._tables["luck"] = np.random.default_rng().integers(1 << 63, size=num_envs)
        self._dealt = False

        self._threads = min(threads, num_envs)
        self._pool = ThreadPoolExecutor(self._threads - 1) if self._threads > 1 else None
        # A level's look-ahead is steered from Python. The others reply within the compiled call.
        self._slow_opponent = opponent if opponent and STYLES[opponent].lookahead else None
        self._opponents = [
            (shipped_network(), new_search(STYLES[opponent], 0))
            if opponent and not self._slow_opponent
            else None
            for _ in range(self._threads)
        ]

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, Info]:
        """Game i gets the deal of the seed `seed + i`, which also fixes the deals after it.

        `seed` can be a list with one for each game. `options={"reset_mask": flags}` resets only
        the games that are flagged.
        """
        seeds = _seeds(seed, self.num_envs)
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise ValueError(f"`reset_mask` must be {self.num_envs} booleans, one for each game.")
        if not self._dealt and not chosen.all():
            raise ResetNeeded("The first reset must be one of all games.")
        super().reset(seed=seeds[0] if chosen[0] else None)
        actions = np.where(chosen, SHUFFLE, SHOW)
        for index, own in enumerate(seeds):
            if chosen[index] and own is not None:
                table, actions[index] = self._tables[index], START
                set_deal(table, Deal.from_seed(own))
                table.luck = table.seed = own % (1 << 63)
        self._dealt = True
        rows = self._run(actions, self._new_rows())
        return rows.observations, self._info(rows)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        """One move in each game. If any is illegal, the error names its game, and none is made."""
        rows = self._run(self._checked(actions), self._new_rows())
        reward, over, info = rows.reward, rows.over, self._info(rows)
        if self.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP and over.any():
            reward, over = reward.copy(), over.copy()
            info |= _final_info(rows, over)
            self._run(np.where(over, SHUFFLE, SKIP), rows)
        return rows.observations, reward, over, np.zeros(self.num_envs, bool), info

    def random_actions(self) -> Array:
        """A legal action for each game, all equally likely, and 0 for a game that has ended."""
        self._require_reset()
        actions = np.empty(self.num_envs, np.int64)
        stepping.draw_actions(self._tables, int(self.np_random.integers(1 << 62)), actions)
        return actions

    def game(self, index: int) -> Game:
        """One of the games in the engine, with its hidden deal. It is replayed, so this is slow."""
        self._require_reset()
        return replayed(self._tables[index], self._first)

    def position(self, index: int) -> Position:
        """What the seat to move sees of a game, for an agent that searches with the engine."""
        return self.game(index).position

    def close_extras(self, **_: Any) -> None:
        if self._pool:
            self._pool.shutdown()

    def _require_reset(self) -> None:
        if not self._dealt:
            raise ResetNeeded("Call reset() first.")

    def _checked(self, given: ArrayLike) -> Array:
        self._require_reset()
        numbers = np.asarray(given)
        if numbers.shape != (self.num_envs,) or numbers.dtype.kind not in "iu":
            raise ValueError(
                f"Give {self.num_envs} integers, one for each game, not an array of"
                f" {numbers.dtype} with the shape {numbers.shape}."
            )
        actions = numbers.astype(np.int64)
        restart = self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
        if (index := stepping.first_illegal(self._tables, actions, restart)) < 0:
            return actions
        fault = f"Game {index}, action {numbers[index]}"
        if not 0 <= actions[index] < len(ACTIONS):
            raise ValueError(f"{fault}: The actions are 0 to {len(ACTIONS) - 1}.")
        try:
            self.game(index).apply(ACTIONS[actions[index]])
        except IllegalMove as error:
            raise IllegalMove(error.rule, f"{fault}: {error}") from None
        raise AssertionError(f"{fault}: The engine allows it, but the mask does not.")

    def _new_rows(self) -> Rows:
        """New each time, so that a caller may keep what it was given."""
        games = self.num_envs
        return Rows(
            observations=np.empty((games, self._size), np.int8),
            masks=np.empty((games, len(ACTIONS)), np.int8),
            seats=np.empty(games, np.int64),
            scores=np.empty((games, self.players), np.int64),
            rewards=np.empty((games, self.players), np.float32),
            reward=np.empty(games, np.float32),
            over=np.empty(games, bool),
        )

    def _info(self, rows: Rows) -> Info:
        return _flagged(_info(rows), np.ones(self.num_envs, bool))

    def _run(self, actions: Array, rows: Rows) -> Rows:
        def run_part(part: int) -> None:
            first, stop = (self.num_envs * n // self._threads for n in (part, part + 1))
            self._step(first, stop, actions, part, rows)
            if self._slow_opponent:
                for index in range(first, stop):
                    self._reply(self._slow_opponent, index, part, rows)

        self._on_each_thread(run_part)
        return rows

    def _on_each_thread(self, work: Callable[[int], None]) -> None:
        others = self._pool.map(work, range(1, self._threads)) if self._pool else ()
        work(0)
        list(others)

    def _step(self, first: int, stop: int, actions: Array, part: int, rows: Rows) -> None:
        opponent = self._opponents[part]
        stepping.step_games(self._tables, first, stop, actions, self._undealt, opponent, (*rows,))

    def _reply(self, level: Level, index: int, part: int, rows: Rows) -> None:
        table = self._tables[index]
        while not rows.over[index] and table.visible.game.turn % self.players != table.caller:
            position = self.position(index)
            for move in choose_turn(position, level, seed=int(table.seed), time_limit=None):
                self._step(index, index + 1, np.full(index + 1, action_of(move)), part, rows)


make = HarmoniesVectorEnv


def _check_options(
    num_envs: int, threads: int, mountain_scoring: str, players: int, opponent: str | None
) -> None:
    for name, count in (("num_envs", num_envs), ("threads", threads)):
        if not isinstance(count, int | np.integer) or count < 1:
            raise ValueError(f"`{name}` must be a whole number from 1, not {count!r}.")
    if mountain_scoring not in (scales := get_args(MountainScoring)):
        raise ValueError(f"`mountain_scoring` is {' or '.join(scales)}, not {mountain_scoring!r}.")
    if opponent not in (None, *LEVELS):
        raise ValueError(f"The levels are {', '.join(LEVELS)}; there is no {opponent!r}.")
    if opponent and players == 1:
        raise ValueError("An opponent needs a seat: give `players` of 2 or more.")


def _callers(seat: int | Sequence[int], games: int, players: int, opponent: str | None) -> Any:
    seats = np.asarray(seat)
    if seats.shape not in ((), (games,)) or not np.isin(seats, range(players)).all():
        raise ValueError(
            f"`seat` must be from 0 to {players - 1}, or a list of {games} such seats."
        )
    if seats.any() and not opponent:
        raise ValueError("`seat` needs an `opponent`: without one, the caller plays every seat.")
    return seats if opponent else EVERY_SEAT


def _seeds(seed: int | Sequence[int | None] | None, games: int) -> list[int | None]:
    if seed is None:
        return [None] * games
    given = seed if isinstance(seed, Sequence | np.ndarray) else range(seed, seed + games)
    seeds = [None if each is None else integer(each) for each in given]
    if len(seeds) != games:
        raise ValueError(f"Give one seed, or one for each of the {games} games, not {len(seeds)}.")
    if (least := min(each or 0 for each in seeds)) < 0:
        raise ValueError(f"A seed is a whole number from 0, not {least}.")
    return seeds


def _info(rows: Rows) -> Info:
    return {
        "action_mask": rows.masks,
        "seat": rows.seats,
        "scores": rows.scores,
        "rewards": rows.rewards,
    }


def _flagged(info: Info, games: Array) -> Info:
    """Gymnasium has a `_key` beside each key, which says for which games it holds."""
    return info | {f"_{key}": games for key in info}


def _final_info(rows: Rows, over: Array) -> Info:
    last = np.full(len(over), None)
    for index in np.flatnonzero(over):
        last[index] = rows.observations[index].copy()
    kept = {key: value.copy() for key, value in _info(rows).items()}
    return _flagged({"final_obs": last, "final_info": _flagged(kept, over)}, over)
