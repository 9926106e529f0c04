"""Pages of players."""

import asyncio
from collections.abc import Sequence

from harmonies_engine.ratings import ANCHORS
from harmonies_service.accounts import store as accounts
from harmonies_service.context import Context
from harmonies_service.features.games.wire.requests import BUILT_IN_IDS
from harmonies_service.features.players import profiles
from harmonies_service.features.players.schemas import Profile
from harmonies_service.features.ratings import store
from harmonies_service.features.ratings.schemas import PlayerPage
from harmonies_service.storage.paging import filtered_page

_ANCHORS = [store.entry(bot_id, ANCHORS[level]) for bot_id, level in BUILT_IN_IDS.items()]


async def page(
    context: Context,
    ladders: Sequence[store.Ladder],
    cursor: str | None,
    limit: int,
    online: bool | None = None,
) -> PlayerPage:
    anchors = [] if set(ladders) == {"people"} else _ANCHORS

    async def entries_after(cursor: str | None, count: int) -> list[str]:
        stored = await store.best(context.db, ladders, cursor, count)
        return sorted([*stored, *(each for each in anchors if each > (cursor or ""))])

    async def wanted_of(entries: list[str]) -> list[tuple[str, Profile]]:
        read = await asyncio.gather(*(_profile(context, each) for each in entries))
        return [
            (at, p) for at, p in zip(entries, read, strict=True) if p and online in (None, p.online)
        ]

    players, cursor = await filtered_page(entries_after, wanted_of, cursor, limit)
    # A rating can change between the two reads.
    players.sort(key=lambda each: -each.rating.value)
    return PlayerPage(players, cursor)


async def _profile(context: Context, entry: str) -> Profile | None:
    if (player_id := store.player_id_of(entry)) in BUILT_IN_IDS:
        return profiles.built_in(player_id)
    account = await accounts.find(context.db, player_id)
    return await profiles.profile(context, account) if account else None
