from typing import Literal, cast

CodeKind = Literal["link", "recovery"]


def check_code_kind(value: object) -> CodeKind:
    return cast(CodeKind, value)
