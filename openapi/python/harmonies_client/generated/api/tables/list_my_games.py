from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.game_order import GameOrder
from ...models.game_page import GamePage
from ...models.game_role import GameRole
from ...models.game_status import GameStatus
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    my_turn: bool | Unset = False,
    wait: float | Unset = 0.0,
    status: GameStatus | Unset = UNSET,
    sort: GameOrder | Unset = UNSET,
    role: GameRole | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["cursor"] = cursor

    params["limit"] = limit

    params["my_turn"] = my_turn

    params["wait"] = wait

    json_status: str | Unset = UNSET
    if not isinstance(status, Unset):
        json_status = status

    params["status"] = json_status

    json_sort: str | Unset = UNSET
    if not isinstance(sort, Unset):
        json_sort = sort

    params["sort"] = json_sort

    json_role: str | Unset = UNSET
    if not isinstance(role, Unset):
        json_role = role

    params["role"] = json_role

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/me/games",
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
    my_turn: bool | Unset = False,
    wait: float | Unset = 0.0,
    status: GameStatus | Unset = UNSET,
    sort: GameOrder | Unset = UNSET,
    role: GameRole | Unset = UNSET,
) -> Response[GamePage]:
    """List a player's games

     Challenges to the player and rematches are among them. With `my_turn=true` and `wait`, the answer is
    held until a game needs a move. A page is empty only if no more games match.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        my_turn (bool | Unset):  Default: False.
        wait (float | Unset):  Default: 0.0.
        status (GameStatus | Unset): After its last move a game is `scoring`, then `finished`.
        sort (GameOrder | Unset): The time by which games are sorted.
        role (GameRole | Unset): `host` is whoever created a game, seated or not.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[GamePage]
    """

    kwargs = _get_kwargs(
        cursor=cursor,
        limit=limit,
        my_turn=my_turn,
        wait=wait,
        status=status,
        sort=sort,
        role=role,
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
    my_turn: bool | Unset = False,
    wait: float | Unset = 0.0,
    status: GameStatus | Unset = UNSET,
    sort: GameOrder | Unset = UNSET,
    role: GameRole | Unset = UNSET,
) -> GamePage | None:
    """List a player's games

     Challenges to the player and rematches are among them. With `my_turn=true` and `wait`, the answer is
    held until a game needs a move. A page is empty only if no more games match.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        my_turn (bool | Unset):  Default: False.
        wait (float | Unset):  Default: 0.0.
        status (GameStatus | Unset): After its last move a game is `scoring`, then `finished`.
        sort (GameOrder | Unset): The time by which games are sorted.
        role (GameRole | Unset): `host` is whoever created a game, seated or not.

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
        my_turn=my_turn,
        wait=wait,
        status=status,
        sort=sort,
        role=role,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    my_turn: bool | Unset = False,
    wait: float | Unset = 0.0,
    status: GameStatus | Unset = UNSET,
    sort: GameOrder | Unset = UNSET,
    role: GameRole | Unset = UNSET,
) -> Response[GamePage]:
    """List a player's games

     Challenges to the player and rematches are among them. With `my_turn=true` and `wait`, the answer is
    held until a game needs a move. A page is empty only if no more games match.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        my_turn (bool | Unset):  Default: False.
        wait (float | Unset):  Default: 0.0.
        status (GameStatus | Unset): After its last move a game is `scoring`, then `finished`.
        sort (GameOrder | Unset): The time by which games are sorted.
        role (GameRole | Unset): `host` is whoever created a game, seated or not.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[GamePage]
    """

    kwargs = _get_kwargs(
        cursor=cursor,
        limit=limit,
        my_turn=my_turn,
        wait=wait,
        status=status,
        sort=sort,
        role=role,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    my_turn: bool | Unset = False,
    wait: float | Unset = 0.0,
    status: GameStatus | Unset = UNSET,
    sort: GameOrder | Unset = UNSET,
    role: GameRole | Unset = UNSET,
) -> GamePage | None:
    """List a player's games

     Challenges to the player and rematches are among them. With `my_turn=true` and `wait`, the answer is
    held until a game needs a move. A page is empty only if no more games match.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        my_turn (bool | Unset):  Default: False.
        wait (float | Unset):  Default: 0.0.
        status (GameStatus | Unset): After its last move a game is `scoring`, then `finished`.
        sort (GameOrder | Unset): The time by which games are sorted.
        role (GameRole | Unset): `host` is whoever created a game, seated or not.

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
            my_turn=my_turn,
            wait=wait,
            status=status,
            sort=sort,
            role=role,
        )
    ).parsed
