"""What the routes of signing in take and answer."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from harmonies_service.features.players.schemas import DeviceLabel
from harmonies_service.wire.decoding import Body, Name

IdToken = Annotated[str, Meta(max_length=16_384, description="From one of the server's `issuers`.")]
_Code = Annotated[
    str,
    Meta(
        max_length=200,
        description="A link or recovery code, in any letter case, with or without dashes.",
    ),
]
Nonce = Annotated[
    Annotated[str, Meta(max_length=512)] | None,
    Meta(description="The one that the app gave the issuer. A token that has one needs it."),
]


class NewToken(Body, frozen=True):
    """A code or an ID token, and not both."""

    code: _Code | UnsetType = UNSET
    label: DeviceLabel = None
    id_token: IdToken | None = None
    nonce: Nonce = None
    name: Annotated[Name | None, Meta(description="For the player that a first sign-in makes.")] = (
        None
    )


class NewIdentity(Body, frozen=True):
    """Proof of an identity."""

    id_token: IdToken
    nonce: Nonce = None


class IdentityInfo(Struct):
    """A way for a player to sign in."""

    id: str
    issuer: str


class IdentityList(Struct):
    """A player's identities, oldest first."""

    identities: list[IdentityInfo]
