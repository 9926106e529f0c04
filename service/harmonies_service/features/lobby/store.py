"""What matching stores beside the games."""

from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.records import Format, Stored

NEXT_TABLE = KeyKind(
    "next-table:pool:SEATS:SIDE:SPIRITS",
    "the id of the next table that matching opens",
    backup=None,
)


class Target(Stored):
    """The table that a request to be matched tries."""

    game_id: str
    may_open: bool


TARGET_FORMAT = Format(Target)
