"""A Redis of our own: no TCP port, and a socket in a folder that only this user can enter."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

import click
import platformdirs
from filelock import lock_descriptor

from harmonies_service.cli import redis_program
from harmonies_service.cli.children import Child, stop_all
from harmonies_service.cli.startup import option, require_redis

_LONGEST_SOCKET_PATH = 100
# Lets the Redis of a server that was just killed finish and let go of the lock.
_LOCK_SECONDS = 2
_STOP_SECONDS = 30

data_dir_option = option(
    "--data-dir",
    type=click.Path(path_type=Path),
    default=platformdirs.user_data_path("harmonies"),
    help="Where the private Redis keeps its files.",
)


@contextmanager
def running(data_dir: Path, stopping: Callable[[], bool]) -> Iterator[tuple[Child, str]]:
    """Start it, and yield the process and its URL once it has loaded its files."""
    folder = _folder(data_dir)
    with ExitStack() as stack:
        lock = _lock(folder)
        stack.callback(os.close, lock)
        socket, log = folder / "redis.sock", folder / "redis.log"
        if len(bytes(socket)) > _LONGEST_SOCKET_PATH:
            socket = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "redis.sock"
        options = {
            "port": 0,
            "unixsocket": socket,
            "unixsocketperm": 700,
            "dir": folder,
            "logfile": log,
            "appendonly": "yes",
            "appendfsync": "always",  # A move is on disk before it is acknowledged.
            "save": "",
            "maxmemory-policy": "noeviction",
        }
        arguments = [word for name, value in options.items() for word in (f"--{name}", str(value))]
        # Redis inherits the lock, so the folder counts as in use for as long as it runs.
        child = Child("private Redis", [str(redis_program.find()), *arguments], pass_fds=[lock])
        stack.callback(stop_all, [child], _STOP_SECONDS)
        url = f"unix://{quote(str(socket))}"
        (folder / "url").write_text(url)
        while not _answers(url):
            if stopping():
                raise click.Abort
            if not child.running:
                raise click.ClickException(f"Redis did not start: {_last_line(log)} (see {log})")
            time.sleep(0.02)
        yield child, url


@contextmanager
def borrowed(data_dir: Path) -> Iterator[str]:
    """The URL of the Redis that a server runs on this directory, or else of one started for now."""
    note = _folder(data_dir) / "url"
    # The lock, not the note, says that it runs: a copy of the directory has the note too.
    if _in_use(note.parent) and note.exists() and _answers(url := note.read_text()):
        yield url
    else:
        with running(data_dir, lambda: False) as (_, url):
            yield url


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
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        lock = os.open(folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    except OSError as error:
        raise click.ClickException(
            f"Cannot use the data directory {folder.parent}: {error.strerror}."
        ) from None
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


def _last_line(log: Path) -> str:
    lines = log.read_text(errors="replace").splitlines() if log.exists() else []
    return lines[-1].partition(" # ")[2] or lines[-1] if lines else "it wrote no log"
