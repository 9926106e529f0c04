"""Steps a second of both environments, beside OpenSpiel's connect four and the last release.

Every step reads an observation and a mask, and makes a random legal move. Rates on one core are
by CPU time, and are medians of rounds that are taken in turn.
"""

import os
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

import pyspiel

from benchmarks.rig import report
from harmonies_bot.vector_env import make
from tests.support.releases import LAST_RELEASE, released

ROUNDS = 15
_SECONDS = 0.4
Rate = Callable[[], float]


def run() -> None:
    fast = "at least 5 times", 5
    for what, rules, target in (
        ("solo", {}, fast),
        ("2 seats", {"players": 2}, fast),
        ("4 seats, side B, spirits", {"players": 4, "side": "B", "spirits": True}, fast),
        ("64 games of 2 seats", {"num_envs": 64, "players": 2}, None),
        ("against easy", {"players": 2, "opponent": "easy"}, None),
        ("against medium", {"num_envs": 256, "players": 2, "opponent": "medium"}, None),
    ):
        _compare(f"vector env, {what}", _vector(**rules), "connect four", _connect_four, target)
    cores = len(os.sched_getaffinity(0))
    for what, rules in (
        ("8,192 games", {"num_envs": 8192}),
        ("against easy", {"opponent": "easy"}),
    ):
        many, one = (_vector(perf_counter, players=2, threads=n, **rules) for n in (cores, 1))
        _compare(f"{what}, {cores} threads, by the clock", many, "one thread", one, None)
    engines = Path(__file__).parents[1] / "engine", released(LAST_RELEASE) / "source/engine"
    new, old = map(_pettingzoo, engines)
    _compare("PettingZoo, 2 seats", new, f"release {LAST_RELEASE}", old, ("at least 4 times", 4))


def _compare(
    what: str, ours: Rate, name: str, theirs: Rate, target: tuple[str, int] | None
) -> None:
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    rate, other = map(median, zip(*rounds, strict=True))
    ratio = median(rate / other for rate, other in rounds)
    baseline = f"{name} {other:,.0f}/s, ratio {ratio:.2f}"
    report(what, f"{rate:,.0f}/s", baseline, *((target[0], ratio >= target[1]) if target else ()))


def _timed(play: Callable[[], int], clock: Callable[[], float] = process_time) -> float:
    started, steps = clock(), 0
    while (seconds := clock() - started) < _SECONDS or not steps:
        steps += play()
    return steps / seconds


def _vector(clock: Callable[[], float] = process_time, **rules: Any) -> Rate:
    envs = make(**rules)
    envs.reset(seed=1)

    def step() -> int:
        """A step that only deals a game anew is not counted."""
        return envs.num_envs - int(envs.step(envs.random_actions())[2].sum())

    for _ in range(20 if rules.get("opponent") else 300):  # until the games are out of step
        step()
    return lambda: _timed(step, clock)


def _connect_four() -> float:
    game = pyspiel.load_game("connect_four")

    def play() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
        return state.move_number()

    return _timed(play)


def _pettingzoo(engine: Path) -> Rate:
    """In a process of its own, so that either release's engine meets the same libraries."""
    if not engine.exists():
        sys.exit(f"There is no {engine}. Run `make released`.")
    command = [sys.executable, Path(__file__).with_name("pettingzoo_steps.py")]
    variables = os.environ | {"PYTHONPATH": str(engine)}
    return lambda: float(subprocess.check_output(command, env=variables))
