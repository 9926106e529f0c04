"""Going through all keys, on every master."""

from collections.abc import AsyncIterator

from harmonies_service.storage import keys
from harmonies_service.storage.database import Database

_KEYS_A_PAGE = 200


async def count_keys(db: Database) -> int:
    return sum([await master.call("DBSIZE") async for master in db.masters()])


async def scan(db: Database) -> AsyncIterator[tuple[int, list[str]]]:
    """Page by page, how many keys were passed and which of them are ours."""
    seen: set[int] = set()  # SCAN may give a key twice.
    async for master in db.masters():
        cursor = None
        while cursor != 0:
            cursor, page = await master.call("SCAN", cursor or 0, "COUNT", _KEYS_A_PAGE)
            names = {key.decode(errors="replace") for key in page}
            ours = [key for key in names if key.startswith(keys.PREFIX) and hash(key) not in seen]
            seen.update(map(hash, ours))
            yield len(page), ours
