from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.hint import Hint
from ...models.new_hint import NewHint
from ...types import UNSET, Response, Unset


def _get_kwargs(
    id: str,
    *,
    body: NewHint | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    if not isinstance(idempotency_key, Unset):
        headers["Idempotency-Key"] = idempotency_key

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/games/{id}/hints".format(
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
) -> Hint | None:
    if response.status_code == 202:
        return Hint.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[Hint]:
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
    body: NewHint | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> Response[Hint]:
    """Ask how the bot would finish this turn

     Read the answer at `Location`. Asking does not change the game, and no other seat learns of it
    before the end. The seat's result then counts in no statistics.

    Args:
        id (str):
        idempotency_key (str | Unset):
        body (NewHint | Unset): Which bot to ask.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Hint]
    """

    kwargs = _get_kwargs(
        id=id,
        body=body,
        idempotency_key=idempotency_key,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: NewHint | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> Hint | None:
    """Ask how the bot would finish this turn

     Read the answer at `Location`. Asking does not change the game, and no other seat learns of it
    before the end. The seat's result then counts in no statistics.

    Args:
        id (str):
        idempotency_key (str | Unset):
        body (NewHint | Unset): Which bot to ask.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Hint
    """

    return sync_detailed(
        id=id,
        client=client,
        body=body,
        idempotency_key=idempotency_key,
    ).parsed


async def asyncio_detailed(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: NewHint | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> Response[Hint]:
    """Ask how the bot would finish this turn

     Read the answer at `Location`. Asking does not change the game, and no other seat learns of it
    before the end. The seat's result then counts in no statistics.

    Args:
        id (str):
        idempotency_key (str | Unset):
        body (NewHint | Unset): Which bot to ask.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Hint]
    """

    kwargs = _get_kwargs(
        id=id,
        body=body,
        idempotency_key=idempotency_key,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    id: str,
    *,
    client: AuthenticatedClient | Client,
    body: NewHint | Unset = UNSET,
    idempotency_key: str | Unset = UNSET,
) -> Hint | None:
    """Ask how the bot would finish this turn

     Read the answer at `Location`. Asking does not change the game, and no other seat learns of it
    before the end. The seat's result then counts in no statistics.

    Args:
        id (str):
        idempotency_key (str | Unset):
        body (NewHint | Unset): Which bot to ask.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Hint
    """

    return (
        await asyncio_detailed(
            id=id,
            client=client,
            body=body,
            idempotency_key=idempotency_key,
        )
    ).parsed
