"""Player tokens, stored under their hash."""

from harmonies_service.storage.backup import copied
from harmonies_service.storage.batch import Batch
from harmonies_service.storage.database import Database
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.records import Format, Stored


class StoredToken(Stored):
    """The player whose token it is."""

    id: str
    name: str


FORMAT = Format(StoredToken)
TOKEN = KeyKind("player:HASH", "a player token's player", backup=copied("player", FORMAT))


async def read(db: Database, digest: bytes) -> StoredToken | None:
    blob = await db.call("GET", TOKEN(digest.hex()))
    return None if blob is None else FORMAT.unpack(blob)


def write(batch: Batch, digest: bytes, token: StoredToken) -> None:
    batch.add("SET", TOKEN(digest.hex()), FORMAT.pack(token))
