from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.created_game import CreatedGame
from ...models.new_game import NewGame
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    body: NewGame,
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
        "url": "/v1/games",
        "params": params,
    }

    _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> CreatedGame | None:
    if response.status_code == 201:
        return CreatedGame.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[CreatedGame]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: NewGame,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Response[CreatedGame]:
    """Create a game

     It starts as soon as no seat is `open`. The answer shows it as the first `player` seat sees it, and
    a player token takes that seat. A game's record is a valid body.

    Args:
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (NewGame): A game to create. One seat makes it the solo game.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CreatedGame]
    """

    kwargs = _get_kwargs(
        body=body,
        legal_moves=legal_moves,
        idempotency_key=idempotency_key,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    *,
    client: AuthenticatedClient | Client,
    body: NewGame,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> CreatedGame | None:
    """Create a game

     It starts as soon as no seat is `open`. The answer shows it as the first `player` seat sees it, and
    a player token takes that seat. A game's record is a valid body.

    Args:
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (NewGame): A game to create. One seat makes it the solo game.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CreatedGame
    """

    return sync_detailed(
        client=client,
        body=body,
        legal_moves=legal_moves,
        idempotency_key=idempotency_key,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: NewGame,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Response[CreatedGame]:
    """Create a game

     It starts as soon as no seat is `open`. The answer shows it as the first `player` seat sees it, and
    a player token takes that seat. A game's record is a valid body.

    Args:
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (NewGame): A game to create. One seat makes it the solo game.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CreatedGame]
    """

    kwargs = _get_kwargs(
        body=body,
        legal_moves=legal_moves,
        idempotency_key=idempotency_key,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    body: NewGame,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> CreatedGame | None:
    """Create a game

     It starts as soon as no seat is `open`. The answer shows it as the first `player` seat sees it, and
    a player token takes that seat. A game's record is a valid body.

    Args:
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (NewGame): A game to create. One seat makes it the solo game.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CreatedGame
    """

    return (
        await asyncio_detailed(
            client=client,
            body=body,
            legal_moves=legal_moves,
            idempotency_key=idempotency_key,
        )
    ).parsed
