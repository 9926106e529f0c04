from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.join_request import JoinRequest
from ...models.seating import Seating
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    body: JoinRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    if not isinstance(idempotency_key, Unset):
        headers["Idempotency-Key"] = idempotency_key

    params: dict[str, Any] = {}

    params["legal_moves"] = legal_moves

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/games/{id}/join".format(
            id=quote(str(id), safe=""),
        ),
        "params": params,
    }

    if not isinstance(body, Unset):
        _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Seating | None:
    if response.status_code == 200:
        return Seating.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[Seating]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: JoinRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Response[Seating]:
    """Take an open seat

     A player token is bound to the seat, and a rated game needs one. A caller who already has a seat
    gets that one again. A block between the caller and anyone at the table is a 403, and a table that a
    match opened is a 409 while its people are gone.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (JoinRequest | Unset): Without `seat`, the first open one is taken. Only a public
            game needs no `invite`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Seating]
    """

    kwargs = _get_kwargs(
        id=id,
        body=body,
        legal_moves=legal_moves,
        idempotency_key=idempotency_key,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: JoinRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Seating | None:
    """Take an open seat

     A player token is bound to the seat, and a rated game needs one. A caller who already has a seat
    gets that one again. A block between the caller and anyone at the table is a 403, and a table that a
    match opened is a 409 while its people are gone.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (JoinRequest | Unset): Without `seat`, the first open one is taken. Only a public
            game needs no `invite`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Seating
    """

    return sync_detailed(
        id=id,
        client=client,
        body=body,
        legal_moves=legal_moves,
        idempotency_key=idempotency_key,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: JoinRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Response[Seating]:
    """Take an open seat

     A player token is bound to the seat, and a rated game needs one. A caller who already has a seat
    gets that one again. A block between the caller and anyone at the table is a 403, and a table that a
    match opened is a 409 while its people are gone.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (JoinRequest | Unset): Without `seat`, the first open one is taken. Only a public
            game needs no `invite`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Seating]
    """

    kwargs = _get_kwargs(
        id=id,
        body=body,
        legal_moves=legal_moves,
        idempotency_key=idempotency_key,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: JoinRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Seating | None:
    """Take an open seat

     A player token is bound to the seat, and a rated game needs one. A caller who already has a seat
    gets that one again. A block between the caller and anyone at the table is a 403, and a table that a
    match opened is a 409 while its people are gone.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (JoinRequest | Unset): Without `seat`, the first open one is taken. Only a public
            game needs no `invite`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Seating
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            body=body,
            legal_moves=legal_moves,
            idempotency_key=idempotency_key,
        )
    ).parsed
