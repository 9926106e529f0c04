from typing import Literal, cast

Language = Literal["en", "ru"]


def check_language(value: object) -> Language:
    return cast(Language, value)
