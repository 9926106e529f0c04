"""Whom a player has met, read from their latest games."""

import asyncio
from collections import defaultdict

from harmonies_service.accounts import store as accounts
from harmonies_service.context import Context
from harmonies_service.features.history import store as history
from harmonies_service.features.people.schemas import OPPONENT_GAMES, Opponent, OpponentList
from harmonies_service.features.players.profiles import profiles
from harmonies_service.storage.fair_queue import turn


async def listed(context: Context, key: bytes, limit: int) -> OpponentList:
    async with turn(key.hex()):
        games, _ = await history.page(context.db, key, None, OPPONENT_GAMES, context.clock.now())
    met = defaultdict[bytes, list[tuple[str, int]]](list)  # games, each with the lead in ranks
    for game_id, game in games.items():
        own = next((seat for seat in game.seats if seat.player == key), None)
        for seat in game.seats:
            if own and seat.player and seat.player != key and not game.annulled:
                met[seat.player].append((game_id, 0 if own.uncounted else seat.rank - own.rank))
    read = await asyncio.gather(*(accounts.read(context.db, other) for other in [*met][:limit]))
    others, found = list(filter(None, read)), []
    for other, profile in zip(others, await profiles(context, others), strict=True):
        leads = [lead for _, lead in met[other.key]]
        wins, losses = sum(lead > 0 for lead in leads), sum(lead < 0 for lead in leads)
        found.append(Opponent(profile, len(leads), wins, losses, met[other.key][0][0]))
    return OpponentList(found)
