from typing import Literal, cast

ResignationReason = Literal["resignation", "timeout"]


def check_resignation_reason(value: object) -> ResignationReason:
    return cast(ResignationReason, value)
