"""`harmonies export` and `harmonies import`: every game and player, as one file."""

import asyncio
import os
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

from harmonies_service.cli import private_redis
from harmonies_service.cli.startup import option, require_redis, say
from harmonies_service.store import archive, transfer
from harmonies_service.store.database import Database
from harmonies_service.store.errors import TooNew, Unavailable, Unreadable

_AT_ONCE = 32
_KINDS = ("game", "player", "receipt")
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
    say("Exported " + ", ".join(f"{kind}s: {counts[kind]}" for kind in _KINDS) + ".")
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
    with _seekable(file) as source:
        total = _verify(source, file.name)
        with _reach(redis_url, data_dir) as url:
            work = partial(_import, source, total, replace_damaged)
            counts = _run(url, work, "Run the import again to finish it.")
    for kind in _KINDS:
        fates = [f"{n} {name[1]}" for name, n in sorted(counts.items()) if name[0] == kind]
        say(f"{kind.capitalize()}s: {', '.join(fates) or 'none in the file'}.")
    if left := sum(n for (_, fate), n in counts.items() if fate.startswith(("diff", "unread"))):
        raise click.ClickException(f"Not imported: {left}, named above.")


async def _export(output: IO[bytes], db: Database) -> Counter[str]:
    counts: Counter[str] = Counter()
    writer = archive.Writer(output)

    async def copy(place: transfer.Place) -> None:
        try:
            if item := await transfer.take(db, place):
                writer.add(item)
                counts[place.kind] += 1
        except Unreadable as error:
            counts["unreadable"] += 1
            tqdm.write(f"Left out {place.kind} {place.id}: {error}", sys.stderr)

    with _progress("Exporting", await transfer.count_keys(db), " keys") as progress:
        async for passed, places in transfer.scan(db):
            for start in range(0, len(places), _AT_ONCE):
                await asyncio.gather(*map(copy, places[start : start + _AT_ONCE]))
            progress.update(passed)
    writer.end()
    return counts


def _verify(source: IO[bytes], name: str) -> int:
    count, unreadable = 0, None
    try:
        with _progress("Checking", None, " records") as progress:
            for item in archive.read(source):
                count += 1
                progress.update()
                try:
                    transfer.check(item)
                except Unreadable as error:
                    # The checksum, still to come, tells damage from a later release's data.
                    state = "from a later release" if isinstance(error, TooNew) else "damaged"
                    unreadable = unreadable or f"{_kind(item)} {item.id} is {state}"
        if unreadable:
            raise archive.BadArchive(unreadable)
    except archive.BadArchive as error:
        raise click.ClickException(f"Cannot import {name}: {error}. Nothing was written.") from None
    return count


async def _import(
    source: IO[bytes], total: int, replace_damaged: bool, db: Database
) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()

    async def copy(item: transfer.Item) -> None:
        fate: str
        try:
            fate = await transfer.put(db, item, replace_damaged=replace_damaged)
            reason = "Redis holds other moves for it." if fate == "different there" else None
        except TooNew:
            fate, reason = "unreadable there", "Redis holds it in a later release's format."
        except Unreadable:
            fate, reason = "unreadable there", "It is damaged in Redis; pass --replace-damaged."
        counts[_kind(item), fate] += 1
        if reason:
            tqdm.write(f"Did not import {_kind(item)} {item.id}: {reason}", sys.stderr)

    items = archive.read(source)
    with _progress("Importing", total, " records") as progress:
        while some := list(islice(items, _AT_ONCE)):
            await asyncio.gather(*map(copy, some))
            progress.update(len(some))
    return counts


def _kind(item: transfer.Item) -> str:
    return str(item.__struct_config__.tag)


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
def _seekable(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """The file is read twice, so a pipe is first copied."""
    if file.seekable():
        yield file
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        yield copy
