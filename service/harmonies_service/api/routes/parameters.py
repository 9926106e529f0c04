"""Parameters that several groups of routes take."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_VERSION = 2**31 - 1
Version = Annotated[int, Meta(ge=0, le=MAX_VERSION)]


class ViewQuery(Struct):
    legal_moves: Annotated[bool, Meta(description="Fill the game's `legal_moves`.")] = False
