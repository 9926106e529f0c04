"""`harmonies export` and `harmonies import`: all that is worth keeping, as one file."""

import asyncio
import os
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

import click
from tqdm import tqdm

from harmonies_service import features
from harmonies_service.cli import private_redis
from harmonies_service.cli.startup import option, require_redis, say
from harmonies_service.storage import backup, export_file
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import TooNew, Unavailable, Unreadable, damaged

_AT_ONCE = 32
_MAIN_KINDS = ("game", "player", "receipt")
_KINDS = dict.fromkeys(
    [*_MAIN_KINDS, *sorted(k.backup.label for k in features.key_kinds() if k.backup)]
)
_redis_url = option("--redis-url", help="Without it, the private Redis of --data-dir.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@_redis_url
@private_redis.data_dir_option
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def export(file: Path, redis_url: str | None, data_dir: Path, force: bool) -> None:
    """Write every game and player to FILE, or with - to standard output."""
    if not redis_url and not private_redis.exists(data_dir):
        raise click.ClickException(f"{data_dir} holds no games. Pass --redis-url or --data-dir.")
    if file.is_file() and not force:
        raise click.ClickException(f"{file} exists. Pass --force to replace it.")
    with _reach(redis_url, data_dir) as url, _created(file) as output:
        counts = _run(url, partial(_export, output), "The export is not complete.")
    say(
        "Exported "
        + ", ".join(f"{_plural(k)}: {counts[k]}" for k in _KINDS if _told(k, counts[k]))
        + "."
    )
    if counts["unreadable"]:
        raise click.ClickException(f"Left out as unreadable: {counts['unreadable']}, named above.")


@click.command("import")
@click.argument("file", type=click.File("rb"))
@_redis_url
@private_redis.data_dir_option
@click.option("--replace-damaged", is_flag=True, help="Restore what is damaged in Redis from FILE.")
def import_(file: IO[bytes], redis_url: str | None, data_dir: Path, replace_damaged: bool) -> None:
    """Add the games and players of FILE, or with - of standard input.

    The whole file is checked first. A game that has gone further in Redis is kept as it is.
    """
    with _copied(file) as source:
        total = _verify(source, file.name)
        with _reach(redis_url, data_dir) as url:
            work = partial(_import, source, total, replace_damaged)
            counts = _run(url, work, "Run the import again to finish it.")
    for kind in _KINDS:
        fates = [f"{n} {name[1]}" for name, n in sorted(counts.items()) if name[0] == kind]
        if _told(kind, len(fates)):
            say(f"{_plural(kind).capitalize()}: {', '.join(fates) or 'none in the file'}.")
    if left := sum(n for (_, fate), n in counts.items() if fate.startswith(("diff", "unread"))):
        raise click.ClickException(f"Not imported: {left}, named above.")


async def _export(output: IO[bytes], db: Database) -> Counter[str]:
    counts: Counter[str] = Counter()
    writer = export_file.Writer(output)

    async def copy(key: str) -> None:
        try:
            if (how := backup.backup_of(key)) and (line := await how.take(db, key)):
                how.check(line)
                writer.add(line)
                counts[how.label] += 1
        except Unreadable as error:
            counts["unreadable"] += 1
            tqdm.write(f"Left out {key!r}: {error}", sys.stderr)

    with _progress("Exporting", await backup.count_keys(db), " keys") as progress:
        async for passed, names in backup.scan(db):
            for start in range(0, len(names), _AT_ONCE):
                await asyncio.gather(*map(copy, names[start : start + _AT_ONCE]))
            progress.update(passed)
    writer.end()
    return counts


def _verify(source: Path, name: str) -> int:
    count, unreadable = 0, None
    try:
        with _progress("Checking", None, " records") as progress:
            for line in export_file.read(source):
                count += 1
                progress.update()
                try:
                    _backup_of(line).check(line)
                except Unreadable as error:
                    # The checksum, still to come, tells damage from a later release's data.
                    state = "from a later release" if isinstance(error, TooNew) else "damaged"
                    unreadable = unreadable or f"{line.id!r} is {state}"
        if unreadable:
            raise export_file.BadExport(unreadable)
    except export_file.BadExport as error:
        raise click.ClickException(f"Cannot import {name}: {error}. Nothing was written.") from None
    return count


async def _import(
    source: Path, total: int, replace_damaged: bool, db: Database
) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()

    async def copy(line: backup.Line) -> None:
        how = _backup_of(line)
        fate: str
        try:
            fate = await backup.put(db, how, line, replace_damaged=replace_damaged)
            reason = "Redis holds other moves for it." if fate == "different there" else None
        except TooNew:
            fate, reason = "unreadable there", "Redis holds it in a later release's format."
        except Unreadable:
            fate, reason = "unreadable there", "It is damaged in Redis; pass --replace-damaged."
        counts[how.label, fate] += 1
        if reason:
            tqdm.write(f"Did not import {how.label} {line.id}: {reason}", sys.stderr)

    lines = export_file.read(source)
    with _progress("Importing", total, " records") as progress:
        while some := list(islice(lines, _AT_ONCE)):
            await asyncio.gather(*map(copy, some))
            progress.update(len(some))
    return counts


def _told(kind: str, count: int) -> bool:
    return count > 0 or kind in _MAIN_KINDS


def _plural(kind: str) -> str:
    return re.sub("y$", "ie", kind) + "s"


def _backup_of(line: backup.Line) -> backup.Backup:
    how = backup.backup_of(line.key)
    if how is None or not isinstance(line, how.line):
        raise damaged()
    return how


def _progress(doing: str, total: int | None, unit: str) -> "tqdm[Any]":
    return tqdm(desc=doing, total=total, unit=unit, mininterval=0.1 if sys.stderr.isatty() else 5)


def _run(
    url: str, work: Callable[[Database], Awaitable[Counter[Any]]], advice: str
) -> Counter[Any]:
    async def connected() -> Counter[Any]:
        db = Database(url)
        try:
            return await work(db)
        finally:
            await db.close()

    try:
        return asyncio.run(connected())
    except Unavailable as error:
        raise click.ClickException(f"Redis failed ({error}). {advice}") from None


@contextmanager
def _reach(redis_url: str | None, data_dir: Path) -> Iterator[str]:
    if redis_url:
        require_redis(redis_url)
        yield redis_url
    else:
        say(f"Using the private Redis of {data_dir}.")
        with private_redis.borrowed(data_dir) as url:
            yield url


@contextmanager
def _created(file: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes its name only once it is whole."""
    try:
        if str(file) == "-":
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif file.exists() and not file.is_file():  # a pipe or a device
            with file.open("wb") as stream:
                yield stream
        else:
            with ExitStack() as stack:
                descriptor, name = tempfile.mkstemp(".part", f"{file.name}.", file.parent)
                stack.callback(Path(name).unlink, missing_ok=True)
                with os.fdopen(descriptor, "wb") as part:
                    yield part
                    part.flush()
                    os.fsync(descriptor)
                Path(name).replace(file)
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None


@contextmanager
def _copied(file: IO[bytes]) -> Iterator[Path]:
    """The file is read twice, and may be a pipe, or change between the check and the import."""
    with tempfile.NamedTemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        copy.flush()
        yield Path(copy.name)
