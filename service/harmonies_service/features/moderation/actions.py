"""What a moderator can do to a player or a game. Each change lands together with its log entry."""

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import (
    DataRequested,
    NameReplaced,
    PlayerBanned,
    PlayerDeleted,
)
from harmonies_service.accounts.model import Account
from harmonies_service.accounts.principal import change_account, owner_of, publish
from harmonies_service.context import Context
from harmonies_service.features.games.events import GameAnnulled
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.games.play.change import Change
from harmonies_service.features.games.storage import store as games
from harmonies_service.features.history import store as history
from harmonies_service.features.moderation import audit, reports
from harmonies_service.features.moderation.audit import Ruling
from harmonies_service.features.moderation.schemas import Action, PlayerChange
from harmonies_service.features.players import deleting, devices
from harmonies_service.features.players.schemas import PlayerCode
from harmonies_service.features.sign_in import identities
from harmonies_service.jobs import outbox
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch
from harmonies_service.wire.decoding import check_name

# Of its own, since a game's state and its archived copy come and go.
ANNULLED = KeyKind("annulled:GAME", "that a game is annulled")


async def update_player(
    context: Context, ruling: Ruling, target: bytes, wish: PlayerChange
) -> Account:
    check_name(context.settings, wish.name, "/name")

    async def decide(account: Account, batch: Batch) -> Account:
        former_name, done = account.name, list[Action]()
        async with accounts.changing(context, batch, account):
            # The same name counts too, since seats can have names of their own.
            if wish.name is not None:
                account.name, account.renamed_at = wish.name, context.clock.now()
                done.append("rename")
            if wish.banned not in (None, account.banned):
                account.banned = not account.banned
                done.append("ban" if account.banned else "unban")
            if wish.unranked not in (None, account.unranked):
                account.unranked = not account.unranked
                done.append("unrank" if account.unranked else "rerank")
        if "ban" in done:
            publish(context, batch, account, PlayerBanned)
        if "rename" in done:
            publish(context, batch, account, NameReplaced)
        for action in done:
            audit.note(context, batch, ruling, action, account.id, account, [former_name])
        return account

    return await change_account(context, None, target, decide)


async def make_code(
    context: Context, ruling: Ruling, target: bytes, key: IdempotencyKey | None = None
) -> PlayerCode:
    async def decide(account: Account, batch: Batch) -> devices.MadeCode:
        audit.note(context, batch, ruling, "create_code", account.id, account)
        return devices.add_code(context, None, batch, account, "link")

    receipt = key.receipt(devices.CODE_FORMAT, accounts.shard_of(target)) if key else None
    return devices.code_view(await change_account(context, None, target, decide, receipt))


async def remove_identity(
    context: Context, ruling: Ruling, target: bytes, identity_id: str
) -> None:
    async def decide(account: Account, batch: Batch) -> None:
        audit.note(context, batch, ruling, "remove_identity", account.id, account)
        await identities.unbind(context, batch, account, identity_id)

    await change_account(context, None, target, decide)


async def delete_player(context: Context, ruling: Ruling, target: bytes) -> None:
    async def decide(account: Account, batch: Batch) -> None:
        audit.note(context, batch, ruling, "delete_player", account.id, account)
        await deleting.close(context, account, batch)

    await change_account(context, None, target, decide)


async def annul(context: Context, ruling: Ruling, game_id: str) -> None:
    """The game's outbox keeps its order, so each feature takes out only what it has put in."""

    async def decide(game: StoredGame | None, batch: Batch) -> None:
        if not (known := game or await history.read(context.db, game_id)):
            raise games.no_such_game()
        if await context.db.call("EXISTS", ANNULLED(game_id)):
            return
        batch.check(0, "EXISTS", ANNULLED(game_id))
        batch.add("SET", ANNULLED(game_id), 1)
        if game and not game.over:
            (change := Change(context, game)).decline(None)
            await change.add_to(batch)
        event = GameAnnulled(game_id, known.source, tuple(seat.player for seat in known.seats))
        owner, now = owner_of(ruling.moderator.encode()), context.clock.now()
        outbox.publish(context, batch, game_id, [event], owner=owner, at=now)
        audit.note(context, batch, ruling, "annul", game_id)

    await games.update(context.db, game_id, decide)


async def erase(context: Context, delivery: outbox.Delivery[PlayerDeleted]) -> int | None:
    await audit.erase(context, delivery.event.key)
    return context.clock.now() if await reports.erase(context, delivery.event.key) else None


async def export(context: Context, request: DataRequested) -> None:
    account = request.account
    request.data["reports"] = await reports.export(context, account)
    request.data["moderation"] = {
        "banned": account.banned,
        "unranked": account.unranked,
        "log": await audit.export(context, account),
    }
