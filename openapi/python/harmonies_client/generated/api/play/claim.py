from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.game import Game
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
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
        "url": "/v1/games/{id}/claim".format(
            id=quote(str(id), safe=""),
        ),
        "params": params,
    }

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Game | None:
    if response.status_code == 200:
        return Game.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[Game]:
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
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Response[Game]:
    """Resign a person who has stopped moving

     In a game with no clock, any other seat may do so from the game's `claimable_at`. The seat to move
    then resigns as if its clock had run out.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Game]
    """

    kwargs = _get_kwargs(
        id=id,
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
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Game | None:
    """Resign a person who has stopped moving

     In a game with no clock, any other seat may do so from the game's `claimable_at`. The seat to move
    then resigns as if its clock had run out.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Game
    """

    return sync_detailed(
        id=id,
        client=client,
        legal_moves=legal_moves,
        idempotency_key=idempotency_key,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Response[Game]:
    """Resign a person who has stopped moving

     In a game with no clock, any other seat may do so from the game's `claimable_at`. The seat to move
    then resigns as if its clock had run out.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Game]
    """

    kwargs = _get_kwargs(
        id=id,
        legal_moves=legal_moves,
        idempotency_key=idempotency_key,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Game | None:
    """Resign a person who has stopped moving

     In a game with no clock, any other seat may do so from the game's `claimable_at`. The seat to move
    then resigns as if its clock had run out.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Game
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            legal_moves=legal_moves,
            idempotency_key=idempotency_key,
        )
    ).parsed
