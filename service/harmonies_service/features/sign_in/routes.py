"""Routes that give a token, and that manage identities."""

from typing import Annotated

from litestar import Controller, delete, get, post
from litestar.params import JSONBody
from msgspec import UNSET

from harmonies_service.accounts.principal import account_of
from harmonies_service.features.players import devices
from harmonies_service.features.players.routes import LINK_CODE, NEW_PLAYERS
from harmonies_service.features.players.schemas import Player
from harmonies_service.features.sign_in import identities
from harmonies_service.features.sign_in.schemas import (
    IdentityInfo,
    IdentityList,
    NewIdentity,
    NewToken,
)
from harmonies_service.features.sign_in.verifying import verify
from harmonies_service.http.parameters import ACCOUNT_CHANGES, id_parameter
from harmonies_service.http.rate_limits import Rate
from harmonies_service.http.request import TOKEN_REQUIRED, ApiRequest, require_api_key
from harmonies_service.refusal import Code, Refusal, invalid
from harmonies_service.settings import Settings
from harmonies_service.wire.decoding import check_name

_WRONG_CODES = Rate("wrong_codes", "wrong codes from one address")


def example_identity(_: Settings) -> IdentityInfo:
    return IdentityInfo("1b9e04c7a25d83f6e0c4b7a9", "https://accounts.google.com")


def _identities(settings: Settings) -> IdentityList:
    return IdentityList([example_identity(settings)])


EXAMPLES = [example_identity, _identities]


async def _redeem(request: ApiRequest, code: str, label: str | None) -> Player:
    # Counted before it is known to be wrong, so that guesses cannot race past the limit.
    request.charge(_WRONG_CODES)
    wrong = False
    try:
        return await devices.redeem(request.context, code, label, request.key)
    except Refusal as refusal:
        wrong = refusal.code is Code.UNAUTHENTICATED
        raise
    finally:
        if not wrong:
            request.charge(_WRONG_CODES, count=-1)


class SignInController(Controller):
    path = "/v1"

    @post(
        "/tokens",
        tags=["players"],
        idempotent=True,
        errors=[Code.UNAUTHENTICATED, Code.BANNED, Code.LIMIT_REACHED, Code.UNAVAILABLE],
        examples={"by_link_code": {"code": LINK_CODE, "label": "Tablet"}},
    )
    async def create_token(self, request: ApiRequest, data: JSONBody[NewToken]) -> Player:
        """Get a token, with a link or recovery code or with an ID token.

        The first sign-in with an identity makes a player, which needs the API key where there is
        one. A wrong code or ID token is a 401. At the limit of tokens the oldest is replaced,
        unless the code is a link code from another device.
        """

        def admit_newcomer() -> None:
            require_api_key(request)
            request.charge(NEW_PLAYERS)

        request.charge(ACCOUNT_CHANGES)
        context = request.context
        check_name(context.settings, data.label, "/label")
        if data.id_token is None:
            if data.code is UNSET:
                raise invalid("/code", "Send `code` or `id_token`.", "missing_field")
            check_name(context.settings, data.name, "/name")
            return await _redeem(request, data.code, data.label)
        if data.code is not UNSET:
            raise invalid("/code", "Send `code` or `id_token`, not both.", "not_allowed")
        who = await verify(context, data.id_token, data.nonce)
        return await identities.sign_in(
            context, request.user, who, data, admit_newcomer, request.key
        )

    @post(
        "/me/identities",
        tags=["identities"],
        security=TOKEN_REQUIRED,
        idempotent=True,
        errors=[Code.IDENTITY_TAKEN, Code.LIMIT_REACHED],
        examples={"by_id_token": {"id_token": "eyJhbGciOiJSUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmVk"}},
    )
    async def add_identity(self, request: ApiRequest, data: JSONBody[NewIdentity]) -> IdentityInfo:
        """Bind an identity to me, so that signing in with it gives a token of mine.

        An ID token that fails a check is a 401, although the player token still holds.
        """
        member = request.member
        request.charge(ACCOUNT_CHANGES)
        who = await verify(request.context, data.id_token, data.nonce)
        return await identities.add(request.context, member, who, request.key)

    @get("/me/identities", tags=["identities"], security=TOKEN_REQUIRED)
    async def list_identities(self, request: ApiRequest) -> IdentityList:
        """List my identities."""
        return identities.listed(await account_of(request.context, request.member))

    @delete(
        "/me/identities/{id:str}",
        tags=["identities"],
        security=TOKEN_REQUIRED,
        errors=[Code.FORBIDDEN],
    )
    async def remove_identity(
        self, request: ApiRequest, identity_id: Annotated[str, id_parameter("identity")]
    ) -> None:
        """Remove one of my identities.

        It needs a token from a sign-in with that identity in the last ten minutes.
        """
        await identities.remove(request.context, request.member, identity_id)
