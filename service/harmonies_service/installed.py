"""The features of this server."""

from importlib import import_module

from harmonies_service.context import Context
from harmonies_service.feature import Feature, wire
from harmonies_service.settings import Settings
from harmonies_service.storage.database import Database

# Packages, each with a `feature.py`. The OpenAPI document has their tags in this order.
_PACKAGES = (
    "features.core",
    "migrations",
    "features.games",
    "features.lobby",
    "features.analysis",
    "features.players",
    "features.sign_in",
    "features.people",
    "features.notifications",
    "features.history",
    "features.ratings",
    "features.competitions",
    "features.moderation",
    "features.catalog",
    "features.health",
)

FEATURES: list[Feature] = [
    import_module(f"harmonies_service.{package}.feature").FEATURE for package in _PACKAGES
]
WIRING = wire(FEATURES)
BACKUPS = {kind.name: backup for feature in FEATURES for kind, backup in feature.keys.items()}


def new_context(settings: Settings) -> Context:
    db = Database(settings.redis_url, min_replicas=settings.min_replicas)
    return Context(db=db, settings=settings, wiring=WIRING)
