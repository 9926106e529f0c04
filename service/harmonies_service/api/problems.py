"""Every error as problem details (RFC 9457)."""

import logging
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from harmonies_engine import Rule
from harmonies_service.api.replies import NO_STORE, Reply, encode
from harmonies_service.games.refusal import Code, FieldError, Refusal
from harmonies_service.store.errors import Unavailable, Unreadable

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
CODES: dict[Code, tuple[int, str]] = {
    "malformed_request": (400, "Malformed request"),
    "unauthenticated": (401, "Unauthenticated"),
    "forbidden": (403, "Forbidden"),
    "hints_disabled": (403, "Hints are disabled"),
    "not_found": (404, "Not found"),
    "method_not_allowed": (405, "Method not allowed"),
    "illegal_move": (409, "Illegal move"),
    "not_your_turn": (409, "Not your turn"),
    "stale_version": (409, "Stale version"),
    "game_not_playing": (409, "The game is not in play"),
    "game_not_over": (409, "The game is not over"),
    "game_full": (409, "The game is full"),
    "nothing_to_undo": (409, "Nothing to undo"),
    "too_large": (413, "Request too large"),
    "unsupported_media_type": (415, "Unsupported media type"),
    "invalid_request": (422, "Invalid request"),
    "idempotency_key_reused": (422, "Idempotency key reused"),
    "rate_limited": (429, "Rate limited"),
    "internal_error": (500, "Internal error"),
    "unreadable_data": (500, "Stored data is unreadable"),
    "unavailable": (503, "Unavailable"),
}


class Problem(Struct):
    """Why a request failed. Programs go by `code`, and people by `detail`."""

    status: int
    title: str
    detail: str
    code: Code
    errors: Annotated[list[FieldError], Meta(description="With `invalid_request`.")] | UnsetType = (
        UNSET
    )
    move_index: Annotated[int, Meta(description="With `illegal_move`.")] | UnsetType = UNSET
    rule: Rule | UnsetType = UNSET
    version: Annotated[int, Meta(description="With `stale_version`.")] | UnsetType = UNSET


def problem_reply(error: Exception) -> Reply:
    refusal = _as_refusal(error)
    status, title = CODES[refusal.code]
    problem = Problem(status, title, refusal.detail, refusal.code)
    for field in ("errors", "move_index", "rule", "version"):
        if (value := getattr(refusal, field)) is not None:
            setattr(problem, field, value)
    headers = [NO_STORE]
    if status == 401:
        headers.append((b"www-authenticate", b"Bearer"))
    if status in (429, 503):
        headers.append((b"retry-after", b"%d" % refusal.retry_after))
    return Reply(encode(problem), MEDIA_TYPE.encode(), headers, status)


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Unavailable):
        log.warning("Redis is unavailable: %s", error)
        return Refusal(
            "unavailable",
            "The game store is unavailable. Try again, with the same Idempotency-Key if any.",
        )
    if isinstance(error, Unreadable):
        log.error("unreadable data: %s", error)
        return Refusal("unreadable_data", str(error))
    log.error("request failed", exc_info=error)
    return Refusal("internal_error", "The server failed. Report this answer's X-Request-Id.")
