"""The levels of another installation, such as an earlier release, played in a child process."""

import atexit
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from time import process_time

import msgspec

from harmonies_engine import Move, Position

_GUEST = Path(__file__).with_name("guest.py")


class Installation:
    """A virtual environment that has Harmonies. Its process ends with this one."""

    def __init__(self, folder: Path) -> None:
        self.cpu_seconds = 0.0
        # Isolated, so that it imports its own bot whatever PYTHONPATH says.
        command = [folder / "bin" / "python", Path("-I"), _GUEST]
        self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, bufsize=0)
        atexit.register(self._process.communicate)

    def play(
        self, level: str, seed: int, on_fallback: Callable[[str], None], position: Position
    ) -> list[Move]:
        """The level's turn. Raises EOFError if the process has ended."""
        assert self._process.stdin and self._process.stdout
        with suppress(BrokenPipeError):
            self._process.stdin.write(msgspec.json.encode((level, seed, position)) + b"\n")
        if not (line := self._process.stdout.readline()):
            raise EOFError("its process ended; is Harmonies installed there?")
        moves, failed, seconds = msgspec.json.decode(line, type=tuple[list[Move], list[str], float])
        self.cpu_seconds += seconds
        for name in failed:
            on_fallback(name)
        return moves


_running: dict[Path, Installation] = {}


def installation(folder: Path) -> Installation:
    """The one running installation of this folder."""
    folder = folder.resolve()
    if folder not in _running:
        _running[folder] = Installation(folder)
    return _running[folder]


def cpu_time() -> float:
    """The CPU seconds of this process, and of the turns that installations played for it."""
    return process_time() + sum(running.cpu_seconds for running in _running.values())
