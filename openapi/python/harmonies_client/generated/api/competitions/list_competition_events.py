from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.competition_feed import CompetitionFeed
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    after: str | Unset = "0-0",
    wait: float | Unset = 0.0,
    limit: int | Unset = 1000,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["after"] = after

    params["wait"] = wait

    params["limit"] = limit

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/competitions/{id}/events".format(
            id=quote(str(id), safe=""),
        ),
        "params": params,
    }

    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> CompetitionFeed | None:
    if response.status_code == 200:
        return CompetitionFeed.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[CompetitionFeed]:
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
    after: str | Unset = "0-0",
    wait: float | Unset = 0.0,
    limit: int | Unset = 1000,
) -> Response[CompetitionFeed]:
    """Read what has happened in a competition and all its games

     Each event comes once and in order. `wait` holds the answer until there is one.

    Args:
        id (str):
        after (str | Unset):  Default: '0-0'.
        wait (float | Unset):  Default: 0.0.
        limit (int | Unset):  Default: 1000.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CompetitionFeed]
    """

    kwargs = _get_kwargs(
        id=id,
        after=after,
        wait=wait,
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
    after: str | Unset = "0-0",
    wait: float | Unset = 0.0,
    limit: int | Unset = 1000,
) -> CompetitionFeed | None:
    """Read what has happened in a competition and all its games

     Each event comes once and in order. `wait` holds the answer until there is one.

    Args:
        id (str):
        after (str | Unset):  Default: '0-0'.
        wait (float | Unset):  Default: 0.0.
        limit (int | Unset):  Default: 1000.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CompetitionFeed
    """

    return sync_detailed(
        id=id,
        client=client,
        after=after,
        wait=wait,
        limit=limit,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = "0-0",
    wait: float | Unset = 0.0,
    limit: int | Unset = 1000,
) -> Response[CompetitionFeed]:
    """Read what has happened in a competition and all its games

     Each event comes once and in order. `wait` holds the answer until there is one.

    Args:
        id (str):
        after (str | Unset):  Default: '0-0'.
        wait (float | Unset):  Default: 0.0.
        limit (int | Unset):  Default: 1000.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CompetitionFeed]
    """

    kwargs = _get_kwargs(
        id=id,
        after=after,
        wait=wait,
        limit=limit,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    after: str | Unset = "0-0",
    wait: float | Unset = 0.0,
    limit: int | Unset = 1000,
) -> CompetitionFeed | None:
    """Read what has happened in a competition and all its games

     Each event comes once and in order. `wait` holds the answer until there is one.

    Args:
        id (str):
        after (str | Unset):  Default: '0-0'.
        wait (float | Unset):  Default: 0.0.
        limit (int | Unset):  Default: 1000.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CompetitionFeed
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            after=after,
            wait=wait,
            limit=limit,
        )
    ).parsed
