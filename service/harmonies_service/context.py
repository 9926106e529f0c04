"""What every use case works with."""

from msgspec import Struct, field

from harmonies_service.clock import Clock
from harmonies_service.settings import Settings
from harmonies_service.storage.database import Database


class Context(Struct, frozen=True, kw_only=True):
    db: Database
    settings: Settings
    clock: Clock = field(default_factory=Clock)
