"""All that is stored about one player."""

import msgspec

from harmonies_service.accounts.events import DataRequested
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context


async def document(context: Context, account: Account) -> bytes:
    """As JSON. Each feature adds its own part."""
    await context.announce(request := DataRequested(account, {}))
    return msgspec.json.encode(dict(sorted(request.data.items())))
