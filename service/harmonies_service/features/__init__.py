"""One package for each feature. The app, the worker and backups find their parts by name."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from types import ModuleType
from typing import Literal

from harmonies_service.storage import keys


def load(part: Literal["routes", "store", "jobs"]) -> list[ModuleType]:
    """Import this module of every feature that has one."""
    names = [f"{__name__}.{feature.name}.{part}" for feature in iter_modules(__path__)]
    of_games = {"store": ["storage.store"], "jobs": ["play.jobs"]}.get(part, [])
    names += [f"{__name__}.games.{module}" for module in of_games]
    return [import_module(name) for name in names if find_spec(name)]


def key_kinds() -> list[keys.KeyKind]:
    """Every kind of key that the service stores."""
    load("store")
    for shared in ("storage.receipts", "jobs.outbox", "storage.rates", "storage.accounts"):
        import_module(f"harmonies_service.{shared}")
    return list(keys.KINDS.values())
