"""How a request changes an account: load, decide, commit, and answer a retry as the first time."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from harmonies_service.context import Context
from harmonies_service.http.caller import Caller, not_valid
from harmonies_service.refusal import Refusal
from harmonies_service.storage import accounts
from harmonies_service.storage.formats import Format
from harmonies_service.storage.receipts import IdempotencyKey
from harmonies_service.storage.transaction import Batch

_Outcome = TypeVar("_Outcome")


async def change_account(
    context: Context,
    caller: Caller,
    decide: Callable[[accounts.Account, Batch], Awaitable[_Outcome]],
    stored_as: Format[_Outcome] | None = None,
) -> _Outcome:
    """Let `decide` fill a batch from the caller's account. `stored_as` is for retries."""
    member = await caller.require_member(context)

    async def attempt(account: accounts.Account | None, batch: Batch) -> _Outcome:
        if account is None or all(device.digest != member.digest for device in account.tokens):
            raise not_valid()
        return await commit_once(context, batch, decide(account, batch), caller.key, stored_as)

    return await accounts.update(context.db, member.key, attempt)


async def commit_once(
    context: Context,
    batch: Batch,
    deciding: Awaitable[_Outcome],
    key: IdempotencyKey | None,
    stored_as: Format[_Outcome] | None,
) -> _Outcome:
    """Commit what `deciding` puts in the batch, unless a request with this key has done so."""
    if not (key and stored_as):
        outcome = await deciding
        await batch.commit(context.db)
        return outcome
    try:
        outcome = await deciding
        record = await key.commit(
            context.db, batch, stored_as.pack(outcome), batch.shard, secret=True
        )
    except Refusal:
        if not (record := await key.find(context.db, batch.shard)):
            raise
    return key.replay(record, stored_as) if record else outcome
