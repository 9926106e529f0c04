from http import HTTPStatus
from typing import Any, Literal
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
    wait: float | Unset = 0.0,
    after: int | Unset = UNSET,
    until: Literal["my_turn"] | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    if not isinstance(if_none_match, Unset):
        headers["If-None-Match"] = if_none_match

    params: dict[str, Any] = {}

    params["legal_moves"] = legal_moves

    params["wait"] = wait

    params["after"] = after

    params["until"] = until

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/games/{id}".format(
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
    wait: float | Unset = 0.0,
    after: int | Unset = UNSET,
    until: Literal["my_turn"] | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> Response[Game]:
    """Read a game

     `wait` holds the answer until `after` and `until` are met or, without either, until the next change.
    When the time is up, the game is answered as it is.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        wait (float | Unset):  Default: 0.0.
        after (int | Unset):
        until (Literal['my_turn'] | Unset):
        if_none_match (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Game]
    """

    kwargs = _get_kwargs(
        id=id,
        legal_moves=legal_moves,
        wait=wait,
        after=after,
        until=until,
        if_none_match=if_none_match,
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
    wait: float | Unset = 0.0,
    after: int | Unset = UNSET,
    until: Literal["my_turn"] | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> Game | None:
    """Read a game

     `wait` holds the answer until `after` and `until` are met or, without either, until the next change.
    When the time is up, the game is answered as it is.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        wait (float | Unset):  Default: 0.0.
        after (int | Unset):
        until (Literal['my_turn'] | Unset):
        if_none_match (str | Unset):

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
        wait=wait,
        after=after,
        until=until,
        if_none_match=if_none_match,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    legal_moves: bool | Unset = False,
    wait: float | Unset = 0.0,
    after: int | Unset = UNSET,
    until: Literal["my_turn"] | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> Response[Game]:
    """Read a game

     `wait` holds the answer until `after` and `until` are met or, without either, until the next change.
    When the time is up, the game is answered as it is.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        wait (float | Unset):  Default: 0.0.
        after (int | Unset):
        until (Literal['my_turn'] | Unset):
        if_none_match (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Game]
    """

    kwargs = _get_kwargs(
        id=id,
        legal_moves=legal_moves,
        wait=wait,
        after=after,
        until=until,
        if_none_match=if_none_match,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    legal_moves: bool | Unset = False,
    wait: float | Unset = 0.0,
    after: int | Unset = UNSET,
    until: Literal["my_turn"] | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> Game | None:
    """Read a game

     `wait` holds the answer until `after` and `until` are met or, without either, until the next change.
    When the time is up, the game is answered as it is.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        wait (float | Unset):  Default: 0.0.
        after (int | Unset):
        until (Literal['my_turn'] | Unset):
        if_none_match (str | Unset):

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
            wait=wait,
            after=after,
            until=until,
            if_none_match=if_none_match,
        )
    ).parsed
