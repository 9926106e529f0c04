from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.bot_seat import BotSeat
from ...models.game import Game
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    n: int,
    *,
    body: BotSeat,
    legal_moves: bool | Unset = False,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}

    params: dict[str, Any] = {}

    params["legal_moves"] = legal_moves

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "put",
        "url": "/v1/games/{id}/seats/{n}".format(
            id=quote(str(id), safe=""),
            n=quote(str(n), safe=""),
        ),
        "params": params,
    }

    _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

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
    n: int,
    *,
    client: AuthenticatedClient | Client,
    body: BotSeat,
    legal_moves: bool | Unset = False,
) -> Response[Game]:
    """Give an open seat to a bot

     Only the host may. Sending the same again changes nothing.

    Args:
        id (str):
        n (int):
        legal_moves (bool | Unset):  Default: False.
        body (BotSeat): A seat that the server's bot plays.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Game]
    """

    kwargs = _get_kwargs(
        id=id,
        n=n,
        body=body,
        legal_moves=legal_moves,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    n: int,
    *,
    client: AuthenticatedClient | Client,
    body: BotSeat,
    legal_moves: bool | Unset = False,
) -> Game | None:
    """Give an open seat to a bot

     Only the host may. Sending the same again changes nothing.

    Args:
        id (str):
        n (int):
        legal_moves (bool | Unset):  Default: False.
        body (BotSeat): A seat that the server's bot plays.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Game
    """

    return sync_detailed(
        id=id,
        n=n,
        client=client,
        body=body,
        legal_moves=legal_moves,
    ).parsed


async def asyncio_detailed(
    id: str,
    n: int,
    *,
    client: AuthenticatedClient | Client,
    body: BotSeat,
    legal_moves: bool | Unset = False,
) -> Response[Game]:
    """Give an open seat to a bot

     Only the host may. Sending the same again changes nothing.

    Args:
        id (str):
        n (int):
        legal_moves (bool | Unset):  Default: False.
        body (BotSeat): A seat that the server's bot plays.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Game]
    """

    kwargs = _get_kwargs(
        id=id,
        n=n,
        body=body,
        legal_moves=legal_moves,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    n: int,
    *,
    client: AuthenticatedClient | Client,
    body: BotSeat,
    legal_moves: bool | Unset = False,
) -> Game | None:
    """Give an open seat to a bot

     Only the host may. Sending the same again changes nothing.

    Args:
        id (str):
        n (int):
        legal_moves (bool | Unset):  Default: False.
        body (BotSeat): A seat that the server's bot plays.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Game
    """

    return (
        await asyncio_detailed(
            id=id,
            n=n,
            client=client,
            body=body,
            legal_moves=legal_moves,
        )
    ).parsed
