from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.legal_moves import LegalMoves
from ...models.move_type import MoveType
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    type_: MoveType | Unset = UNSET,
    effects: bool | Unset = False,
) -> dict[str, Any]:

    params: dict[str, Any] = {}

    json_type_: str | Unset = UNSET
    if not isinstance(type_, Unset):
        json_type_ = type_

    params["type"] = json_type_

    params["effects"] = effects

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/games/{id}/legal-moves".format(
            id=quote(str(id), safe=""),
        ),
        "params": params,
    }

    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> LegalMoves | None:
    if response.status_code == 200:
        return LegalMoves.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[LegalMoves]:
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
    type_: MoveType | Unset = UNSET,
    effects: bool | Unset = False,
) -> Response[LegalMoves]:
    """List what the seat to move may do

    Args:
        id (str):
        type_ (MoveType | Unset): A move's `type`.
        effects (bool | Unset):  Default: False.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[LegalMoves]
    """

    kwargs = _get_kwargs(
        id=id,
        type_=type_,
        effects=effects,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    type_: MoveType | Unset = UNSET,
    effects: bool | Unset = False,
) -> LegalMoves | None:
    """List what the seat to move may do

    Args:
        id (str):
        type_ (MoveType | Unset): A move's `type`.
        effects (bool | Unset):  Default: False.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        LegalMoves
    """

    return sync_detailed(
        id=id,
        client=client,
        type_=type_,
        effects=effects,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    type_: MoveType | Unset = UNSET,
    effects: bool | Unset = False,
) -> Response[LegalMoves]:
    """List what the seat to move may do

    Args:
        id (str):
        type_ (MoveType | Unset): A move's `type`.
        effects (bool | Unset):  Default: False.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[LegalMoves]
    """

    kwargs = _get_kwargs(
        id=id,
        type_=type_,
        effects=effects,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    type_: MoveType | Unset = UNSET,
    effects: bool | Unset = False,
) -> LegalMoves | None:
    """List what the seat to move may do

    Args:
        id (str):
        type_ (MoveType | Unset): A move's `type`.
        effects (bool | Unset):  Default: False.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        LegalMoves
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            type_=type_,
            effects=effects,
        )
    ).parsed
