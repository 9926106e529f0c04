from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import ACCOUNT_FORMAT, TOKEN_FORMAT
from harmonies_service.backups.kinds import Copy, Holder, copied
from harmonies_service.feature import Feature
from harmonies_service.http import problems
from harmonies_service.jobs import due, outbox
from harmonies_service.storage import capacity, rates, receipts, tombstones


def _holder_of_token(copy: Copy) -> Holder:
    return Holder(TOKEN_FORMAT.unpack(copy.values[0]).key or copy.name, copy.name)


FEATURE = Feature(
    "core",
    jobs={outbox.Deliver: outbox.deliver},
    keys={
        accounts.ACCOUNT: copied("player", ACCOUNT_FORMAT),
        accounts.TOKEN: copied("token", TOKEN_FORMAT, holder=_holder_of_token),
        accounts.ALIAS: copied("alias key", holder=lambda copy: Holder(copy.values[0])),
        receipts.SEALED: copied("receipt"),
        receipts.PLAIN: copied("receipt"),
        outbox.ENTRIES: copied("outbox list", then=outbox.imported),
        # However old the file is, an event that was half delivered must find its receipts.
        outbox.APPLIED: copied("delivery mark", lasts_ms=outbox.KEPT_SECONDS * 1000),
        tombstones.GONE: copied("tombstone list"),
        capacity.USAGE: copied("usage count"),
        **dict.fromkeys([accounts.BANNED_TOKEN, outbox.PROGRESS, rates.RATE]),
        **dict.fromkeys([due.SCHEDULED, due.READY, due.BY_OWNER, due.TRIES]),
    },
    offers={"api_key": lambda s: s.api_key, "web": lambda s: s.web == "on"},
    names=problems.NAMES,
)
