from typing import Literal, cast

ErrorCode = Literal[
    "banned",
    "competition_closed",
    "forbidden",
    "game_full",
    "game_not_over",
    "game_not_playing",
    "hints_disabled",
    "idempotency_key_reused",
    "identity_taken",
    "illegal_move",
    "internal_error",
    "invalid_request",
    "limit_reached",
    "malformed_request",
    "method_not_allowed",
    "not_found",
    "not_your_turn",
    "nothing_to_undo",
    "precondition_failed",
    "rate_limited",
    "stale_version",
    "too_early",
    "too_large",
    "unauthenticated",
    "unavailable",
    "unreadable_data",
    "unsupported_media_type",
]


def check_error_code(value: object) -> ErrorCode:
    return cast(ErrorCode, value)
