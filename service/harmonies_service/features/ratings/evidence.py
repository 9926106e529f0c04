"""Keeping what each player has shown in vouched games."""

from hashlib import sha256

from harmonies_service.accounts.events import DataRequested, PlayerDeleted
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.ratings.vouching import Contestant, Evidence
from harmonies_service.jobs.outbox import Delivery
from harmonies_service.storage.database import Database
from harmonies_service.storage.formats import Format
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch

EVIDENCE = KeyKind("evidence:PLAYER", "a player's proven rating and latest witnesses")
EVIDENCE_FORMAT = Format(Evidence)


async def contestant(db: Database, account: Account) -> Contestant:
    # A hash, so that no other player's record names one who has been deleted.
    tag = sha256(account.key).digest()[:8]
    if record := await db.call("GET", EVIDENCE(account.key.hex())):
        return Contestant(account.rating, EVIDENCE_FORMAT.unpack(record), tag)
    return Contestant.on_trust(account.rating, tag)


def write(batch: Batch, account: Account, evidence: Evidence) -> None:
    """Only together with the account, whose revision guards both."""
    batch.put(EVIDENCE(account.key.hex()), EVIDENCE_FORMAT, evidence)


async def erase(context: Context, delivery: Delivery[PlayerDeleted]) -> None:
    await context.db.call("DEL", EVIDENCE(delivery.event.key.hex()))


async def export(context: Context, request: DataRequested) -> None:
    evidence = (await contestant(context.db, request.account)).evidence
    request.data["rating_evidence"] = {
        "proven_rating": evidence.proven,
        "is_witness": evidence.is_witness,
        "latest_witnesses": [tag.hex() for tag in evidence.witnesses],
        "unvouched_games": request.account.unvouched_games,
    }
