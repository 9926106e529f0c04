"""A Redis of our own: no TCP port, and a socket in a folder that only this user can enter."""

import asyncio
import os
import re
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, aclosing, contextmanager, suppress
from pathlib import Path
from typing import TextIO
from urllib.parse import quote

import click
import platformdirs
from filelock import lock_descriptor

from harmonies_service.cli import redis_files, redis_program
from harmonies_service.cli.children import Child, stop_all
from harmonies_service.cli.startup import option, require_redis, say, scratch_folder
from harmonies_service.storage import disk
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable

_LONGEST_SOCKET_PATH = 100
# Lets the Redis of a server that was just killed finish and let go of the lock.
_LOCK_SECONDS = 2
_STOP_SECONDS = 30
# What Redis and Valkey write to their logs.
_OTHER_FORMAT = re.compile("Can't handle RDB format version|Wrong signature")
_CUT_SHORT = "Unexpected end of file reading the append only file"

data_dir_option = option(
    "--data-dir",
    type=click.Path(path_type=Path),
    default=platformdirs.user_data_path("harmonies"),
    help="Where the private Redis keeps its files.",
)


class PrivateRedis:
    """It serves reads and refuses writes while its disk is full, since a failed write ends it."""

    def __init__(self, folder: Path, socket: Path, lock: int, log: TextIO) -> None:
        self.folder, self.url = folder, _url(socket)
        self._socket, self._lock, self._log = socket, lock, log
        self._full = self.repaired = False

    def start(self, program: Path, stopping: Callable[[], bool]) -> bool:
        """Return once it has loaded its files. False if they are in a format that it lacks."""
        self._program = program
        self._set_full(disk.is_full(self.folder))
        log = self._load(stopping)
        if _CUT_SHORT in log:
            self._repair(stopping)
            log = self._load(stopping)
        if self._child.running:
            return True
        if _OTHER_FORMAT.search(log) and redis_files.writer(self.folder):
            return False
        cause = "its disk is full" if disk.is_full(self.folder) else _last_line(log)
        raise click.ClickException(f"Redis did not start: {cause} (see {self._log.name})")

    def stop(self) -> None:
        stop_all([self._child], _STOP_SECONDS)

    def keep_alive(self) -> None:
        running = self._child.running
        if not running and _CUT_SHORT in self._log.read():
            self._repair(lambda: False)
        if (full := disk.is_full(self.folder)) != self._full and (
            not running or _configure(self.url, _writes(refused=full))
        ):
            self._set_full(full)
            self._child.command = self._command()
        if not running:
            redis_files.free_room(self.folder)
        elif not full:
            redis_files.keep_room(self.folder)
        self._child.keep_alive()

    def _load(self, stopping: Callable[[], bool]) -> str:
        """Returns what it logged until it answered or ended."""
        self._child = self._spawn(self._command(), self.url, stopping)
        return self._log.read()

    def _repair(self, stopping: Callable[[], bool]) -> None:
        """Drop a last commit that is incomplete, out of the reach of clients.

        It takes two loads. The first drops only the broken command and leaves its transaction
        open, which the next write would close, so that half of the commit came back later.
        """
        socket = self._socket.with_name("fix.sock")
        command = [*self._command(), "--aof-load-truncated", "yes", "--unixsocket", str(socket)]
        for _ in range(2):
            stop_all([self._spawn(command, _url(socket), stopping)], _STOP_SECONDS)
        self._log.read()
        _warn_of_a_cut(self.folder)
        self.repaired = True

    def _spawn(self, command: list[str], url: str, stopping: Callable[[], bool]) -> Child:
        redis_files.free_room(self.folder)
        # Redis inherits the lock, so the folder counts as in use for as long as it runs.
        child = Child("private Redis", command, pass_fds=[self._lock])
        while child.running and not _answers(url):
            if stopping():
                stop_all([child], _STOP_SECONDS)
                raise click.Abort
            time.sleep(0.02)
        redis_files.keep_room(self.folder)
        return child

    def _set_full(self, full: bool) -> None:
        if full and not self._full:
            say(
                f"Warning: the disk of {self.folder} is full. Games can be read, but writes are"
                f" refused until it has {disk.RESERVE_BYTES >> 20} MB free."
            )
        elif self._full and not full:
            say(f"The disk of {self.folder} has room again, and games go on.")
        self._full = full

    def _command(self) -> list[str]:
        options = {
            "port": 0,
            "unixsocket": self._socket,
            "unixsocketperm": 700,
            "dir": self.folder,
            "logfile": self._log.name,
            "appendonly": "yes",
            "appendfsync": "always",  # A move is on disk before it is acknowledged.
            "aof-load-truncated": "no",  # See _repair.
            "save": "",
            "maxmemory-policy": "noeviction",
        } | _writes(refused=self._full)
        arguments = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        return [str(self._program), *arguments]


