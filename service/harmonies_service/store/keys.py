"""The name of every key and channel.

All keys of a commit share their shard's hash tag, so one script serves Redis and Redis Cluster.
"""

import secrets

SHARDS = "0123456789abcdef"
PREFIX = "harmonies:"
WORK_CHANNEL = f"{PREFIX}wake:work"
GAME_ID_PATTERN = "[0-9a-f]{24}"


def new_game_id(shard: str | None = None) -> str:
    """An id that cannot be guessed. Its first character names its shard."""
    return (shard or secrets.choice(SHARDS)) + secrets.token_hex(12)[1:]


def shard_of(name: str) -> str:
    """The shard of a game id, or of a hash in hex."""
    return name[0]


def in_shard(shard: str, name: str) -> str:
    return f"{PREFIX}{{{shard}}}:{name}"


def state(game_id: str) -> str:
    return in_shard(shard_of(game_id), f"game:{game_id}")


def log(game_id: str) -> str:
    return in_shard(shard_of(game_id), f"log:{game_id}")


def hint(game_id: str, version: int, level: str) -> str:
    return in_shard(shard_of(game_id), f"hint:{game_id}:{version}:{level}")


def player(digest: bytes) -> str:
    return in_shard(shard_of(digest.hex()), f"player:{digest.hex()}")


def receipt(shard: str, name: str) -> str:
    return in_shard(shard, f"receipt:{name}")


def next_table(pool: str) -> str:
    return f"{PREFIX}next-table:{pool}"


def rate(window: int, bucket: str) -> str:
    return f"{PREFIX}rate:{window}:{bucket}"


def game_channel(game_id: str) -> str:
    return f"{PREFIX}wake:game:{game_id}"


def hint_channel(game_id: str) -> str:
    return f"{PREFIX}wake:hint:{game_id}"


def player_channel(digest: bytes) -> str:
    return f"{PREFIX}wake:player:{digest.hex()}"
