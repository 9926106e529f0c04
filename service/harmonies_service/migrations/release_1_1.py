"""What release 1.1 left out."""

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.events import AccountAdded
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.storage import keys
from harmonies_service.storage.transaction import Batch


async def convert(context: Context, key: str) -> None:
    """Enter an account in the lists that it lacks. Its record stays as it is."""

    async def decide(account: Account | None, batch: Batch) -> None:
        if account:
            batch.frees_memory = True  # Games cannot expire until all is migrated.
            await context.announce(AccountAdded(batch, account))

    kind, name = keys.split(key)
    if kind == accounts.ACCOUNT.name:
        await accounts.update(context.db, bytes.fromhex(name), decide)
