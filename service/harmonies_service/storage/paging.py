"""Pages of an index from which a filter leaves some entries out."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

_Item = TypeVar("_Item")

# A filter that few entries pass gives a short page rather than a long wait.
_MOST_READS, _READ_AT_ONCE = 10, 100


async def filtered_page(
    entries_after: Callable[[str | None, int], Awaitable[list[str]]],
    wanted_of: Callable[[list[str]], Awaitable[list[tuple[str, _Item]]]],
    cursor: str | None,
    limit: int,
) -> tuple[list[_Item], str | None]:
    """Up to `limit` items, and the next page's cursor. Each entry of the index serves as one.

    `wanted_of` reads the items of some entries, and gives those that pass, each with its entry.
    """
    found: list[tuple[str, _Item]] = []
    count = limit
    for _ in range(_MOST_READS):
        entries = await entries_after(cursor, count + 1)
        found += await wanted_of(entries[:count])
        cursor = entries[count - 1] if len(entries) > count else None
        if len(found) > limit:
            found, cursor = found[:limit], found[limit - 1][0]
        if len(found) == limit or cursor is None:
            break
        count = _READ_AT_ONCE
    return [item for _, item in found], cursor
