from typing import Literal, cast

FieldErrorCode = Literal[
    "given_twice",
    "impossible",
    "missing_field",
    "not_allowed",
    "not_visible",
    "too_large",
    "too_long",
    "too_short",
    "too_small",
    "unknown_field",
    "unknown_value",
    "wrong_format",
    "wrong_type",
]


def check_field_error_code(value: object) -> FieldErrorCode:
    return cast(FieldErrorCode, value)
