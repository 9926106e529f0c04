from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.moderated_player import ModeratedPlayer
from ...models.player_change import PlayerChange
from ...types import Response


def _get_kwargs(
    id: str,
    *,
    body: PlayerChange,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}

    _kwargs: dict[str, Any] = {
        "method": "patch",
        "url": "/v1/admin/players/{id}".format(
            id=quote(str(id), safe=""),
        ),
    }

    _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> ModeratedPlayer | None:
    if response.status_code == 200:
        return ModeratedPlayer.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[ModeratedPlayer]:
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
    body: PlayerChange,
) -> Response[ModeratedPlayer]:
    """Rename, ban or unrank a player, or lift a ban or an unranking

     A banned player's tokens get 403 `banned` within five seconds, as do their sign-ins, and they resign
    their games. An unranked one is on no leaderboard, and changes no rating.

    Args:
        id (str):
        body (PlayerChange): What is left out stays as it is.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[ModeratedPlayer]
    """

    kwargs = _get_kwargs(
        id=id,
        body=body,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: PlayerChange,
) -> ModeratedPlayer | None:
    """Rename, ban or unrank a player, or lift a ban or an unranking

     A banned player's tokens get 403 `banned` within five seconds, as do their sign-ins, and they resign
    their games. An unranked one is on no leaderboard, and changes no rating.

    Args:
        id (str):
        body (PlayerChange): What is left out stays as it is.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        ModeratedPlayer
    """

    return sync_detailed(
        id=id,
        client=client,
        body=body,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: PlayerChange,
) -> Response[ModeratedPlayer]:
    """Rename, ban or unrank a player, or lift a ban or an unranking

     A banned player's tokens get 403 `banned` within five seconds, as do their sign-ins, and they resign
    their games. An unranked one is on no leaderboard, and changes no rating.

    Args:
        id (str):
        body (PlayerChange): What is left out stays as it is.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[ModeratedPlayer]
    """

    kwargs = _get_kwargs(
        id=id,
        body=body,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: PlayerChange,
) -> ModeratedPlayer | None:
    """Rename, ban or unrank a player, or lift a ban or an unranking

     A banned player's tokens get 403 `banned` within five seconds, as do their sign-ins, and they resign
    their games. An unranked one is on no leaderboard, and changes no rating.

    Args:
        id (str):
        body (PlayerChange): What is left out stays as it is.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        ModeratedPlayer
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            body=body,
        )
    ).parsed
