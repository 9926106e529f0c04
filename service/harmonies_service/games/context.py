"""What every use case works with."""

from msgspec import Struct

from harmonies_service.settings import Settings
from harmonies_service.store.database import Database


class Context(Struct, frozen=True):
    db: Database
    settings: Settings
