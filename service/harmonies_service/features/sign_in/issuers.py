"""The signing keys of OpenID providers, as this process last fetched them."""

import asyncio
import logging
import math
import time
from functools import cache

import httpx
from joserfc.jwk import KeySet

from harmonies_service.refusal import Code, Refusal
from harmonies_service.settings import is_secure
from harmonies_service.storage.shared_read import SharedRead
from harmonies_service.tls import system_trust

log = logging.getLogger(__name__)

_KEPT_SECONDS = 600  # So long does a key count after its issuer has dropped it.
_UNKNOWN_KEY_SECONDS = 10  # between two fetches that unknown key ids cause
_RETRY_SECONDS, _ANSWER_SECONDS = 2, 5


class Issuer:
    def __init__(self, url: str) -> None:
        self._url, self._keys = url, KeySet([])
        self._fresh_until = self._may_seek_at = self._may_retry_at = -math.inf
        self._fetching: SharedRead[None] | None = None

    async def keys(self, key_id: object) -> KeySet:
        """With this key, if the issuer has it. Refuses with a 503 if that cannot be known."""
        now = time.monotonic()
        fresh = now < self._fresh_until
        if fresh and any(key_id in (None, key.kid) for key in self._keys):
            return self._keys
        if not self._fetching or self._fetching.task.done():
            if now < self._may_retry_at:
                raise self._unavailable()
            if fresh and now < self._may_seek_at:
                return self._keys
            self._fetching = SharedRead(self._fetch(seeking=fresh))
        await self._fetching.result()
        return self._keys

    async def _fetch(self, *, seeking: bool) -> None:
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                self._keys = await _discover(self._url)
        # Whatever an issuer answers, only sign-ins may suffer.
        except Exception as error:
            log.warning("cannot get the keys of %s: %r", self._url, error)
            self._may_retry_at = time.monotonic() + _RETRY_SECONDS
            raise self._unavailable() from None
        self._fresh_until = time.monotonic() + _KEPT_SECONDS
        if seeking:
            self._may_seek_at = time.monotonic() + _UNKNOWN_KEY_SECONDS

    def _unavailable(self) -> Refusal:
        detail = f"The server cannot get the keys of {self._url}. Try again."
        return Refusal(Code.UNAVAILABLE, detail, retry_after=_RETRY_SECONDS)


issuer_at = cache(Issuer)


async def _discover(url: str) -> KeySet:
    async with httpx.AsyncClient(verify=system_trust(), trust_env=False) as client:
        answer = await client.get(f"{url.rstrip('/')}/.well-known/openid-configuration")
        found = answer.raise_for_status().json()
        if found["issuer"] != url:
            raise ValueError(f"it calls itself {found['issuer']}")
        if not is_secure(found["jwks_uri"]):
            raise ValueError("its jwks_uri is not https")
        answer = await client.get(found["jwks_uri"])
        return KeySet.import_key_set(answer.raise_for_status().json())
