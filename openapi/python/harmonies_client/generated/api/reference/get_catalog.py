from http import HTTPStatus
from typing import Any

import httpx

from ... import errors
from ...client import AuthenticatedClient, Client
from ...models.catalog import Catalog
from ...models.language import Language
from ...types import UNSET, Response, Unset


def _get_kwargs(
    *,
    lang: Language | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> dict[str, Any]:
    headers: dict[str, Any] = {}
    if not isinstance(if_none_match, Unset):
        headers["If-None-Match"] = if_none_match

    params: dict[str, Any] = {}

    json_lang: str | Unset = UNSET
    if not isinstance(lang, Unset):
        json_lang = lang

    params["lang"] = json_lang

    params = {k: v for k, v in params.items() if v is not UNSET and v is not None}

    _kwargs: dict[str, Any] = {
        "method": "get",
        "url": "/v1/catalog",
        "params": params,
    }

    _kwargs["headers"] = headers
    return _kwargs


def _parse_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Catalog | None:
    if response.status_code == 200:
        return Catalog.from_dict(response.json())

    if client.raise_on_unexpected_status:
        raise errors.UnexpectedStatus(response.status_code, response.content)
    return None


def _build_response(
    *, client: AuthenticatedClient | Client, response: httpx.Response
) -> Response[Catalog]:
    return Response(
        status_code=HTTPStatus(response.status_code),
        content=response.content,
        headers=response.headers,
        parsed=_parse_response(client=client, response=response),
    )


def sync_detailed(
    *,
    client: AuthenticatedClient | Client,
    lang: Language | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> Response[Catalog]:
    """Read boards, tokens, cards, point scales, bot levels and limits

    Args:
        lang (Language | Unset): A language in which the cards have names. Later releases may add
            values.
        if_none_match (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Catalog]
    """

    kwargs = _get_kwargs(
        lang=lang,
        if_none_match=if_none_match,
    )

    response = client.get_httpx_client().request(
        **kwargs,
    )

    return _build_response(client=client, response=response)


def sync(
    *,
    client: AuthenticatedClient | Client,
    lang: Language | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> Catalog | None:
    """Read boards, tokens, cards, point scales, bot levels and limits

    Args:
        lang (Language | Unset): A language in which the cards have names. Later releases may add
            values.
        if_none_match (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Catalog
    """

    return sync_detailed(
        client=client,
        lang=lang,
        if_none_match=if_none_match,
    ).parsed


async def asyncio_detailed(
    *,
    client: AuthenticatedClient | Client,
    lang: Language | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> Response[Catalog]:
    """Read boards, tokens, cards, point scales, bot levels and limits

    Args:
        lang (Language | Unset): A language in which the cards have names. Later releases may add
            values.
        if_none_match (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Response[Catalog]
    """

    kwargs = _get_kwargs(
        lang=lang,
        if_none_match=if_none_match,
    )

    response = await client.get_async_httpx_client().request(**kwargs)

    return _build_response(client=client, response=response)


async def asyncio(
    *,
    client: AuthenticatedClient | Client,
    lang: Language | Unset = UNSET,
    if_none_match: str | Unset = UNSET,
) -> Catalog | None:
    """Read boards, tokens, cards, point scales, bot levels and limits

    Args:
        lang (Language | Unset): A language in which the cards have names. Later releases may add
            values.
        if_none_match (str | Unset):

    Raises:
        errors.UnexpectedStatus: If the server returns an undocumented status code and Client.raise_on_unexpected_status is True.
        httpx.TimeoutException: If the request takes longer than Client.timeout.

    Returns:
        Catalog
    """

    return (
        await asyncio_detailed(
            client=client,
            lang=lang,
            if_none_match=if_none_match,
        )
    ).parsed
