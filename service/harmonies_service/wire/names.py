"""What the OpenAPI document calls a feature's types, and so what generated clients call them."""

from typing import Any, get_args

from msgspec import Struct


class Named(Struct, frozen=True):
    """A Literal or a tagged union, which is otherwise spelled out wherever it is used.

    One that `grows` may gain values in a later release. Once released, a name stays.
    """

    name: str
    kind: object
    description: str
    grows: bool = False

    @property
    def members(self) -> list[Any]:
        """A Literal's values, or the names of a union's structs."""
        return [getattr(member, "__name__", member) for member in get_args(self.kind)]


class Renamed(Struct, frozen=True):
    """A struct of the engine, with another name and descriptions for its fields."""

    struct: type
    name: str
    fields: dict[str, str]
