"""Deleting a player: the request stops every token, and a job erases the rest."""

from harmonies_service.context import Context
from harmonies_service.features.notifications import webhooks
from harmonies_service.features.players import store
from harmonies_service.features.ratings import store as ladders
from harmonies_service.http.caller import Caller
from harmonies_service.http.own_account import change_account
from harmonies_service.storage import accounts
from harmonies_service.storage.transaction import Batch


async def delete_player(context: Context, caller: Caller) -> None:
    async def decide(account: accounts.Account, batch: Batch) -> None:
        for digest in filter(None, [account.recovery, *(link.digest for link in account.links)]):
            batch.add("DEL", store.CODE(digest.hex()))
        for device in list(account.tokens):
            accounts.revoke(batch, account, device)
        await webhooks.end(context, batch, account.key, lambda _: True)
        ladders.remove(batch, account)
        account.name, account.recovery, account.deleted = "", None, True
        accounts.write(batch, account)
        store.schedule_erasure(batch, account, context.clock.now())
        batch.frees_memory = True

    await change_account(context, caller, decide)
