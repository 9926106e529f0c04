from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.competition_game import CompetitionGame
from ...models.decision import Decision
from ...types import Response


def _get_kwargs(
    id: str,
    game: str,
    *,
    body: Decision,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/competitions/{id}/games/{game}/result".format(
            id=quote(str(id), safe=""),
            game=quote(str(game), safe=""),
        ),
    }

    _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> CompetitionGame | None:
    if response.status_code == 200:
        return CompetitionGame.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[CompetitionGame]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    id: str,
    game: str,
    *,
    client: AuthenticatedClient | Client,
    body: Decision,
) -> Response[CompetitionGame]:
    """Decide a game of my tournament

     It changes the standings, and no rating. A running game ends for nobody's record, but for a rated
    one against a built-in bot in which both have moved.

    Args:
        id (str):
        game (str):
        body (Decision): The result that a game is to have in the standings.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CompetitionGame]
    """

    kwargs = _get_kwargs(
        id=id,
        game=game,
        body=body,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    game: str,
    *,
    client: AuthenticatedClient | Client,
    body: Decision,
) -> CompetitionGame | None:
    """Decide a game of my tournament

     It changes the standings, and no rating. A running game ends for nobody's record, but for a rated
    one against a built-in bot in which both have moved.

    Args:
        id (str):
        game (str):
        body (Decision): The result that a game is to have in the standings.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CompetitionGame
    """

    return sync_detailed(
        id=id,
        game=game,
        client=client,
        body=body,
    ).parsed


async def asyncio_detailed(
    id: str,
    game: str,
    *,
    client: AuthenticatedClient | Client,
    body: Decision,
) -> Response[CompetitionGame]:
    """Decide a game of my tournament

     It changes the standings, and no rating. A running game ends for nobody's record, but for a rated
    one against a built-in bot in which both have moved.

    Args:
        id (str):
        game (str):
        body (Decision): The result that a game is to have in the standings.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CompetitionGame]
    """

    kwargs = _get_kwargs(
        id=id,
        game=game,
        body=body,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    game: str,
    *,
    client: AuthenticatedClient | Client,
    body: Decision,
) -> CompetitionGame | None:
    """Decide a game of my tournament

     It changes the standings, and no rating. A running game ends for nobody's record, but for a rated
    one against a built-in bot in which both have moved.

    Args:
        id (str):
        game (str):
        body (Decision): The result that a game is to have in the standings.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CompetitionGame
    """

    return (
        await asyncio_detailed(
            id=id,
            game=game,
            client=client,
            body=body,
        )
    ).parsed
