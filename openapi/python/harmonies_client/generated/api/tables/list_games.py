from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.game_page import GamePage
from ...models.game_status import GameStatus
from ...models.side import Side
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    status: GameStatus | Unset = UNSET,
    side: Side | Unset = UNSET,
    players: int | Unset = UNSET,
    rated: bool | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["cursor"] = cursor

    params["limit"] = limit

    json_status: str | Unset = UNSET
    if not isinstance(status, Unset):
        json_status = status

    params["status"] = json_status

    json_side: str | Unset = UNSET
    if not isinstance(side, Unset):
        json_side = side

    params["side"] = json_side

    params["players"] = players

    params["rated"] = rated

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/games",
        "params": params,
    }

    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> GamePage | None:
    if response.status_code == 200:
        return GamePage.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[GamePage]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    status: GameStatus | Unset = UNSET,
    side: Side | Unset = UNSET,
    players: int | Unset = UNSET,
    rated: bool | Unset = UNSET,
) -> Response[GamePage]:
    """List public games

     `status=waiting` gives those that can be joined. With other filters a page can be short, or even
    empty, although more follow.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        status (GameStatus | Unset): After its last move a game is `scoring`, then `finished`.
        side (Side | Unset): The side of the board: A has a river, and B islands.
        players (int | Unset):
        rated (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[GamePage]
    """

    kwargs = _get_kwargs(
        cursor=cursor,
        limit=limit,
        status=status,
        side=side,
        players=players,
        rated=rated,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    status: GameStatus | Unset = UNSET,
    side: Side | Unset = UNSET,
    players: int | Unset = UNSET,
    rated: bool | Unset = UNSET,
) -> GamePage | None:
    """List public games

     `status=waiting` gives those that can be joined. With other filters a page can be short, or even
    empty, although more follow.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        status (GameStatus | Unset): After its last move a game is `scoring`, then `finished`.
        side (Side | Unset): The side of the board: A has a river, and B islands.
        players (int | Unset):
        rated (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        GamePage
    """

    return sync_detailed(
        client=client,
        cursor=cursor,
        limit=limit,
        status=status,
        side=side,
        players=players,
        rated=rated,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    status: GameStatus | Unset = UNSET,
    side: Side | Unset = UNSET,
    players: int | Unset = UNSET,
    rated: bool | Unset = UNSET,
) -> Response[GamePage]:
    """List public games

     `status=waiting` gives those that can be joined. With other filters a page can be short, or even
    empty, although more follow.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        status (GameStatus | Unset): After its last move a game is `scoring`, then `finished`.
        side (Side | Unset): The side of the board: A has a river, and B islands.
        players (int | Unset):
        rated (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[GamePage]
    """

    kwargs = _get_kwargs(
        cursor=cursor,
        limit=limit,
        status=status,
        side=side,
        players=players,
        rated=rated,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    status: GameStatus | Unset = UNSET,
    side: Side | Unset = UNSET,
    players: int | Unset = UNSET,
    rated: bool | Unset = UNSET,
) -> GamePage | None:
    """List public games

     `status=waiting` gives those that can be joined. With other filters a page can be short, or even
    empty, although more follow.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        status (GameStatus | Unset): After its last move a game is `scoring`, then `finished`.
        side (Side | Unset): The side of the board: A has a river, and B islands.
        players (int | Unset):
        rated (bool | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        GamePage
    """

    return (
        await asyncio_detailed(
            client=client,
            cursor=cursor,
            limit=limit,
            status=status,
            side=side,
            players=players,
            rated=rated,
        )
    ).parsed
