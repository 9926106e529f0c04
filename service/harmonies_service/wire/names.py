"""What features tell the document about their types: names for generated clients, and examples."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args, get_type_hints

from msgspec import Struct

from harmonies_service.settings import Settings

_Maker = TypeVar("_Maker", bound=Callable[[Settings], object])


class Named(Struct, frozen=True):
    name: str
    members: tuple[Any, ...]  # a Literal's values, or the names of a union's structs
    description: str
    grows: bool


NAMED: dict[frozenset[Any], Named] = {}
RENAMED: dict[str, tuple[str, dict[str, str]]] = {}
EXAMPLES: dict[type, Callable[[Settings], object]] = {}


def name_type(name: str, kind: object, description: str, *, grows: bool = False) -> None:
    """Name a Literal or a tagged union, which is otherwise spelled out wherever it is used.

    One that `grows` may gain values in a later release. Once released, a name stays.
    """
    members = tuple(getattr(member, "__name__", member) for member in get_args(kind))
    NAMED[frozenset(members)] = Named(name, members, description, grows)


def rename(struct: type, name: str, **fields: str) -> None:
    """Give a struct of the engine another name, and descriptions for its fields."""
    RENAMED[struct.__name__] = name, fields


def example(make: _Maker) -> _Maker:
    """Shows what the function returns as the answer of every route with that return type."""
    EXAMPLES[get_type_hints(make)["return"]] = make
    return make
