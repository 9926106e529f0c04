from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.frame_page import FramePage
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    start: int | Unset = 0,
    limit: int | Unset = 1000,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["start"] = start

    params["limit"] = limit

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/games/{id}/frames".format(
            id=quote(str(id), safe=""),
        ),
        "params": params,
    }

    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> FramePage | None:
    if response.status_code == 200:
        return FramePage.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[FramePage]:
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
    start: int | Unset = 0,
    limit: int | Unset = 1000,
) -> Response[FramePage]:
    """Replay a game, move by move

     Frame 0 is the start, and frame n follows the record's nth move, so moves that were taken back have
    none. The last frame is the game as it stands. Each shows the caller only what they could see then.

    Args:
        id (str):
        start (int | Unset):  Default: 0.
        limit (int | Unset):  Default: 1000.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[FramePage]
    """

    kwargs = _get_kwargs(
        id=id,
        start=start,
        limit=limit,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    start: int | Unset = 0,
    limit: int | Unset = 1000,
) -> FramePage | None:
    """Replay a game, move by move

     Frame 0 is the start, and frame n follows the record's nth move, so moves that were taken back have
    none. The last frame is the game as it stands. Each shows the caller only what they could see then.

    Args:
        id (str):
        start (int | Unset):  Default: 0.
        limit (int | Unset):  Default: 1000.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        FramePage
    """

    return sync_detailed(
        id=id,
        client=client,
        start=start,
        limit=limit,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    start: int | Unset = 0,
    limit: int | Unset = 1000,
) -> Response[FramePage]:
    """Replay a game, move by move

     Frame 0 is the start, and frame n follows the record's nth move, so moves that were taken back have
    none. The last frame is the game as it stands. Each shows the caller only what they could see then.

    Args:
        id (str):
        start (int | Unset):  Default: 0.
        limit (int | Unset):  Default: 1000.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[FramePage]
    """

    kwargs = _get_kwargs(
        id=id,
        start=start,
        limit=limit,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    start: int | Unset = 0,
    limit: int | Unset = 1000,
) -> FramePage | None:
    """Replay a game, move by move

     Frame 0 is the start, and frame n follows the record's nth move, so moves that were taken back have
    none. The last frame is the game as it stands. Each shows the caller only what they could see then.

    Args:
        id (str):
        start (int | Unset):  Default: 0.
        limit (int | Unset):  Default: 1000.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        FramePage
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            start=start,
            limit=limit,
        )
    ).parsed
