"""Pages of players, and a player's place among them."""

import asyncio
from collections.abc import Sequence

from harmonies_engine.ratings import ANCHORS
from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.wire.requests import BUILT_IN_IDS
from harmonies_service.features.players import profiles
from harmonies_service.features.players.events import ProfilesRead
from harmonies_service.features.players.schemas import Profile
from harmonies_service.features.ratings import store
from harmonies_service.features.ratings.schemas import PlayerPage
from harmonies_service.refusal import Code, Refusal
from harmonies_service.storage.paging import filtered_page

_ANCHORS = {bot_id: store.entry(bot_id, ANCHORS[level]) for bot_id, level in BUILT_IN_IDS.items()}


async def page(
    context: Context,
    ladders: Sequence[str],
    cursor: str | None,
    limit: int,
    online: bool | None = None,
) -> PlayerPage:
    async def entries_after(cursor: str | None, count: int) -> list[str]:
        stored = await store.best(context.db, ladders, cursor, count)
        return sorted([*stored, *(each for each in _anchors(ladders) if each > (cursor or ""))])

    async def wanted_of(entries: list[str]) -> list[tuple[str, Profile]]:
        players = await asyncio.gather(*(_player(context, store.player_id_of(e)) for e in entries))
        found = {at: player for at, player in zip(entries, players, strict=True) if player}
        read = zip(found, await profiles.profiles(context, [*found.values()]), strict=True)
        return [(at, profile) for at, profile in read if online in (None, profile.online)]

    players, cursor = await filtered_page(entries_after, wanted_of, cursor, limit)
    # A rating can change between the two reads.
    players.sort(key=lambda each: -each.rating.value)
    return PlayerPage(players, cursor)


async def cursor_around(
    context: Context, ladders: Sequence[str], player_id: str, limit: int
) -> str | None:
    """That of the page which holds the player, as someone who pages from the top would get it."""
    player = await _player(context, player_id)
    if not (player and (member := _entry_in(ladders, player))):
        raise Refusal(Code.NOT_FOUND, "This player is not on this leaderboard.")
    anchors = [each for each in _anchors(ladders) if each < member]
    (stored,) = await store.count_above(context.db, ladders, [member])
    back = (stored + len(anchors)) % limit + 1
    above = sorted([*await store.just_above(context.db, ladders, member, back), *anchors])
    return above[-back] if len(above) >= back else None


async def add_ranks(context: Context, read: ProfilesRead) -> None:
    async def add(ladder: str) -> None:
        entries = [(p, _entry_in([ladder], read.accounts.get(p.id, p.id))) for p in read.profiles]
        listed = [(profile, member) for profile, member in entries if member]
        counts = await store.count_above(context.db, [ladder], [member for _, member in listed])
        for (profile, member), count in zip(listed, counts, strict=True):
            profile.rank = 1 + count + sum(each < member for each in _anchors([ladder]))

    await asyncio.gather(*(add(store.leaderboard(context.settings, bots=b)) for b in (False, True)))


def _anchors(ladders: Sequence[str]) -> list[str]:
    """The built-in bots are stored in no ladder, and belong in all but those of people."""
    return [] if all(each.startswith("people") for each in ladders) else [*_ANCHORS.values()]


def _entry_in(ladders: Sequence[str], player: Account | str) -> str | None:
    if isinstance(player, str):
        return _ANCHORS[player] if _anchors(ladders) else None
    return store.entry(player.id, player.rating) if {*ladders} & {*store.holding(player)} else None


async def _player(context: Context, player_id: str) -> Account | str | None:
    return player_id if player_id in BUILT_IN_IDS else await accounts.find(context.db, player_id)
