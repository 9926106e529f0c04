from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.created_competition import CreatedCompetition
from ...models.new_competition import NewCompetition
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    body: NewCompetition,
    idempotency_key: str | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    if not isinstance(idempotency_key, Unset):
        headers["Idempotency-Key"] = idempotency_key

    _kwargs: dict[str, Any] = {
        "method": "post",
        "url": "/v1/competitions",
    }

    _kwargs["json"] = body.to_dict()

    headers["Content-Type"] = "application/json"

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> CreatedCompetition | None:
    if response.status_code == 201:
        return CreatedCompetition.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[CreatedCompetition]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: NewCompetition,
    idempotency_key: str | Unset = UNSET,
) -> Response[CreatedCompetition]:
    """Create a competition

     The organizer is no entrant unless they join.

    Args:
        idempotency_key (str | Unset):
        body (NewCompetition): `same_deal` needs `closes_at`, and a tournament `turn_seconds`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CreatedCompetition]
    """

    kwargs = _get_kwargs(
        body=body,
        idempotency_key=idempotency_key,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    *,
    client: AuthenticatedClient | Client,
    body: NewCompetition,
    idempotency_key: str | Unset = UNSET,
) -> CreatedCompetition | None:
    """Create a competition

     The organizer is no entrant unless they join.

    Args:
        idempotency_key (str | Unset):
        body (NewCompetition): `same_deal` needs `closes_at`, and a tournament `turn_seconds`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CreatedCompetition
    """

    return sync_detailed(
        client=client,
        body=body,
        idempotency_key=idempotency_key,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    body: NewCompetition,
    idempotency_key: str | Unset = UNSET,
) -> Response[CreatedCompetition]:
    """Create a competition

     The organizer is no entrant unless they join.

    Args:
        idempotency_key (str | Unset):
        body (NewCompetition): `same_deal` needs `closes_at`, and a tournament `turn_seconds`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[CreatedCompetition]
    """

    kwargs = _get_kwargs(
        body=body,
        idempotency_key=idempotency_key,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    body: NewCompetition,
    idempotency_key: str | Unset = UNSET,
) -> CreatedCompetition | None:
    """Create a competition

     The organizer is no entrant unless they join.

    Args:
        idempotency_key (str | Unset):
        body (NewCompetition): `same_deal` needs `closes_at`, and a tournament `turn_seconds`.

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        CreatedCompetition
    """

    return (
        await asyncio_detailed(
            client=client,
            body=body,
            idempotency_key=idempotency_key,
        )
    ).parsed