@contextmanager
def running(data_dir: Path, stopping: Callable[[], bool]) -> Iterator[PrivateRedis]:
    """Start it, and yield it once it has loaded its files."""
    folder = _folder(data_dir)
    with ExitStack() as stack:
        try:
            lock = _lock(folder)
            stack.callback(os.close, lock)
            log = stack.enter_context((folder / "redis.log").open("a+", errors="replace"))
        except OSError as error:
            raise click.ClickException(
                f"Cannot use the data directory {folder.parent}: {error.strerror}."
            ) from None
        socket = folder / "redis.sock"
        if len(bytes(socket)) > _LONGEST_SOCKET_PATH:
            socket = Path(stack.enter_context(scratch_folder("harmonies-"))) / "redis.sock"
        redis = PrivateRedis(folder, socket, lock, log)
        with suppress(OSError):  # On a full disk, games can still be read and exported.
            (folder / "url").write_text(redis.url)
        shrank = redis_files.shrank(folder)
        _start_one_that_reads(redis, stopping)
        stack.callback(redis_files.note_lengths, folder)
        stack.callback(redis.stop)
        if shrank and not redis.repaired:
            _warn_of_a_cut(folder)
        redis_files.note_lengths(folder)
        yield redis


def _start_one_that_reads(redis: PrivateRedis, stopping: Callable[[], bool]) -> None:
    writer = redis_files.writer(redis.folder)
    for program in redis_program.candidates(writer):
        if redis.start(program, stopping):
            return
        say(f"Warning: not using {program}, which cannot read what {writer} wrote.")
    raise click.ClickException(
        f"The games in {redis.folder} are not damaged, but need {writer} or later on PATH."
    )


@contextmanager
def borrowed(data_dir: Path) -> Iterator[str]:
    """The URL of the Redis that a server runs on this directory, or else of one started for now."""
    note = _folder(data_dir) / "url"
    # The lock, not the note, says that it runs: a copy of the directory has the note too.
    if _in_use(note.parent) and note.exists() and _answers(url := note.read_text()):
        yield url
    else:
        with running(data_dir, lambda: False) as redis:
            yield redis.url


def exists(data_dir: Path) -> bool:
    return os.path.isdir(_folder(data_dir))  # noqa: PTH112 (Path.is_dir raises without permission)


def _folder(data_dir: Path) -> Path:
    return data_dir.expanduser().absolute() / "redis"


def _in_use(folder: Path) -> bool:
    try:
        with (folder / "lock").open() as lock:
            return not lock_descriptor(lock.fileno(), blocking=False)
    except OSError:
        return False


def _lock(folder: Path) -> int:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.chmod(0o700)
    lock = os.open(folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    deadline = time.monotonic() + _LOCK_SECONDS
    while not lock_descriptor(lock, blocking=False):
        if time.monotonic() > deadline:
            raise click.ClickException(
                f"The data directory {folder.parent} is in use by another `harmonies serve`."
                " Stop that one, or pass another --data-dir."
            )
        time.sleep(0.05)
    return lock


def _answers(url: str) -> bool:
    try:
        require_redis(url)
    except click.ClickException:
        return False
    return True


def _url(socket: Path) -> str:
    return f"unix://{quote(str(socket))}"


def _warn_of_a_cut(folder: Path) -> None:
    say(
        f"Warning: the append-only file in {folder} was cut short. If a crash did that, only a"
        " write that was never acknowledged is gone. Otherwise the latest moves are lost, and"
        " `harmonies import` can restore those that a backup holds."
    )


def _writes(refused: bool) -> dict[str, int]:
    """It has no replica, so to demand one refuses every write."""
    return {"min-replicas-to-write": int(refused)}


def _configure(url: str, options: dict[str, int]) -> bool:
    async def send() -> None:
        async with aclosing(Database(url)) as db:
            for name, value in options.items():
                await db.call("CONFIG", "SET", name, value)

    try:
        asyncio.run(send())
    except Unavailable:
        return False
    return True


def _last_line(log: str) -> str:
    lines = log.splitlines()
    return lines[-1].partition(" # ")[2] or lines[-1] if lines else "it wrote no log"
