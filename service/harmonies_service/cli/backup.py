"""`harmonies export`, `import` and `migrate`: the commands that work on all stored data."""

import asyncio
import os
import re
import shutil
import sqlite3
import sys
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, aclosing, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

import click
from tqdm import tqdm

from harmonies_service.accounts import store as accounts
from harmonies_service.backups import export_file, kinds
from harmonies_service.backups.snapshot import Snapshot
from harmonies_service.cli import private_redis
from harmonies_service.cli.startup import load_settings, option, require_redis, say
from harmonies_service.context import Context
from harmonies_service.features.people import exporting
from harmonies_service.importing.contents import Contents
from harmonies_service.importing.running import Report, import_all
from harmonies_service.installed import BACKUPS, new_context
from harmonies_service.migrations import exports, running, schema
from harmonies_service.storage import keys, scanning
from harmonies_service.storage.errors import TooNew, Unavailable, Unreadable, damaged, too_new

_Value = TypeVar("_Value")
_MAIN_KINDS = ("game", "player", "receipt")
_KINDS = dict.fromkeys([*_MAIN_KINDS, *sorted(how.label for how in BACKUPS.values() if how)])
LINES: set[type[kinds.Line]] = {*(how.line for how in BACKUPS.values() if how), *exports.LINES}
_redis_url = option("--redis-url", help="Without it, the private Redis of --data-dir.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@_redis_url
@private_redis.data_dir_option
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@click.option("--player", metavar="ID", help="Write only what is stored about them, as JSON.")
def export(
    file: Path, redis_url: str | None, data_dir: Path, force: bool, player: str | None
) -> None:
    """Write every game and player to FILE, or with - to standard output."""
    _require_data(redis_url, data_dir)
    if file.is_file() and not force:
        raise click.ClickException(f"{file} exists. Pass --force to replace it.")
    with _reach(redis_url, data_dir) as url, _created(file) as output:
        if player:
            output.write(_run(url, partial(_player_data, player), "Try again.") + b"\n")
            return
        counts, consistent = _run(url, partial(_export, output), "The export is not complete.")
    say(
        "Exported "
        + ", ".join(f"{_plural(k)}: {counts[k]}" for k in _KINDS if _told(k, counts[k]))
        + "."
    )
    if not consistent:
        raise click.ClickException(
            "The data kept changing, so after a restore a game that ended meanwhile may count twice"
            " or not at all. Allow this Redis user CLIENT TRACKING, PAUSE and UNPAUSE, or export"
            " when the server is quieter."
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

    The whole file is checked first. Players whom Redis has, and games that have gone further there,
    are kept as they are. No revoked token or deleted player comes back.
    """
    with _copied(file) as source:
        total = _verify(source, file.name)
        with _reach(redis_url, data_dir) as url:
            work = partial(_import, source, total, replace_damaged)
            report = _run(url, work, "Run the import again to finish it.")
    for kind in _KINDS:
        fates = [f"{n} {name[1]}" for name, n in sorted(report.counts.items()) if name[0] == kind]
        if _told(kind, len(fates)):
            say(f"{_plural(kind).capitalize()}: {', '.join(fates) or 'none in the file'}.")
    if report.refused:
        raise click.ClickException(f"Not imported: {report.refused}, named above.")


@click.command()
@_redis_url
@private_redis.data_dir_option
def migrate(redis_url: str | None, data_dir: Path) -> None:
    """Convert what earlier releases stored. `serve` and `worker` do so once, as they start.

    It is safe to interrupt, to repeat, and to run beside the server.
    """

    async def work(context: Context) -> None:
        await schema.is_current(context.db)  # It refuses the data of a later release.
        await running.migrate(context, again=True)

    _require_data(redis_url, data_dir)
    with _reach(redis_url, data_dir) as url:
        _run(url, work, "Run it again to finish.")
    say("The data is up to date.")


def _require_data(redis_url: str | None, data_dir: Path) -> None:
    if not redis_url and not private_redis.exists(data_dir):
        raise click.ClickException(f"{data_dir} holds no games. Pass --redis-url or --data-dir.")


async def _player_data(player_id: str, context: Context) -> bytes:
    valid = re.fullmatch(keys.ID_PATTERN, player_id)
    if not (account := await accounts.find(context.db, player_id) if valid else None):
        raise click.ClickException("No player has this id.")
    return await exporting.document(context, account)


async def _export(output: IO[bytes], context: Context) -> tuple[Counter[str], bool]:
    """The counts of what was written, and whether all of it is of one moment."""
    counts = Counter[str]()
    with closing(sqlite3.connect("")) as spool:  # a temporary file that nobody else can open
        snapshot = Snapshot(context.db, spool, _how)
        with _progress("Exporting", await scanning.count_keys(context.db), " keys") as progress:
            consistent = await snapshot.take(progress.update)
        writer = export_file.Writer(output)
        for how, line in snapshot.lines():
            writer.add(line)
            counts[how.label] += 1
        writer.end()
    for key, error in snapshot.unreadable.items():
        counts["unreadable"] += 1
        say(f"Left out {key!r}: {error}")
    return counts, consistent


def _verify(source: Path, name: str) -> int:
    count, unreadable = 0, None
    try:
        with _progress("Checking", None, " records") as progress:
            for line in export_file.read(source, LINES):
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


async def _import(source: Path, total: int, replace_damaged: bool, context: Context) -> Report:
    await schema.mark_if_empty(context.db)  # The import migrates what it brings.
    with (
        closing(sqlite3.connect("")) as spool,
        _progress("Importing", total, " records") as progress,
    ):
        report = Report(progress.update, lambda text: tqdm.write(text, sys.stderr))
        contents = Contents(spool, export_file.read(source, LINES))
        await import_all(context, contents, report, replace_damaged=replace_damaged)
    return report


def _told(kind: str, count: int) -> bool:
    return count > 0 or kind in _MAIN_KINDS


def _plural(kind: str) -> str:
    return re.sub("y$", "ie", kind) + "s"


def _how(key: str) -> kinds.Backup | None:
    """None for a key that backups leave out."""
    if (name := keys.split(key)[0]) not in BACKUPS:
        raise too_new("is of a kind that this release does not know")
    return BACKUPS[name]


def _backup_of(line: kinds.Line) -> kinds.Backup:
    how = _how(line.key)
    if how is None or not isinstance(line, how.line):
        raise damaged()
    return how


def _progress(doing: str, total: int | None, unit: str) -> "tqdm[Any]":
    return tqdm(desc=doing, total=total, unit=unit, mininterval=0.1 if sys.stderr.isatty() else 5)


def _run(url: str, work: Callable[[Context], Awaitable[_Value]], advice: str) -> _Value:
    async def connected() -> _Value:
        async with aclosing((context := new_context(load_settings(url))).db):
            await context.set_clock()
            return await work(context)

    try:
        return asyncio.run(connected())
    except Unavailable as error:
        raise click.ClickException(f"Redis failed ({error}). {advice}") from None
    except Unreadable as error:
        raise click.ClickException(str(error)) from None
    except sqlite3.OperationalError as error:
        raise click.ClickException(f"Cannot use the temporary folder ({error}). {advice}") from None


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
