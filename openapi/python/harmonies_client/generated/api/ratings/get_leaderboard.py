from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.leaderboard_kind import LeaderboardKind
from ...models.player_page import PlayerPage
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    kind: LeaderboardKind | Unset = UNSET,
    around: str | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["cursor"] = cursor

    params["limit"] = limit

    json_kind: str | Unset = UNSET
    if not isinstance(kind, Unset):
        json_kind = kind

    params["kind"] = json_kind

    params["around"] = around

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/leaderboard",
        "params": params,
    }

    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> PlayerPage | None:
    if response.status_code == 200:
        return PlayerPage.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[PlayerPage]:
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
    kind: LeaderboardKind | Unset = UNSET,
    around: str | Unset = UNSET,
) -> Response[PlayerPage]:
    """List the best players

     Left out is whoever has a provisional rating, or has played no rated game for 30 days.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        kind (LeaderboardKind | Unset): `bots` are programs and the built-in levels.
        around (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[PlayerPage]
    """

    kwargs = _get_kwargs(
        cursor=cursor,
        limit=limit,
        kind=kind,
        around=around,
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
    kind: LeaderboardKind | Unset = UNSET,
    around: str | Unset = UNSET,
) -> PlayerPage | None:
    """List the best players

     Left out is whoever has a provisional rating, or has played no rated game for 30 days.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        kind (LeaderboardKind | Unset): `bots` are programs and the built-in levels.
        around (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        PlayerPage
    """

    return sync_detailed(
        client=client,
        cursor=cursor,
        limit=limit,
        kind=kind,
        around=around,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    kind: LeaderboardKind | Unset = UNSET,
    around: str | Unset = UNSET,
) -> Response[PlayerPage]:
    """List the best players

     Left out is whoever has a provisional rating, or has played no rated game for 30 days.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        kind (LeaderboardKind | Unset): `bots` are programs and the built-in levels.
        around (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[PlayerPage]
    """

    kwargs = _get_kwargs(
        cursor=cursor,
        limit=limit,
        kind=kind,
        around=around,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    kind: LeaderboardKind | Unset = UNSET,
    around: str | Unset = UNSET,
) -> PlayerPage | None:
    """List the best players

     Left out is whoever has a provisional rating, or has played no rated game for 30 days.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        kind (LeaderboardKind | Unset): `bots` are programs and the built-in levels.
        around (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        PlayerPage
    """

    return (
        await asyncio_detailed(
            client=client,
            cursor=cursor,
            limit=limit,
            kind=kind,
            around=around,
        )
    ).parsed
