from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.match_request import MatchRequest
from ...models.seating import Seating
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    body: MatchRequest | Unset = UNSET,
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
        "url": "/v1/match",
        "params": params,
    }

    if not isinstance(body, Unset):
        _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Seating | None:
    if response.status_code == 200:
        return Seating.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[Seating]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: MatchRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Response[Seating]:
    """Be seated with strangers

     Joins the oldest public table that has just what was asked for, or opens one. A table whose people
    have gone is passed over, unless its clock is an hour or more. So keep a wait or a stream open. To
    stop waiting, `leave`.

    A player who already waits gets that seat again. A rated match prefers a near rating, and accepts
    more the longer the wait. There, asking again moves a player who waits alone to another table that
    has come within reach.

    Args:
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (MatchRequest | Unset): The kind of public game to be seated in.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Seating]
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
    body: MatchRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Seating | None:
    """Be seated with strangers

     Joins the oldest public table that has just what was asked for, or opens one. A table whose people
    have gone is passed over, unless its clock is an hour or more. So keep a wait or a stream open. To
    stop waiting, `leave`.

    A player who already waits gets that seat again. A rated match prefers a near rating, and accepts
    more the longer the wait. There, asking again moves a player who waits alone to another table that
    has come within reach.

    Args:
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (MatchRequest | Unset): The kind of public game to be seated in.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Seating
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
    body: MatchRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Response[Seating]:
    """Be seated with strangers

     Joins the oldest public table that has just what was asked for, or opens one. A table whose people
    have gone is passed over, unless its clock is an hour or more. So keep a wait or a stream open. To
    stop waiting, `leave`.

    A player who already waits gets that seat again. A rated match prefers a near rating, and accepts
    more the longer the wait. There, asking again moves a player who waits alone to another table that
    has come within reach.

    Args:
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (MatchRequest | Unset): The kind of public game to be seated in.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Seating]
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
    body: MatchRequest | Unset = UNSET,
    legal_moves: bool | Unset = False,
    idempotency_key: str | Unset = UNSET,
) -> Seating | None:
    """Be seated with strangers

     Joins the oldest public table that has just what was asked for, or opens one. A table whose people
    have gone is passed over, unless its clock is an hour or more. So keep a wait or a stream open. To
    stop waiting, `leave`.

    A player who already waits gets that seat again. A rated match prefers a near rating, and accepts
    more the longer the wait. There, asking again moves a player who waits alone to another table that
    has come within reach.

    Args:
        legal_moves (bool | Unset):  Default: False.
        idempotency_key (str | Unset):
        body (MatchRequest | Unset): The kind of public game to be seated in.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Seating
    """

    return (
        await asyncio_detailed(
            client=client,
            body=body,
            legal_moves=legal_moves,
            idempotency_key=idempotency_key,
        )
    ).parsed
