"""What matching stores beside the games."""

from harmonies_service.storage.formats import Format, Stored, unchanged
from harmonies_service.storage.keys import KeyKind

NEXT_TABLE = KeyKind("next-table:KIND", "the id of the next table that matching opens")


class Target(Stored):
    """The table that a request to be matched tries."""

    game_id: str
    may_open: bool
    instead_of: str | None = None  # the table at which the caller has waited so far
    waited_ms: int = 0


TARGET_FORMAT = Format(Target, unchanged)
