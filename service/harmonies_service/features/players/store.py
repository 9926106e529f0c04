"""What the players feature stores beside the accounts."""

from harmonies_service.http.caller import owner_of
from harmonies_service.jobs import due
from harmonies_service.jobs.kinds import OUTBOX, Job
from harmonies_service.storage import accounts
from harmonies_service.storage.backup import copied
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

CODE = KeyKind("code:HASH", "whose link or recovery code it is", backup=copied("code"))
BLOCKED_BY = KeyKind("blocked-by:PLAYER", "who has blocked a player", backup=copied("block list"))
SWEPT = KeyKind("swept", "that the players of release 1.0 were looked for lately", backup=None)


class ErasePlayer(Job, frozen=True, tag="erase_player"):
    lane = OUTBOX
    key: str
    since: int


def schedule_erasure(batch: Batch, account: accounts.Account, now: int = 0) -> None:
    if account.deleted:
        due.schedule(batch, ErasePlayer(account.key.hex(), now), owner_of(account.key), now, now)


accounts.on_import.append(schedule_erasure)
