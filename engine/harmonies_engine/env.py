"""The game as a PettingZoo environment. It needs the extra `env`."""

from functools import partial
from operator import index
from random import Random
from typing import Any, ClassVar

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.env_logger import EnvLogger
except ModuleNotFoundError as error:
    error.add_note('The environment needs the extra `env`, as in: pip install "./engine[env]"')
    raise

from harmonies_engine import observations
from harmonies_engine.actions import ACTIONS, NUMBERS
from harmonies_engine.deal import Deal
from harmonies_engine.position import Game, Position
from harmonies_engine.result import judge
from harmonies_engine.scoring import MountainScoring
from harmonies_engine.sides import SideName
from harmonies_engine.text import describe

Observation = dict[str, NDArray[np.int8]]

_INT8, _INTEGERS = np.dtype(np.int8), (int, np.integer, np.ndarray)
_SET_BY_RESET = {"agents", "agent_selection", "rewards", "terminations", "truncations", "infos"}


def env(
    players: int = 2,
    *,
    side: SideName = "A",
    spirits: bool = False,
    mountain_scoring: MountainScoring = "standard",
    render_mode: str | None = None,
) -> AECEnv:
    """An action is one move, so an agent acts several times in a row, until it ends its turn.

    Rewards come at the end: 1 for each winner and -1 for the others or, in solo, the score. An
    action that the mask rules out raises IllegalMove, and changes nothing. It needs none of
    PettingZoo's wrappers, since it checks the order of calls and the bounds of actions itself.
    """
    return HarmoniesEnv(players, side, spirits, mountain_scoring, render_mode)


class HarmoniesEnv(AECEnv):  # type: ignore[misc]  # PettingZoo ships no types.
    metadata: ClassVar[dict[str, Any]] = {
        "name": "harmonies_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int,
        side: SideName,
        spirits: bool,
        mountain_scoring: MountainScoring,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.render_mode = render_mode
        self._new_game = partial(
            Game.new, players=players, side=side, spirits=spirits, mountain_scoring=mountain_scoring
        )
        self._game, self._seeds = self._new_game(Deal.from_seed(0)), Random()
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        size = observations.size(players)
        self.action_spaces = {a: spaces.Discrete(len(ACTIONS)) for a in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, observations.HIGHEST, (size,), np.int8),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def __getattr__(self, name: str) -> Any:
        """Python asks only for what is missing, so this check costs a running game nothing."""
        if name in _SET_BY_RESET:
            raise AttributeError(f"{name} cannot be accessed before reset")
        return super().__getattribute__(name)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def position(self, agent: str) -> Position:
        """What the agent sees, for one that searches with the engine."""
        return self._game.observe(self.possible_agents.index(agent))

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals the game that it deals on a server, and fixes those of later resets."""
        if seed is None:
            seed = self._seeds.getrandbits(63)
        else:
            self._seeds.seed(int(seed))
        self._game = self._new_game(Deal.from_seed(seed))
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, int]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> Observation:
        seat, mask = self.possible_agents.index(agent), bytearray(len(ACTIONS))
        position = self._game.position
        if seat == position.seat:
            for move in position.legal_moves():
                mask[NUMBERS[move]] = 1
        else:
            position = self._game.observe(seat)
        return {
            "observation": observations.observe(position, seat),
            "action_mask": np.frombuffer(mask, _INT8),
        }

    def step(self, action: int) -> None:
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        assert isinstance(action, _INTEGERS) and 0 <= index(action) < len(ACTIONS), (
            "action is not in action space"
        )
        self._game = self._game.apply(ACTIONS[action])
        position = self._game.position
        self.agent_selection = self.agents[position.seat]
        if position.over:
            result = judge(position)
            for seat, agent in enumerate(self.agents):
                total, won = result.scores[seat].total, seat in result.winners
                self.rewards[agent] = total if position.solo else 1 if won else -1
                self.terminations[agent], self.infos[agent] = True, {"score": total}
            self._accumulate_rewards()

    def render(self) -> str:
        """The table as the agent to move sees it, in the words of a server's `view.txt`."""
        position = self._game.position
        return describe(position, position.seat, result=judge(position) if position.over else None)

    def close(self) -> None:
        """It holds nothing that needs closing."""


def features(position: Position, seat: int) -> list[int]:
    """A position as numbers, with the boards in the order of play from `seat`'s own."""
    return list(observations.observe(position, seat).tobytes())
