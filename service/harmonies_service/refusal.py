"""Requests that the service turns down, and the code for each reason."""

from enum import Enum
from typing import Any, Literal

from msgspec import Struct


class Code(Enum):
    """On the wire, a code is its name in lower case. A meaning may quote the settings `s`."""

    MALFORMED_REQUEST = (
        400,
        "Malformed request",
        "the body is not JSON, or is nested more than {s.max_nesting} deep.",
    )
    UNAUTHENTICATED = (
        401,
        "Unauthenticated",
        "a token or API key is wrong, or is needed and missing.",
    )
    FORBIDDEN = 403, "Forbidden", "the token or invite does not allow this."
    BANNED = 403, "Banned", "a moderator has banned the player."
    HINTS_DISABLED = 403, "Hints are disabled", "the game was created without `hints`."
    NOT_FOUND = 404, "Not found", "it does not exist, has expired, or is private."
    METHOD_NOT_ALLOWED = 405, "Method not allowed", "the route takes other methods."
    ILLEGAL_MOVE = 409, "Illegal move", "the move at `move_index` breaks `rule`."
    NOT_YOUR_TURN = 409, "Not your turn", "another seat is to move."
    STALE_VERSION = 409, "Stale version", "the game is at `version`, not at `expected_version`."
    GAME_NOT_PLAYING = 409, "The game is not in play", "the game has not started, or is over."
    GAME_NOT_OVER = 409, "The game is not over", "the game is still under way."
    GAME_FULL = 409, "The game is full", "no such seat is open."
    TOO_EARLY = 409, "Too early", "the game cannot be claimed yet, or the competition not begin."
    NOTHING_TO_UNDO = 409, "Nothing to undo", "this turn has fewer moves that can be taken back."
    LIMIT_REACHED = 409, "Limit reached", "there are as many of these as there may be."
    COMPETITION_CLOSED = 409, "Competition closed", "the competition has begun, or is over."
    IDENTITY_TAKEN = 409, "Identity taken", "another player signs in with this identity."
    PRECONDITION_FAILED = 412, "Precondition failed", "`If-Match` is not the current `ETag`."
    TOO_LARGE = 413, "Request too large", "the body has more than {s.max_body_bytes} bytes."
    UNSUPPORTED_MEDIA_TYPE = (
        415,
        "Unsupported media type",
        "the body is not `application/json`, or is compressed.",
    )
    INVALID_REQUEST = (
        422,
        "Invalid request",
        "`errors` points at each fault in the body, a parameter or a header.",
    )
    IDEMPOTENCY_KEY_REUSED = (
        422,
        "Idempotency key reused",
        "the `Idempotency-Key` came with another request before.",
    )
    RATE_LIMITED = 429, "Rate limited", "too many requests or open waits. Wait for `Retry-After`."
    INTERNAL_ERROR = 500, "Internal error", "a fault in the server. Report the `X-Request-Id`."
    UNREADABLE_DATA = (
        500,
        "Stored data is unreadable",
        "stored data is damaged, or comes from a later release.",
    )
    UNAVAILABLE = 503, "Unavailable", "the server cannot do this now. Retry after `Retry-After`."

    def __init__(self, status: int, title: str, meaning: str) -> None:
        self.status, self.title, self.meaning = status, title, meaning

    def __str__(self) -> str:
        return self.name.lower()


FieldCode = Literal[
    "unknown_field", "missing_field", "given_twice", "wrong_type", "wrong_format", "unknown_value",
    "too_small", "too_large", "too_short", "too_long", "not_visible", "impossible", "not_allowed",
]  # fmt: skip


class FieldError(Struct, frozen=True):
    """A fault in a request. `pointer` leads into the body, or names a parameter or header."""

    pointer: str
    detail: str
    code: FieldCode


class Refusal(Exception):
    """The request has changed nothing. `fields` are further fields of the Problem to answer."""

    def __init__(self, code: Code, detail: str, *, retry_after: int = 1, **fields: Any) -> None:
        super().__init__(detail)
        self.code, self.detail, self.retry_after, self.fields = code, detail, retry_after, fields


class Revoked(Refusal):
    """The caller's token no longer holds, so even a retry does not get its first answer again."""


def invalid(pointer: str, detail: str, code: FieldCode) -> Refusal:
    return invalid_fields([FieldError(pointer, detail, code)])


def invalid_fields(errors: list[FieldError]) -> Refusal:
    first = errors[0]
    detail = f"{first.pointer}: {first.detail}" if first.pointer else first.detail
    more = f" ({len(errors) - 1} more in `errors`.)" if len(errors) > 1 else ""
    return Refusal(Code.INVALID_REQUEST, detail + more, errors=errors)
