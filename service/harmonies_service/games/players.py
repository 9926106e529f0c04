"""Lasting player tokens."""

import secrets

from msgspec import Struct

from harmonies_service.games.access import digest_of, new_secret
from harmonies_service.games.commit import commit
from harmonies_service.games.context import Context
from harmonies_service.games.receipts import Receipt
from harmonies_service.games.sitters import check_name
from harmonies_service.store import keys, players
from harmonies_service.store.batch import Batch
from harmonies_service.store.records import PlayerProfile


class Player(Struct, frozen=True):
    """A player. The token is shown only here, and plays every seat that it is bound to."""

    id: str
    name: str
    token: str


async def create_player(context: Context, name: str, receipt: Receipt | None) -> Player:
    check_name(context.settings, name, "/name")
    while True:
        token = new_secret("player")
        digest = digest_of(token)
        shard = keys.shard_of(digest.hex())
        # A player is stored under the token's hash, and one commit reaches only one shard.
        if receipt is None or shard == receipt.shard:
            break
    profile = PlayerProfile(secrets.token_hex(12), name)
    batch = Batch(shard)
    players.write(batch, digest, profile)
    return await commit(context, batch, Player(profile.id, name, token), receipt)
