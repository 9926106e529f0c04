from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.new_token import NewToken
from ...models.player import Player
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    body: NewToken | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    if not isinstance(idempotency_key, Unset):
        headers["Idempotency-Key"] = idempotency_key

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/tokens",
    }

    if not isinstance(body, Unset):
        _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Player | None:
    if response.status_code == 201:
        return Player.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[Player]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: NewToken | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> Response[Player]:
    """Get a token, with a link or recovery code or with an ID token

     The first sign-in with an identity makes a player, which needs the API key where there is one. A
    wrong code or ID token is a 401. At the limit of tokens the oldest is replaced, unless the code is a
    link code from another device.

    Args:
        idempotency_key (str | Unset):
        body (NewToken | Unset): A code or an ID token, and not both.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Player]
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
    body: NewToken | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> Player | None:
    """Get a token, with a link or recovery code or with an ID token

     The first sign-in with an identity makes a player, which needs the API key where there is one. A
    wrong code or ID token is a 401. At the limit of tokens the oldest is replaced, unless the code is a
    link code from another device.

    Args:
        idempotency_key (str | Unset):
        body (NewToken | Unset): A code or an ID token, and not both.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Player
    """

    return sync_detailed(
        client=client,
        body=body,
        idempotency_key=idempotency_key,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: NewToken | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> Response[Player]:
    """Get a token, with a link or recovery code or with an ID token

     The first sign-in with an identity makes a player, which needs the API key where there is one. A
    wrong code or ID token is a 401. At the limit of tokens the oldest is replaced, unless the code is a
    link code from another device.

    Args:
        idempotency_key (str | Unset):
        body (NewToken | Unset): A code or an ID token, and not both.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Player]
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
    body: NewToken | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> Player | None:
    """Get a token, with a link or recovery code or with an ID token

     The first sign-in with an identity makes a player, which needs the API key where there is one. A
    wrong code or ID token is a 401. At the limit of tokens the oldest is replaced, unless the code is a
    link code from another device.

    Args:
        idempotency_key (str | Unset):
        body (NewToken | Unset): A code or an ID token, and not both.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Player
    """

    return (
        await asyncio_detailed(
            client=client,
            body=body,
            idempotency_key=idempotency_key,
        )
    ).parsed
