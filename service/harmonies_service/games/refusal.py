"""A request that the service turns down. It has changed nothing."""

from typing import Literal

from msgspec import Struct

from harmonies_engine import Rule

Code = Literal[
    "malformed_request",
    "unauthenticated",
    "forbidden",
    "hints_disabled",
    "not_found",
    "method_not_allowed",
    "illegal_move",
    "not_your_turn",
    "stale_version",
    "game_not_playing",
    "game_not_over",
    "game_full",
    "nothing_to_undo",
    "too_large",
    "unsupported_media_type",
    "invalid_request",
    "idempotency_key_reused",
    "rate_limited",
    "internal_error",
    "unreadable_data",
    "unavailable",
]


class FieldError(Struct, frozen=True):
    """A fault in a request. `pointer` leads into the body, or names a parameter or header."""

    pointer: str
    detail: str


class Refusal(Exception):
    def __init__(
        self,
        code: Code,
        detail: str,
        *,
        errors: list[FieldError] | None = None,
        move_index: int | None = None,
        rule: Rule | None = None,
        version: int | None = None,
        retry_after: int = 1,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.errors = errors
        self.move_index = move_index
        self.rule = rule
        self.version = version
        self.retry_after = retry_after


def invalid(pointer: str, detail: str) -> Refusal:
    return invalid_fields([FieldError(pointer, detail)])


def invalid_fields(errors: list[FieldError]) -> Refusal:
    first = errors[0]
    detail = f"{first.pointer}: {first.detail}" if first.pointer else first.detail
    more = f" ({len(errors) - 1} more in `errors`.)" if len(errors) > 1 else ""
    return Refusal("invalid_request", detail + more, errors=errors)


def no_such_game() -> Refusal:
    """One answer for an absent game and a private one, so that neither gives itself away."""
    return Refusal("not_found", "No such game. It may have expired, or need one of its tokens.")
