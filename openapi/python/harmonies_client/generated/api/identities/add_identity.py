from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.identity_info import IdentityInfo
from ...models.new_identity import NewIdentity
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    body: NewIdentity,
    idempotency_key: str | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    if not isinstance(idempotency_key, Unset):
        headers["Idempotency-Key"] = idempotency_key

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/me/identities",
    }

    _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> IdentityInfo | None:
    if response.status_code == 201:
        return IdentityInfo.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[IdentityInfo]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: NewIdentity,
    idempotency_key: str | Unset = UNSET,
) -> Response[IdentityInfo]:
    """Bind an identity to me, so that signing in with it gives a token of mine

     An ID token that fails a check is a 401, although the player token still holds.

    Args:
        idempotency_key (str | Unset):
        body (NewIdentity): Proof of an identity.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[IdentityInfo]
    """

    kwargs = _get_kwargs(
        body=body,
        idempotency_key=idempotency_key,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    *,
    client: AuthenticatedClient | Client,
    body: NewIdentity,
    idempotency_key: str | Unset = UNSET,
) -> IdentityInfo | None:
    """Bind an identity to me, so that signing in with it gives a token of mine

     An ID token that fails a check is a 401, although the player token still holds.

    Args:
        idempotency_key (str | Unset):
        body (NewIdentity): Proof of an identity.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        IdentityInfo
    """

    return sync_detailed(
        client=client,
        body=body,
        idempotency_key=idempotency_key,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: NewIdentity,
    idempotency_key: str | Unset = UNSET,
) -> Response[IdentityInfo]:
    """Bind an identity to me, so that signing in with it gives a token of mine

     An ID token that fails a check is a 401, although the player token still holds.

    Args:
        idempotency_key (str | Unset):
        body (NewIdentity): Proof of an identity.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[IdentityInfo]
    """

    kwargs = _get_kwargs(
        body=body,
        idempotency_key=idempotency_key,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    body: NewIdentity,
    idempotency_key: str | Unset = UNSET,
) -> IdentityInfo | None:
    """Bind an identity to me, so that signing in with it gives a token of mine

     An ID token that fails a check is a 401, although the player token still holds.

    Args:
        idempotency_key (str | Unset):
        body (NewIdentity): Proof of an identity.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        IdentityInfo
    """

    return (
        await asyncio_detailed(
            client=client,
            body=body,
            idempotency_key=idempotency_key,
        )
    ).parsed
