"""Child processes that come back when they die, and never outlive their parent."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from harmonies_service.cli.startup import say

_PR_SET_PDEATHSIG = 1
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 0.1, 5.0
_STEADY_AFTER_SECONDS = 5


class Child:
    def __init__(
        self,
        name: str,
        command: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        pass_fds: Sequence[int] = (),
        on_exit: Callable[[int], None] | None = None,
    ) -> None:
        self.name = name
        self.command = command
        self._on_exit = on_exit
        self._spawn = partial(
            subprocess.Popen,
            env=env,
            pass_fds=pass_fds,
            stdin=subprocess.DEVNULL,
            # Ctrl-C then reaches the parent alone, which stops its children in a safe order.
            start_new_session=True,
            preexec_fn=partial(_die_with, os.getpid()),
        )
        self._pause = _FIRST_PAUSE_SECONDS
        self._restart_at: float | None = None
        self._start()

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def keep_alive(self) -> None:
        if self.running:
            return
        now = time.monotonic()
        if self._restart_at is None:
            status = self.process.returncode
            cause = f" Its signal: {signal.strsignal(-status)}." if status < 0 else ""
            say(f"The {self.name} ended with status {status}; restarting it.{cause}")
            if self._on_exit:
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
        self.process = self._spawn(self.command)
        self._started = time.monotonic()


def stop_all(children: Iterable[Child], seconds: float) -> None:
    """Ask them to finish, and kill those that have not in time."""
    processes = [child.process for child in children]
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + seconds
    for process in processes:
        try:
            process.wait(max(deadline - time.monotonic(), 0))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _die_with(parent: int) -> None:
    if _prctl:
        _prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    if os.getppid() != parent:  # It died before the line above.
        os._exit(1)
