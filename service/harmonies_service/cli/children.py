"""Child processes that come back when they die, and never outlive their parent."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.context import ForkProcess

from harmonies_service.cli.startup import say

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.1, 5.0
_STEADY_AFTER_SECONDS = 5
# A child keeps dying after this many short lives in a row. One may include compiling the bot.
_MANY_DEATHS, _SHORT_LIFE_SECONDS = 3, 120


class _Fork(ForkProcess):
    """A function in a copy of this process, behind the methods of `Popen`."""

    def __init__(self, function: Callable[[], None]) -> None:
        super().__init__()
        self._function, self._parent = function, os.getpid()
        self.start()

    def run(self) -> None:
        _die_with(self._parent, signal.SIGKILL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
        self._function()

    def poll(self) -> int | None:
        return self.exitcode

    wait = ForkProcess.join


class Child:
    """Runs a program, or a function in a fork. `loss` is what players notice without it."""

    def __init__(
        self,
        name: str,
        command: Sequence[str] | Callable[[], None],
        loss: str = "nobody can play",
        *,
        env: Mapping[str, str] | None = None,
        pass_fds: Sequence[int] = (),
        on_exit: Callable[[int], None] | None = None,
    ) -> None:
        self.name, self.command = name, command
        self._loss, self._on_exit, self._deaths = loss, on_exit, 0
        self._spawn = partial(
            subprocess.Popen,
            env=env,
            pass_fds=pass_fds,
            stdin=subprocess.DEVNULL,
            # Ctrl-C then reaches the parent alone, which stops its children in a safe order.
            start_new_session=True,
            preexec_fn=partial(_die_with, os.getpid(), signal.SIGTERM),
        )
        self._pause = _FIRST_PAUSE_SECONDS
        self._restart_at: float | None = None
        self._start()

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def keep_alive(self) -> None:
        if (status := self.process.poll()) is None:
            return
        now = time.monotonic()
        if self._restart_at is None:
            cause = f" Its signal: {signal.strsignal(-status)}." if status < 0 else ""
            say(f"The {self.name} ended with status {status}; restarting it.{cause}")
            self._deaths = self._deaths + 1 if now - self._started < _SHORT_LIFE_SECONDS else 1
            if self._deaths == _MANY_DEATHS:
                say(f"Error: The {self.name} keeps dying, and without it {self._loss}.")
            if self._on_exit and self.process.pid:
                self._on_exit(self.process.pid)
            steady = now - self._started > _STEADY_AFTER_SECONDS
            self._pause = (
                _FIRST_PAUSE_SECONDS if steady else min(2 * self._pause, _LONGEST_PAUSE_SECONDS)
            )
            self._restart_at = now + self._pause
        elif now >= self._restart_at:
            try:
                self._start()
                self._restart_at = None
            except OSError as error:
                say(f"Cannot restart the {self.name}, and will keep trying: {error}")
                self._restart_at = now + _LONGEST_PAUSE_SECONDS

    def _start(self) -> None:
        self.process = _Fork(self.command) if callable(self.command) else self._spawn(self.command)
        self._started = time.monotonic()


def stop_all(children: Iterable[Child], seconds: float) -> None:
    """Ask them to finish, and kill those that have not in time."""
    processes = [child.process for child in children]
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + seconds
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(deadline - time.monotonic(), 0))
        process.kill()
        process.wait()


def _die_with(parent: int, signum: int) -> None:
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, signum)
    if os.getppid() != parent:  # It died before the line above.
        os._exit(1)
