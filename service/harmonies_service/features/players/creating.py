"""Making a player."""

from typing import Any

from harmonies_service.context import Context
from harmonies_service.features.players.schemas import NewPlayer, Player
from harmonies_service.features.ratings import store as ladders
from harmonies_service.http.caller import Caller, digest_of, new_secret
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import accounts, capacity, keys
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.transaction import Batch
from harmonies_service.wire.decoding import check_name


class Issued(Stored):
    """For a retry. It names no player, so that nothing of one is left once they are deleted."""

    token: str


def _issued_to_format_2(old: dict[str, Any]) -> dict[str, Any]:
    return {"token": old["token"]}


ISSUED_FORMAT = Format(Issued, _issued_to_format_2)


async def create_player(context: Context, caller: Caller, wish: NewPlayer) -> Player:
    check_name(context.settings, wish.name, "/name")
    await capacity.require(context.db, caller.owner(None))
    player_id = keys.new_id(caller.key.shard if caller.key else None)
    account = accounts.Account(
        id=player_id, key=bytes.fromhex(player_id), name=wish.name, bot=wish.bot, tokens=[]
    )
    batch = Batch(keys.shard_of(player_id))
    issued = issue(context, batch, account, None)
    ladders.add(batch, account)
    capacity.count(batch, caller.owner(None), capacity.PLAYER_BYTES)
    if not (key := caller.key):
        await batch.commit(context.db)
    elif record := await key.commit(
        context.db, batch, ISSUED_FORMAT.pack(issued), None, secret=True
    ):
        issued = key.replay(record, ISSUED_FORMAT)
        account = await holder_of(context, issued)
    return Player(account.id, wish.name, issued.token)


def issue(context: Context, batch: Batch, account: accounts.Account, label: str | None) -> Issued:
    """Give the account another token, and have the batch store both."""
    token = new_secret("player", batch.shard)
    accounts.add_token(
        batch, account, accounts.Device(keys.new_id(), digest_of(token), label, context.clock.now())
    )
    accounts.write(batch, account)
    batch.add("SET", accounts.SEEN(digest_of(token).hex()), "", "PX", context.settings.presence_ms)
    return Issued(token)


async def holder_of(context: Context, issued: Issued) -> accounts.Account:
    member = await Caller(issued.token).identify(context)
    if not (account := member and await accounts.read(context.db, member.key)):
        raise Refusal(
            Code.UNAUTHENTICATED, "The token that this request made has been revoked since."
        )
    return account
