"""A user's bot in a process of its own, with a clock. It is no sandbox."""

import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from functools import cache
from multiprocessing import get_context
from multiprocessing.util import Finalize
from pathlib import Path
from time import monotonic, process_time
from typing import Any, TypeVar

import numpy as np
from pebble import ProcessExpired, ProcessPool

from harmonies_bot.arena.entrants import EntrantError, Fault, load_entrant
from harmonies_engine import Move, Position

_Answer = TypeVar("_Answer")
_LEAST_LOAD_SECONDS = 30.0
_LOOK_SECONDS = 1.0

# Each child is a fork of one clean process, so it starts at once and has never held a deal.
PROCESSES = get_context("forkserver")


class Host:
    """Keeps one bot loaded between games, and starts it anew after a crash or an overrun."""

    def __init__(self, name: str, turn_seconds: float) -> None:
        self._name, self._turn_seconds = name, turn_seconds
        self._pool: ProcessPool | None = None
        self._pid = 0  # of the bot's process, which leads a group with any that it starts
        self.cpu_seconds = 0.0

    def load(self) -> None:
        """Import the bot, which no turn has to pay for. Raises EntrantError."""
        if not self._pool:
            self._pool = ProcessPool(1, context=PROCESSES)
            limit = max(self._turn_seconds, _LEAST_LOAD_SECONDS)
            try:
                self._pid = self._call(limit, "to start", _lead_group)
                self._call(limit, "to load", _load, self._name)
            except EntrantError as error:
                self.close()
                raise EntrantError(str(error), "load") from None

    def play(self, position: Position) -> list[Move]:
        self.load()
        moves, seconds, cpu_seconds = self._call(
            self._turn_seconds, "for a turn", _play, self._name, position
        )
        self.cpu_seconds += cpu_seconds
        if seconds > self._turn_seconds:  # The pool looks at its clock only ten times a second.
            raise self._overrun(self._turn_seconds, "for a turn")
        return moves

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
        if group := self._pid:
            self._pid = 0
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)

    def _call(self, limit: float, what: str, work: Callable[..., _Answer], *args: Any) -> _Answer:
        assert self._pool
        answer = self._pool.schedule(work, args, timeout=limit)
        # Pebble takes exit code 0 for a worker that retires, and would wait out the clock.
        while wait([answer], _LOOK_SECONDS).not_done:
            if self._pid and not _exists(self._pid) and wait([answer], _LOOK_SECONDS).not_done:
                self.close()
                raise self._failure("ended the process that it was playing in", "crash")
        if (error := answer.exception()) is None:
            return answer.result()
        if isinstance(error, EntrantError):
            raise error
        self.close()
        if isinstance(error, TimeoutError):
            raise self._overrun(limit, what)
        cause = f"exit code {error.exitcode}" if isinstance(error, ProcessExpired) else repr(error)
        raise self._failure(f"ended the process that it was playing in ({cause})", "crash")

    def _overrun(self, limit: float, what: str) -> EntrantError:
        return self._failure(f"took more than {limit:g} s {what}", "overrun")

    def _failure(self, what: str, fault: Fault) -> EntrantError:
        return EntrantError(f"{self._name} {what}.", fault)


_hosts: dict[tuple[str, float], Host] = {}


def host(name: str, turn_seconds: float) -> Host:
    """This process's one host for the bot."""
    _close_at_exit(os.getpid())
    return _hosts.setdefault((name, turn_seconds), Host(name, turn_seconds))


def close_hosts() -> None:
    while _hosts:
        _hosts.popitem()[1].close()


@cache
def _close_at_exit(_: int) -> None:
    """A pool's worker waits for its children before it ends, and runs no `atexit`."""
    Finalize(None, close_hosts, exitpriority=0)


def check_folder() -> None:
    """A new process looks in the current folder first, also for the modules that it needs."""
    for file in Path.cwd().glob("*.py"):
        source = getattr(sys.modules.get(file.stem), "__file__", None)
        if source and Path(source).resolve() != file.resolve() and file.stem != "__main__":
            raise EntrantError(
                f"{file.name} hides the module {file.stem}, which Python needs. Rename it."
            )


def _exists(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def _lead_group() -> int:
    os.setpgid(0, 0)
    return os.getpid()


def _load(name: str) -> None:
    os.dup2(2, 1)  # a bot's prints must not spoil the JSON
    np.random.seed()  # or all forks would draw the same numbers
    load_entrant(name, 0, print)


def _play(name: str, position: Position) -> tuple[list[Move], float, float]:
    bot, started, cpu_started = load_entrant(name, 0, print), monotonic(), process_time()
    return bot(position), monotonic() - started, process_time() - cpu_started
