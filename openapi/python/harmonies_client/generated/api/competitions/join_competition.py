from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.competition import Competition
from ...models.competition_invite import CompetitionInvite
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    body: CompetitionInvite | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/competitions/{id}/join".format(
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
) -> Competition | None:
    if response.status_code == 200:
        return Competition.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[Competition]:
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
) -> Response[Competition]:
    """Enter a competition

     Joining again changes nothing. A tournament ignores blocks, as its `notice` says.

    Args:
        id (str):
        body (CompetitionInvite | Unset): An unlisted competition needs its invite, the first
            time.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Competition]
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
    body: CompetitionInvite | Unset = UNSET,
) -> Competition | None:
    """Enter a competition

     Joining again changes nothing. A tournament ignores blocks, as its `notice` says.

    Args:
        id (str):
        body (CompetitionInvite | Unset): An unlisted competition needs its invite, the first
            time.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Competition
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
    body: CompetitionInvite | Unset = UNSET,
) -> Response[Competition]:
    """Enter a competition

     Joining again changes nothing. A tournament ignores blocks, as its `notice` says.

    Args:
        id (str):
        body (CompetitionInvite | Unset): An unlisted competition needs its invite, the first
            time.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Competition]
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
    body: CompetitionInvite | Unset = UNSET,
) -> Competition | None:
    """Enter a competition

     Joining again changes nothing. A tournament ignores blocks, as its `notice` says.

    Args:
        id (str):
        body (CompetitionInvite | Unset): An unlisted competition needs its invite, the first
            time.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Competition
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            body=body,
        )
    ).parsed
