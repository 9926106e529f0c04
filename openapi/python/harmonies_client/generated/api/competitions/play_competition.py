from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.competition_invite import CompetitionInvite
from ...models.created_game import CreatedGame
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    body: CompetitionInvite | Unset = UNSET,
    legal_moves: bool | Unset = False,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}

    params: dict[str, Any] = {}

    params["legal_moves"] = legal_moves

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/competitions/{id}/play".format(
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
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: CompetitionInvite | Unset = UNSET,
    legal_moves: bool | Unset = False,
) -> Response[CreatedGame]:
    """Play the deal of a `same_deal` competition, and join if need be

     There is one attempt, so asking again gives the same game. The seat's token is the caller's own. The
    game has no host, so `host_token` and `invite` are empty.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        body (CompetitionInvite | Unset): An unlisted competition needs its invite, the first
            time.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CreatedGame]
    """

    kwargs = _get_kwargs(
        id=id,
        body=body,
        legal_moves=legal_moves,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: CompetitionInvite | Unset = UNSET,
    legal_moves: bool | Unset = False,
) -> CreatedGame | None:
    """Play the deal of a `same_deal` competition, and join if need be

     There is one attempt, so asking again gives the same game. The seat's token is the caller's own. The
    game has no host, so `host_token` and `invite` are empty.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        body (CompetitionInvite | Unset): An unlisted competition needs its invite, the first
            time.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CreatedGame
    """

    return sync_detailed(
        id=id,
        client=client,
        body=body,
        legal_moves=legal_moves,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: CompetitionInvite | Unset = UNSET,
    legal_moves: bool | Unset = False,
) -> Response[CreatedGame]:
    """Play the deal of a `same_deal` competition, and join if need be

     There is one attempt, so asking again gives the same game. The seat's token is the caller's own. The
    game has no host, so `host_token` and `invite` are empty.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        body (CompetitionInvite | Unset): An unlisted competition needs its invite, the first
            time.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CreatedGame]
    """

    kwargs = _get_kwargs(
        id=id,
        body=body,
        legal_moves=legal_moves,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: CompetitionInvite | Unset = UNSET,
    legal_moves: bool | Unset = False,
) -> CreatedGame | None:
    """Play the deal of a `same_deal` competition, and join if need be

     There is one attempt, so asking again gives the same game. The seat's token is the caller's own. The
    game has no host, so `host_token` and `invite` are empty.

    Args:
        id (str):
        legal_moves (bool | Unset):  Default: False.
        body (CompetitionInvite | Unset): An unlisted competition needs its invite, the first
            time.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CreatedGame
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            body=body,
            legal_moves=legal_moves,
        )
    ).parsed
