"""Exactly once: a commit records its outcome, and a repeat gets that in place of committing.

A request's receipt is named by its Idempotency-Key. One that holds tokens is encrypted with a key
that derives from the Idempotency-Key and the caller, and is stored under another hash of those, so
Redis alone cannot open it.
"""

import random
import re
import secrets
from collections.abc import Callable
from hashlib import sha256, sha512
from typing import Generic, TypeVar, cast

import msgspec
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from harmonies_service.migrations import upgrades
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.storage.database import Command
from harmonies_service.storage.errors import damaged
from harmonies_service.storage.formats import Format, check_version
from harmonies_service.storage.keys import KeyKind

_Outcome = TypeVar("_Outcome")

MIN_KEY_LENGTH, MAX_KEY_LENGTH = 20, 255
KEPT_SECONDS = 24 * 60 * 60
SEALED = KeyKind("receipt:HASH[:GAME]", "a request's receipt, encrypted")
PLAIN = KeyKind("receipts:GAME", "a game's receipts that hold no secret")

_KEY = re.compile(f"[!-~]{{{MIN_KEY_LENGTH},{MAX_KEY_LENGTH}}}")
# A request's receipt is its form, a nonce, then the request's fingerprint and the outcome.
_SEALED, _PLAIN = 2, 3


class Receipt(Generic[_Outcome]):
    """Where `transact` records an outcome. Without `stored_as` it records only that there was one.

    A receipt that is to replace an earlier one names the bytes of that one as `instead_of`.
    """

    def __init__(
        self,
        key: str,
        stored_as: Format[_Outcome] | None,
        seconds: int,
        request: "IdempotencyKey | None" = None,
        instead_of: bytes = b"",
    ) -> None:
        self.key, self._stored_as, self._seconds = key, stored_as, str(seconds)
        self._request = request
        self._instead_of = instead_of
        self.reads: list[Command] = [("GET", key)]  # where an earlier one may be
        self.held = b""  # what was last written or replayed

    def add_to(self, checks: list[Command], writes: list[Command], outcome: _Outcome) -> None:
        """Its checks fail if there is an earlier one."""
        self.held = self._stored_as.pack(outcome) if self._stored_as else b"1"
        if self._request:
            self.held = self._request.wrap(self.held, _SEALED)
        checks.append((self._instead_of, "GET", self.key))
        writes.append(("SET", self.key, self.held, "EX", self._seconds))

    def replay(self, record: bytes) -> _Outcome:
        self.held = record
        body = self._request.unwrap(record) if self._request else record
        return self._stored_as.unpack(body) if self._stored_as else cast(_Outcome, None)


class GameReceipt(Receipt[_Outcome]):
    """An outcome that is `public` goes in a hash of the game's, which takes far less than a key."""

    def __init__(
        self,
        request: "IdempotencyKey",
        stored_as: Format[_Outcome],
        game_id: str,
        public: Callable[[_Outcome], bool],
    ) -> None:
        super().__init__(request.sealed_key(game_id), stored_as, KEPT_SECONDS, request)
        self._pack, self._wrap, self._public = stored_as.pack, request.wrap, public
        self._place = (PLAIN(game_id), request.field)
        self.reads.append(("HGET", *self._place))

    def add_to(self, checks: list[Command], writes: list[Command], outcome: _Outcome) -> None:
        if not self._public(outcome):
            super().add_to(checks, writes, outcome)
            brief = self._wrap(b"", _PLAIN)  # So that a move need look in one place only.
        elif writes:
            brief = self.held = self._wrap(self._pack(outcome), _PLAIN)
        else:  # A request that changes nothing and answers with no secret needs no receipt.
            checks += [(b"", *read) for read in self.reads]
            return
        checks.append((1, "HSETNX", *self._place, brief))  # It writes, so it is the last check.
        writes.append(("EXPIRE", self._place[0], self._seconds))


class IdempotencyKey:
    """One request's key. `replayed` says whether its last outcome was an earlier request's."""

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
        self._name, self.field = self._material[:16].hex(), self._material[:12]
        self.shard = self._name[0]  # for what the request makes, so that one commit holds both
        self.replayed = False

    def receipt(
        self, stored_as: Format[_Outcome], subject: str | None = None, instead_of: bytes = b""
    ) -> Receipt[_Outcome]:
        """It lies in the key's own shard, or in that of the `subject`: a game's id, or a shard."""
        return Receipt(self.sealed_key(subject), stored_as, KEPT_SECONDS, self, instead_of)

    def sealed_key(self, subject: str | None) -> str:
        return SEALED.in_shard(subject[0], self._name, subject) if subject else SEALED(self._name)

    def wrap(self, outcome: bytes, form: int) -> bytes:
        """The nonce also tells this request's receipt from a twin's, after an answer was lost."""
        self.replayed = False
        nonce, body = random.randbytes(4), self._fingerprint + outcome
        if form != _PLAIN:
            nonce = secrets.token_bytes(12)
            body = AESGCM(self._material[32:]).encrypt(nonce, body, None)
        return bytes((form,)) + nonce + body

    def unwrap(self, record: bytes) -> bytes:
        """Refuses a receipt that another request left under this key."""
        check_version(form := record[0], _PLAIN)
        try:
            cipher = AESGCM(self._material[32:])
            body = record[5:] if form == _PLAIN else cipher.decrypt(record[1:13], record[13:], None)
        except (InvalidTag, ValueError):
            raise damaged() from None
        fingerprint = upgrades.fingerprint(*self._request) if form < _SEALED else self._fingerprint
        if not body.startswith(fingerprint):
            raise Refusal(
                Code.IDEMPOTENCY_KEY_REUSED,
                "This Idempotency-Key came with another request before. Use a new one for each.",
            )
        self.replayed = True
        return body.removeprefix(fingerprint)
