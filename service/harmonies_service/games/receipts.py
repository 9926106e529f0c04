"""The outcome of a request, kept so that a retry gets it again.

An outcome can hold tokens. It is sealed with a key that derives from the Idempotency-Key and the
caller, and is stored under another hash of those, so Redis alone cannot open it.
"""

import secrets
from hashlib import sha256, sha512
from typing import TypeVar

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from harmonies_service.games.access import Caller
from harmonies_service.games.refusal import Refusal
from harmonies_service.store import keys
from harmonies_service.store.codec import FORMAT, damaged, newer, pack, unpack

_Outcome = TypeVar("_Outcome")
_NONCE_END = 13
_FINGERPRINT_BYTES = 16


class Receipt:
    """One caller's Idempotency-Key. `replayed` turns true once a stored outcome is opened."""

    def __init__(self, caller: Caller, key: str, request: object) -> None:
        material = sha512(msgspec.json.encode(["receipt", caller.token, key])).digest()
        self._name = material[:16].hex()
        self._cipher = AESGCM(material[32:])
        self._fingerprint = sha256(msgspec.json.encode(request)).digest()[:_FINGERPRINT_BYTES]
        self.shard = keys.shard_of(self._name)
        self.replayed = False

    def key(self, game_id: str | None = None) -> str:
        """Where it is kept: beside the game that it changes, or else in a shard of its own."""
        if game_id:
            return keys.receipt(keys.shard_of(game_id), f"{self._name}:{game_id}")
        return keys.receipt(self.shard, self._name)

    def seal(self, outcome: object) -> bytes:
        nonce = secrets.token_bytes(_NONCE_END - 1)
        plain = self._fingerprint + pack(outcome, compress=True)
        return bytes((FORMAT,)) + nonce + self._cipher.encrypt(nonce, plain, None)

    def open(self, sealed: bytes, kind: type[_Outcome]) -> _Outcome:
        try:
            if sealed[0] > FORMAT:
                raise newer(sealed[0])
            plain = self._cipher.decrypt(sealed[1:_NONCE_END], sealed[_NONCE_END:], None)
        except (InvalidTag, IndexError, ValueError):
            raise damaged() from None
        if not plain.startswith(self._fingerprint):
            raise Refusal(
                "idempotency_key_reused",
                "This Idempotency-Key came with another request before. Use a new one for each.",
            )
        return unpack(plain[_FINGERPRINT_BYTES:], kind)

    def replay(self, sealed: bytes, kind: type[_Outcome]) -> _Outcome:
        outcome = self.open(sealed, kind)
        self.replayed = True
        return outcome
