"""Players, found by the hash of their token."""

from harmonies_service.store import keys
from harmonies_service.store.batch import Batch
from harmonies_service.store.codec import pack, unpack
from harmonies_service.store.database import Database
from harmonies_service.store.records import PlayerProfile


async def read(db: Database, digest: bytes) -> PlayerProfile | None:
    blob = await db.call("GET", keys.player(digest))
    return None if blob is None else unpack(blob, PlayerProfile)


def write(batch: Batch, digest: bytes, profile: PlayerProfile) -> None:
    batch.add("SET", keys.player(digest), pack(profile))
