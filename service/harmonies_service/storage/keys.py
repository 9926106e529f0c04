"""The names of Redis keys.

Keys are spread over 16 shards. All keys of a commit carry one shard's hash tag, so the same script
serves Redis and Redis Cluster.
"""

import re
import secrets

SHARDS = "0123456789abcdef"
PREFIX = "harmonies:"
ID_PATTERN = "[0-9a-f]{24}"

_KEY = re.compile(rf"{PREFIX}(?:\{{[0-9a-f]\}}:)?([a-z-]+)(?::(.+))?")


class KeyKind:
    """A family of keys, such as `game:ID`. Its feature lists it, with its backup."""

    def __init__(self, layout: str, holds: str) -> None:
        self.name, self.layout, self.holds = re.split(r"[:\[]", layout)[0], layout, holds

    def __call__(self, owner: str, *parts: object) -> str:
        """The key of something that belongs to an id or a hash in hex, which comes first."""
        key = f"{PREFIX}{{{owner[0]}}}:{self.name}:{owner}"
        return ":".join([key, *map(str, parts)]) if parts else key

    def in_shard(self, shard: str, *parts: object) -> str:
        return ":".join([f"{PREFIX}{{{shard}}}", self.name, *map(str, parts)])

    def unsharded(self, *parts: object) -> str:
        """A key that is written by itself, if at all in a commit."""
        return ":".join([PREFIX + self.name, *map(str, parts)])


def split(key: str) -> tuple[str, str]:
    """The name of the key's kind, and what follows it. Both are empty for a key of no such form."""
    found = _KEY.fullmatch(key)
    return (found[1], found[2] or "") if found else ("", "")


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
