"""The registry of every kind of Redis key, which backups and the key map in the docs follow.

Keys are spread over 16 shards. All keys of a commit carry one shard's hash tag, so the same script
serves Redis and Redis Cluster.
"""

import re
import secrets
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from harmonies_service.storage.backup import Backup

SHARDS = "0123456789abcdef"
PREFIX = "harmonies:"
ID_PATTERN = "[0-9a-f]{24}"
KINDS: dict[str, "KeyKind"] = {}

_KEY = re.compile(rf"{PREFIX}(?:\{{[0-9a-f]\}}:)?([a-z-]+)(?::(.+))?")


class KeyKind:
    """A family of keys, such as `game:ID`. Declaring one registers it.

    `backup` says how export and import carry these keys. It is None for keys that are rebuilt from
    others, or that matter only for minutes.
    """

    def __init__(self, layout: str, holds: str, *, backup: "Backup | None") -> None:
        self.name = layout.partition(":")[0]
        self.layout, self.holds, self.backup = layout, holds, backup
        if KINDS.setdefault(self.name, self) is not self:
            raise ValueError(f"Two kinds of key are named {self.name}.")

    def __call__(self, *parts: object) -> str:
        """The key of something that belongs to an id or a hash in hex, which comes first."""
        rest = ":".join(map(str, parts))
        return f"{PREFIX}{{{shard_of(rest)}}}:{self.name}:{rest}"

    def in_shard(self, shard: str, *parts: object) -> str:
        return ":".join([f"{PREFIX}{{{shard}}}", self.name, *map(str, parts)])

    def unsharded(self, *parts: object) -> str:
        """A key that no commit touches."""
        return ":".join([PREFIX + self.name, *map(str, parts)])


def kind_of(key: str) -> tuple[KeyKind, str] | None:
    """The kind that claims this key, and the rest of the key's name."""
    found = _KEY.fullmatch(key)
    return (KINDS[found[1]], found[2] or "") if found and found[1] in KINDS else None


def new_id(shard: str | None = None) -> str:
    """An id that cannot be guessed. Its first character names its shard."""
    return (shard or secrets.choice(SHARDS)) + secrets.token_hex(12)[1:]


def shard_of(name: str) -> str:
    """The shard of an id, or of a hash in hex."""
    return name[0]


def shard_of_key(key: str) -> str:
    """The shard in the key's hash tag. Any will do for a key that has none."""
    return key.partition("{")[2][:1] or SHARDS[0]


def unused(shard: str) -> str:
    """A key that never holds anything, for a script that needs one to reach its shard."""
    return f"{PREFIX}{{{shard}}}:unused"


def channel(*parts: str) -> str:
    """The pub/sub channel that wakes the readers of something."""
    return ":".join([f"{PREFIX}wake", *parts])
