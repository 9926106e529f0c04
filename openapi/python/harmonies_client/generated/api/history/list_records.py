from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.origin import Origin
from ...models.record_page import RecordPage
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    origin: Origin | Unset = UNSET,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    params["cursor"] = cursor

    params["limit"] = limit

    json_origin: str | Unset = UNSET
    if not isinstance(origin, Unset):
        json_origin = origin

    params["origin"] = json_origin

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/records",
        "params": params,
    }

    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> RecordPage | None:
    if response.status_code == 200:
        return RecordPage.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[RecordPage]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    origin: Origin | Unset = UNSET,
) -> Response[RecordPage]:
    """List the records of public games

     These are the archived ones, in which a lasting player sat. A reader who comes back with the last
    `next_cursor` gets each new one once. A cursor belongs to its `origin`.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        origin (Origin | Unset): `fixed_deal` if the creator chose the deal, and `imported` if the
            game came with moves. Later releases may add values.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[RecordPage]
    """

    kwargs = _get_kwargs(
        cursor=cursor,
        limit=limit,
        origin=origin,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    origin: Origin | Unset = UNSET,
) -> RecordPage | None:
    """List the records of public games

     These are the archived ones, in which a lasting player sat. A reader who comes back with the last
    `next_cursor` gets each new one once. A cursor belongs to its `origin`.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        origin (Origin | Unset): `fixed_deal` if the creator chose the deal, and `imported` if the
            game came with moves. Later releases may add values.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        RecordPage
    """

    return sync_detailed(
        client=client,
        cursor=cursor,
        limit=limit,
        origin=origin,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    origin: Origin | Unset = UNSET,
) -> Response[RecordPage]:
    """List the records of public games

     These are the archived ones, in which a lasting player sat. A reader who comes back with the last
    `next_cursor` gets each new one once. A cursor belongs to its `origin`.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        origin (Origin | Unset): `fixed_deal` if the creator chose the deal, and `imported` if the
            game came with moves. Later releases may add values.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[RecordPage]
    """

    kwargs = _get_kwargs(
        cursor=cursor,
        limit=limit,
        origin=origin,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    cursor: str | Unset = UNSET,
    limit: int | Unset = 20,
    origin: Origin | Unset = UNSET,
) -> RecordPage | None:
    """List the records of public games

     These are the archived ones, in which a lasting player sat. A reader who comes back with the last
    `next_cursor` gets each new one once. A cursor belongs to its `origin`.

    Args:
        cursor (str | Unset):
        limit (int | Unset):  Default: 20.
        origin (Origin | Unset): `fixed_deal` if the creator chose the deal, and `imported` if the
            game came with moves. Later releases may add values.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        RecordPage
    """

    return (
        await asyncio_detailed(
            client=client,
            cursor=cursor,
            limit=limit,
            origin=origin,
        )
    ).parsed
