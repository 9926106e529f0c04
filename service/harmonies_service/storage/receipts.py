"""Idempotency-Key: what a request did is recorded in its commit, so that a retry gets it again.

A record that holds tokens is encrypted with a key that derives from the Idempotency-Key and the
caller, and is stored under another hash of those, so Redis alone cannot open it.
"""

import re
import secrets
from hashlib import sha256, sha512
from typing import TypeVar

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage import keys
from harmonies_service.storage.backup import copied
from harmonies_service.storage.database import Database
from harmonies_service.storage.errors import damaged
from harmonies_service.storage.formats import Format, check_version
from harmonies_service.storage.keys import KeyKind
from harmonies_service.storage.transaction import Batch, KeyCommand

_Outcome = TypeVar("_Outcome")

MIN_KEY_LENGTH, MAX_KEY_LENGTH = 20, 255
KEPT_SECONDS = 24 * 60 * 60
SEALED = KeyKind(
    "receipt:HASH[:GAME]", "an idempotency record, encrypted", backup=copied("receipt")
)
PLAIN = KeyKind(
    "receipts:GAME", "a game's idempotency records that hold no secret", backup=copied("receipt")
)

_KEY = re.compile(f"[!-~]{{{MIN_KEY_LENGTH},{MAX_KEY_LENGTH}}}")
# A record is its form, a nonce, then the request's fingerprint and the outcome.
_SEALED_BY_RELEASE_1_0, _SEALED, _PLAIN = 1, 2, 3
# That release took its fingerprints of decoded bodies, which had this many fields then.
_FIELDS_IN_RELEASE_1_0 = {"NewGame": 14, "OpenSeat": 0, "NewPlayer": 1, "MatchRequest": 4}


class IdempotencyKey:
    """One request's key. `replayed` turns true once an earlier request's record is opened."""

    def __init__(
        self, token: str | None, key: str, operation: str, body: bytes, data: object
    ) -> None:
        """`body` is the JSON that the client sent, and `data` what it was decoded to."""
        if not _KEY.fullmatch(key):
            raise invalid(
                "/Idempotency-Key",
                f"An Idempotency-Key has {MIN_KEY_LENGTH} to {MAX_KEY_LENGTH} visible ASCII"
                " characters and must be hard to guess: use a random UUID.",
                "wrong_format",
            )
        self._material = sha512(msgspec.json.encode(["receipt", token, key])).digest()
        self._request = (operation, data)
        # Of what was sent, so that a field that gains a default does not spoil a retry.
        sent = msgspec.json.encode([operation, msgspec.json.decode(body)], order="sorted")
        self._fingerprint = sha256(sent).digest()[:8]
        self._name = self._material[:16].hex()
        self._written: bytes | None = None
        self.shard = keys.shard_of(self._name)
        self.replayed = False

    def sealed_key(self, game_id: str | None = None) -> str:
        """Where a sealed record is kept: in the shard of the game in the path, or else its own.

        A request that changes an account gives that account's shard in place of a game's id.
        """
        if game_id:
            return SEALED.in_shard(keys.shard_of(game_id), self._name, game_id)
        return SEALED(self._name)

    async def find(self, db: Database, game_id: str | None) -> bytes | None:
        """The record of an earlier request with this key."""
        found = await db.call_each(
            [(name, key, *args) for name, key, args in self._lookups(game_id)]
        )
        if any(found) and db.min_replicas:  # Its first try may never have been confirmed.
            (batch := Batch(keys.shard_of(game_id or self.shard))).unless_found(
                self._lookups(game_id)
            )
            return await batch.commit(db)
        return next(filter(None, found), None)

    async def commit(
        self, db: Database, batch: Batch, outcome: bytes, game_id: str | None, *, secret: bool
    ) -> bytes | None:
        """Commit the batch with a record of the outcome, or else return a twin request's record.

        A request that changes nothing and answers with no secret needs no record.
        """
        batch.unless_found(lookups := self._lookups(game_id))
        if batch.writes and game_id and not secret:
            _, records, field = lookups[0]
            # The nonce tells this request's record from a twin's, after an answer was lost.
            self._written = bytes((_PLAIN,)) + secrets.token_bytes(4) + self._fingerprint + outcome
            batch.add("HSET", records, *field, self._written)
            batch.add("EXPIRE", records, KEPT_SECONDS)
        elif secret:
            self._written = self.seal(outcome)
            batch.add("SET", self.sealed_key(game_id), self._written, "EX", KEPT_SECONDS)
        found = await batch.commit(db)
        return None if found == self._written else found

    def seal(self, outcome: bytes) -> bytes:
        nonce = secrets.token_bytes(12)
        sealed = AESGCM(self._material[32:]).encrypt(nonce, self._fingerprint + outcome, None)
        return bytes((_SEALED,)) + nonce + sealed

    def open(self, record: bytes, stored_as: Format[_Outcome]) -> _Outcome:
        """Refuses a record that another request left under this key."""
        form, fingerprint = record[0] if record else 0, self._fingerprint
        check_version(form, _PLAIN)
        try:
            cipher = AESGCM(self._material[32:])
            plain = (
                record[5:] if form == _PLAIN else cipher.decrypt(record[1:13], record[13:], None)
            )
        except (InvalidTag, ValueError):
            raise damaged() from None
        if form == _SEALED_BY_RELEASE_1_0:
            fingerprint = sha256(msgspec.json.encode(_as_release_1_0_had(self._request))).digest()[
                :16
            ]
        if not plain.startswith(fingerprint):
            raise Refusal(
                Code.IDEMPOTENCY_KEY_REUSED,
                "This Idempotency-Key came with another request before. Use a new one for each.",
            )
        return stored_as.unpack(plain.removeprefix(fingerprint))

    def replay(self, record: bytes, stored_as: Format[_Outcome]) -> _Outcome:
        outcome = self.open(record, stored_as)
        self.replayed = True
        return outcome

    def _lookups(self, game_id: str | None) -> list[KeyCommand]:
        sealed: KeyCommand = ("GET", self.sealed_key(game_id), ())
        return [("HGET", PLAIN(game_id), (self._material[:12],)), sealed] if game_id else [sealed]


def _as_release_1_0_had(value: object) -> object:
    if isinstance(value, tuple):
        return [_as_release_1_0_had(item) for item in value]
    if (count := _FIELDS_IN_RELEASE_1_0.get(type(value).__name__)) is None:
        return value
    assert isinstance(value, msgspec.Struct)
    config = value.__struct_config__
    fields = {n: _as_release_1_0_had(getattr(value, n)) for n in value.__struct_fields__[:count]}
    return ({config.tag_field: config.tag} if config.tag_field else {}) | fields
