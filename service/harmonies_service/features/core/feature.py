from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import ACCOUNT_FORMAT, TOKEN_FORMAT
from harmonies_service.backups.kinds import copied
from harmonies_service.feature import Feature
from harmonies_service.http import problems
from harmonies_service.jobs import due, outbox
from harmonies_service.storage import capacity, rates, receipts

FEATURE = Feature(
    "core",
    jobs={outbox.Deliver: outbox.deliver},
    keys={
        accounts.ACCOUNT: copied("player", ACCOUNT_FORMAT, accounts.imported),
        accounts.TOKEN: copied("token", TOKEN_FORMAT),
        accounts.ALIAS: copied("alias key"),
        receipts.SEALED: copied("receipt"),
        receipts.PLAIN: copied("receipt"),
        outbox.ENTRIES: copied("outbox list", then=outbox.imported),
        outbox.APPLIED: copied("delivery mark"),
        capacity.USAGE: copied("usage count"),
        rates.RATE: None,
        **dict.fromkeys([due.SCHEDULED, due.READY, due.BY_OWNER, due.TRIES]),
    },
    names=problems.NAMES,
)
