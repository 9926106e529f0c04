"""The private Redis's files: who wrote them, how long they were, and room for them to start."""

import json
import re
from contextlib import suppress
from pathlib import Path

_LENGTHS = "lengths.json"
_SPARE, _SPARE_BYTES = "spare-room", 256 * 1024


def writer(folder: Path) -> str | None:
    """Such as `Redis 8.2.1`, from the snapshot that the append-only file starts with."""
    for snapshot in folder.glob("appendonlydir/*.base.rdb"):
        with snapshot.open("rb") as file:
            found = re.match(
                rb"(?:REDIS|VALKEY)\d+\xfa.(redis|valkey)-ver.([\d.]+)", file.read(64), re.S
            )
        if found:
            return f"{found[1].decode().title()} {found[2].decode()}"
    return None


def note_lengths(folder: Path) -> None:
    """Redis cannot tell a file that was cut between two commands from a whole one."""
    with suppress(OSError):
        (folder / _LENGTHS).write_text(json.dumps(_lengths(folder)))


def shrank(folder: Path) -> bool:
    """Whether the append-only file is shorter than was noted, or gone."""
    try:
        noted = json.loads((folder / _LENGTHS).read_bytes())
    except (OSError, ValueError):
        return False
    now = _lengths(folder)
    # A rewrite replaces the files by others, with new names.
    return any(not now or now.get(name, length) < length for name, length in noted.items())


def keep_room(folder: Path) -> None:
    """Redis 8 rewrites its manifest as it starts, so a full disk must still have room for that."""
    spare = folder / _SPARE
    with suppress(OSError):  # What fits stays.
        if not spare.exists() or spare.stat().st_size < _SPARE_BYTES:
            spare.write_bytes(bytes(_SPARE_BYTES))


def free_room(folder: Path) -> None:
    with suppress(OSError):
        (folder / _SPARE).unlink()


def _lengths(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.glob("appendonlydir/*.incr.aof")}
