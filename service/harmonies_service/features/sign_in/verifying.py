"""Checking an ID token, as OpenID Connect Core asks in section 3.1.3.7."""

from hashlib import sha256
from typing import NamedTuple

import msgspec
from joserfc import jws, jwt
from joserfc.errors import JoseError

from harmonies_service.context import Context
from harmonies_service.features.sign_in.issuers import issuer_at
from harmonies_service.refusal import Code, Refusal

# None with a shared secret, as which a forger could use the issuer's public key.
_SIGNATURES = jws.JWSRegistry(
    algorithms=[f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)],
    strict_check_header=False,
)
_LEEWAY_SECONDS = 10


class Subject(NamedTuple):
    """Who an issuer says someone is."""

    issuer: str
    subject: str

    @property
    def digest(self) -> str:
        return sha256(msgspec.json.encode(self)).hexdigest()


class _Unverified(msgspec.Struct):
    iss: str


async def verify(context: Context, id_token: str, nonce: str | None) -> Subject:
    issuers = context.settings.issuers()
    try:
        parts = jws.extract_compact(id_token.encode(), registry=_SIGNATURES)
        issuer = msgspec.json.decode(parts.payload, type=_Unverified).iss
        if issuer not in issuers:
            raise _refused("Its issuer is none of this server's; see GET /v1/server")
        keys = await issuer_at(issuer).keys(parts.headers().get("kid"))
        claims = jwt.decode(id_token, keys, registry=_SIGNATURES).claims
        jwt.JWTClaimsRegistry(
            now=context.clock.now() // 1000,
            leeway=_LEEWAY_SECONDS,
            aud={"essential": True, "values": issuers[issuer]},
            sub={"essential": True},
            exp={"essential": True},
            iat={"essential": True},
        ).validate(claims)
    except JoseError as error:
        raise _refused(error.description or error.error) from None
    # The library lets these out for a header or a payload that is not what it expects.
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise _refused("It is no signed JWT with an issuer") from None
    shared = isinstance(claims["aud"], list) and len(claims["aud"]) > 1
    if shared and claims.get("azp", issuers[issuer][0]) not in issuers[issuer]:
        raise _refused("It was issued to another party")
    if claims.get("nonce") != nonce:
        raise _refused("`nonce` must be the one that the token has, or absent if it has none")
    return Subject(issuer, claims["sub"])


def _refused(reason: str) -> Refusal:
    return Refusal(Code.UNAUTHENTICATED, f"The ID token is not valid here. {reason[:200]}.")
