"""What the commands that use Redis do first: read the settings, and check that it answers."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

import click
from msgspec.structs import replace

from harmonies_service import logs
from harmonies_service.settings import BadSetting, Settings
from harmonies_service.store import health
from harmonies_service.store.connection import without_secrets
from harmonies_service.store.database import Database
from harmonies_service.store.errors import Unavailable

_Command = TypeVar("_Command", bound=Callable[..., Any])


def option(flag: str, **facts: Any) -> Callable[[_Command], _Command]:
    """A flag that is also the variable HARMONIES_<FLAG>."""
    variable = "HARMONIES" + flag[1:].replace("-", "_").upper()
    return click.option(flag, envvar=variable, show_envvar=True, show_default=True, **facts)


def say(message: str) -> None:
    click.echo(message, err=True)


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


def require_redis(url: str) -> list[str]:
    """Fail in one line unless Redis answers. Returns the settings under which it can lose games."""
    try:
        return asyncio.run(_inspect(url))
    except Unavailable as error:
        raise click.ClickException(f"Cannot use Redis at {without_secrets(url)}: {error}") from None
    except (ValueError, TypeError):
        # The parser's own message can quote a part of the password.
        raise click.ClickException(
            "The Redis URL is not valid. It looks like redis://user:password@host:6379/0,"
            " with special characters in the password percent-encoded."
        ) from None


def check_stores(settings: Settings) -> None:
    for risk in require_redis(settings.redis_url):
        say(f"Warning: {risk}")
    if settings.queue_url:
        require_redis(settings.queue_url)


async def _inspect(url: str) -> list[str]:
    db = Database(url)
    try:
        await health.check_reachable(db)
        return await health.risks(db)
    finally:
        await db.close()
