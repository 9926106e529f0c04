"""What commands that use Redis do first: read the settings, check that it answers, and migrate."""

import asyncio
import os
import tempfile
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from harmonies_service import logs
from harmonies_service.migrations import schema
from harmonies_service.settings import BadSetting, Settings
from harmonies_service.storage import health
from harmonies_service.storage.address import Address, BadUrl
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import Unavailable, Unreadable

_Command = TypeVar("_Command", bound=Callable[..., Any])


def option(flag: str, **facts: Any) -> Callable[[_Command], _Command]:
    """A flag that is also the variable HARMONIES_<FLAG>."""
    variable = "HARMONIES" + flag[1:].replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **facts)


def say(message: str, *, err: bool = True) -> None:
    with suppress(OSError):  # A full disk under the log must not end the server.
        click.echo(message, err=err)


def scratch_folder(prefix: str) -> tempfile.TemporaryDirectory[str]:
    """In memory where that can be had: on a full disk, writing to a mapped file kills a process."""
    memory = "/dev/shm"
    try:
        return tempfile.TemporaryDirectory(
            prefix=prefix, dir=memory if os.access(memory, os.W_OK) else None
        )
    except OSError as error:
        raise click.ClickException(f"Cannot make a temporary folder: {error}") from None


def load_settings(redis_url: str | None = None, queue_url: str | None = None) -> Settings:
    try:
        settings = Settings.from_environment()
    except BadSetting as error:
        raise click.ClickException(str(error)) from None
    logs.configure(settings.log_level)
    return replace(
        settings,
        redis_url=redis_url or settings.redis_url,
        queue_url=queue_url or settings.queue_url,
    )


def require_redis(url: str, *, with_wait: bool = False) -> list[str]:
    """Fail in one line unless Redis answers. Returns the settings under which it can lose games."""
    address = _address(url)
    try:
        return asyncio.run(_inspect(address, with_wait))
    except Unavailable as error:
        raise click.ClickException(f"Cannot use Redis at {address}: {error}") from None


def check_stores(settings: Settings) -> None:
    if _address(settings.queue_url or settings.redis_url).layout == "cluster":
        raise click.ClickException(
            "The job queue cannot live on a Redis Cluster."
            " Give it a single Redis or a Sentinel with --queue-url or HARMONIES_QUEUE_URL."
        )
    for risk in require_redis(settings.redis_url, with_wait=settings.min_replicas > 0):
        say(f"Warning: {risk}")
    if settings.queue_url:
        require_redis(settings.queue_url)
    try:
        asyncio.run(_migrate(settings))
    except (Unavailable, Unreadable) as error:
        place = _address(settings.redis_url)
        raise click.ClickException(f"Cannot use Redis at {place}: {error}") from None


async def _migrate(settings: Settings) -> None:
    async with aclosing(Database(settings.redis_url)) as db:
        if await schema.is_current(db) or await schema.mark_if_empty(db):
            return
    # Only now, since the features take long to import.
    from harmonies_service.installed import new_context
    from harmonies_service.migrations.running import migrate

    say("Migrating the data of an earlier release. This happens once.")
    async with aclosing((context := new_context(settings)).db):
        await context.set_clock()
        await migrate(context)


def _address(url: str) -> Address:
    try:
        return Address.parse(url)
    except BadUrl as error:
        raise click.ClickException(f"The Redis URL is not valid: {error}.") from None


async def _inspect(address: Address, with_wait: bool) -> list[str]:
    async with aclosing(Database(address)) as db:
        await health.check_reachable(db)
        if with_wait:
            await health.check_can_wait(db)
        return await health.risks(db)
