from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.game_summary import GameSummary
from ...models.invitation import Invitation
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    body: Invitation | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/games/{id}/join/preview".format(
            id=quote(str(id), safe=""),
        ),
    }

    if not isinstance(body, Unset):
        _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> GameSummary | None:
    if response.status_code == 200:
        return GameSummary.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[GameSummary]:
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
    body: Invitation | Unset = UNSET,
) -> Response[GameSummary]:
    """See a table before joining it

     Nothing is stored. With the invite it shows a private table too, so that a guest can learn its
    rules, and whether a seat is left.

    Args:
        id (str):
        body (Invitation | Unset): What lets the caller join. Only a public game needs no
            `invite`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[GameSummary]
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
    body: Invitation | Unset = UNSET,
) -> GameSummary | None:
    """See a table before joining it

     Nothing is stored. With the invite it shows a private table too, so that a guest can learn its
    rules, and whether a seat is left.

    Args:
        id (str):
        body (Invitation | Unset): What lets the caller join. Only a public game needs no
            `invite`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        GameSummary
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
    body: Invitation | Unset = UNSET,
) -> Response[GameSummary]:
    """See a table before joining it

     Nothing is stored. With the invite it shows a private table too, so that a guest can learn its
    rules, and whether a seat is left.

    Args:
        id (str):
        body (Invitation | Unset): What lets the caller join. Only a public game needs no
            `invite`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[GameSummary]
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
    body: Invitation | Unset = UNSET,
) -> GameSummary | None:
    """See a table before joining it

     Nothing is stored. With the invite it shows a private table too, so that a guest can learn its
    rules, and whether a seat is left.

    Args:
        id (str):
        body (Invitation | Unset): What lets the caller join. Only a public game needs no
            `invite`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        GameSummary
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            body=body,
        )
    ).parsed
