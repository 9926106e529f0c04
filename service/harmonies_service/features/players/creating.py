"""Making a player."""

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded
from harmonies_service.accounts.model import Account, Device
from harmonies_service.accounts.principal import Principal, banned, digest_of, member_of, new_secret
from harmonies_service.context import Context
from harmonies_service.features.players.schemas import NewPlayer, Player
from harmonies_service.features.players.store import SEEN
from harmonies_service.migrations import upgrades
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage import capacity, keys
from harmonies_service.storage.formats import Format, Stored
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch, transact
from harmonies_service.wire.decoding import check_name


class Issued(Stored):
    """For a retry. It names no player, so that nothing of one is left once they are deleted."""

    token: str


ISSUED_FORMAT = Format(Issued, upgrades.issued_to_format_2)


async def create_player(
    context: Context, actor: Principal, wish: NewPlayer, key: IdempotencyKey | None = None
) -> Player:
    check_name(context.settings, wish.name, "/name")
    check_name(context.settings, wish.label, "/label")
    player_id = keys.new_id(key.shard if key else None)

    async def decide(batch: Batch) -> Issued:
        await capacity.require(context.db, actor.owner)
        account = Account(
            id=player_id, key=bytes.fromhex(player_id), name=wish.name, bot=wish.bot, tokens=[]
        )
        await add(context, actor, batch, account)
        return await issue(context, batch, account, wish.label)

    receipt = key.receipt(ISSUED_FORMAT) if key else None
    issued = await transact(context.db, keys.shard_of(player_id), decide, receipt)
    if key and key.replayed:
        player_id = (await account_with(context, issued)).id
    return Player(player_id, wish.name, issued.token)


async def add(context: Context, actor: Principal, batch: Batch, account: Account) -> None:
    """Have the batch store a new account."""
    batch.guard(accounts.ACCOUNT(account.id), None)
    capacity.count(batch, actor.owner, capacity.PLAYER_BYTES)
    accounts.write(batch, account)
    await context.announce(AccountAdded(batch, account))


async def issue(
    context: Context, batch: Batch, account: Account, label: str | None, identity: str | None = None
) -> Issued:
    """Give the account another token, and have the batch store both.

    At the limit the oldest token goes, since its owner may have none with which to revoke another.
    """
    if account.banned:
        raise banned()
    if len(account.tokens) >= context.settings.max_tokens:
        await accounts.revoke(context, batch, account, account.tokens[0])
    token = new_secret("player", batch.shard)
    device = Device(keys.new_id(), digest_of(token), label, context.clock.now(), identity)
    accounts.add_token(batch, account, device)
    accounts.write(batch, account)
    batch.add("SET", SEEN(digest_of(token).hex()), "", "PX", context.settings.presence_ms)
    return Issued(token)


async def account_with(context: Context, issued: Issued) -> Account:
    member = await member_of(context, digest_of(issued.token))
    if not (account := member and await accounts.read(context.db, member.key)):
        raise Refusal(
            Code.UNAUTHENTICATED, "The token that this request made has been revoked since."
        )
    return account
