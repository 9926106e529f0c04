"""Pages of players."""

import asyncio
from collections.abc import Sequence

from harmonies_engine.ratings import ANCHORS
from harmonies_service.context import Context
from harmonies_service.features.games.requests import BUILT_IN_IDS
from harmonies_service.features.ladder.schemas import PlayerPage
from harmonies_service.features.players import profiles
from harmonies_service.features.players.schemas import Profile
from harmonies_service.features.ratings import store
from harmonies_service.storage import accounts

# Where few are online, a page comes short rather than late.
_MOST_READS, _READ_AT_ONCE = 10, 100
_ANCHORS = [store.entry(bot_id, ANCHORS[level]) for bot_id, level in BUILT_IN_IDS.items()]


async def page(
    context: Context,
    ladders: Sequence[store.Ladder],
    cursor: str | None,
    limit: int,
    online: bool | None = None,
) -> PlayerPage:
    anchors = [] if set(ladders) == {"people"} else _ANCHORS
    found: list[tuple[str, Profile]] = []
    count = limit
    for _ in range(_MOST_READS):
        stored = await store.best(context.db, ladders, cursor, count + 1)
        entries = sorted([*stored, *(each for each in anchors if each > (cursor or ""))])
        read = await asyncio.gather(*(_profile(context, each) for each in entries[:count]))
        found += [
            (at, p)
            for at, p in zip(entries, read, strict=False)
            if p and online in (None, p.online)
        ]
        cursor = entries[count - 1] if len(entries) > count else None
        if len(found) > limit:
            found, cursor = found[:limit], found[limit - 1][0]
        if len(found) == limit or cursor is None:
            break
        count = _READ_AT_ONCE
    # A rating can change between the two reads.
    players = sorted((profile for _, profile in found), key=lambda each: -each.rating.value)
    return PlayerPage(players, cursor)


async def _profile(context: Context, entry: str) -> Profile | None:
    if (player_id := store.player_id_of(entry)) in BUILT_IN_IDS:
        return profiles.built_in(player_id)
    account = await accounts.find(context.db, player_id)
    return await profiles.profile(context, account) if account else None
