"""Making a player."""

from harmonies_service.context import Context
from harmonies_service.features.players.schemas import Player
from harmonies_service.http.caller import Caller, digest_of, new_secret
from harmonies_service.http.decoding import check_name
from harmonies_service.storage import keys, room, tokens
from harmonies_service.storage.batch import Batch
from harmonies_service.storage.records import Format, Stored


class _StoredOutcome(Stored):
    id: str
    name: str
    token: str


_OUTCOME_FORMAT = Format(_StoredOutcome)


async def create_player(context: Context, caller: Caller, name: str) -> Player:
    check_name(context.settings, name, "/name")
    await room.require(context.db, caller.owner(None))
    made, key = _StoredOutcome(keys.new_id(), name, new_secret("player")), caller.key
    # A token is stored under its hash, and one commit reaches only one shard.
    while key and keys.shard_of(digest_of(made.token).hex()) != key.shard:
        made.token = new_secret("player")
    batch = Batch(keys.shard_of(digest_of(made.token).hex()))
    tokens.write(batch, digest_of(made.token), tokens.StoredToken(made.id, name))
    room.count(batch, caller.owner(None), room.PLAYER_BYTES)
    if not key:
        await batch.commit(context.db)
    elif record := await key.commit(
        context.db, batch, _OUTCOME_FORMAT.pack(made), None, secret=True
    ):
        made = key.replay(record, _OUTCOME_FORMAT)
    return Player(made.id, made.name, made.token)
