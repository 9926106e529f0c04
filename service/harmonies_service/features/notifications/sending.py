"""One HTTP request to a receiver, and what came of it."""

import asyncio
import os
import ssl
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime

import httpx

from harmonies_service.features.notifications.store import Attempt
from harmonies_service.tls import system_trust

ANSWER_SECONDS = 15


async def send(url: str, body: str, headers: dict[str, str], now: int) -> tuple[Attempt, int]:
    """Also gives the milliseconds for which the receiver asks to be left alone. Never raises."""
    try:
        # A client of its own, so that receivers share no pool and no cookies. No body is read.
        async with (
            asyncio.timeout(ANSWER_SECONDS),
            httpx.AsyncClient(verify=system_trust(), trust_env=False, timeout=None) as client,
            client.stream("POST", url, content=body, headers=headers) as answer,
        ):
            attempt = Attempt(now, answer.status_code)
            return attempt, 0 if attempt.ok else _pause(answer.headers.get("retry-after", ""), now)
    except TimeoutError:
        return Attempt(now, None, f"No answer within {ANSWER_SECONDS} s."), 0
    # Beside its own HTTPError, httpx lets out InvalidURL and the errors of ssl, idna and anyio.
    except Exception as error:
        return Attempt(now, None, f"The connection failed ({_cause(error)})."), 0


def _pause(retry_after: str, now: int) -> int:
    """The header holds seconds or a date. Anything else asks for nothing."""
    with suppress(ValueError, OverflowError):
        if retry_after.isdecimal():
            return int(retry_after) * 1000
        date = parsedate_to_datetime(retry_after)
        return max(int(date.replace(tzinfo=date.tzinfo or UTC).timestamp()) * 1000 - now, 0)
    return 0


def _cause(error: BaseException) -> str:
    """Players read it, so it quotes neither the receiver's address nor what that sent."""
    kind, reason = type(error).__name__, None
    link: BaseException | None = error
    while link and not reason:
        if isinstance(link, ssl.SSLError):
            reason = getattr(link, "verify_message", None) or getattr(link, "reason", None)
        elif isinstance(link, OSError) and link.errno:
            reason = os.strerror(link.errno) if link.errno > 0 else link.strerror
        grouped = link.exceptions[0] if isinstance(link, BaseExceptionGroup) else None
        link = grouped or link.__cause__ or link.__context__
    return f"{kind}: {reason}" if reason else kind
