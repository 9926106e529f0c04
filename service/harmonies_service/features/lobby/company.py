"""Whom a newcomer would meet at a waiting table."""

from msgspec import Struct

from harmonies_service.accounts import store as accounts
from harmonies_service.accounts.model import Account
from harmonies_service.context import Context
from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.lobby import presence


class Company(Struct, frozen=True):
    players: list[Account]  # who sit there, are challenged to, or host
    gone: list[int]  # the seats of those who are absent, or deleted and not yet erased
    deserted: bool  # Nobody sits there but those.

    def shuns(self, newcomer: Account | None) -> bool:
        """Whether there is a block between the newcomer and any of them, either way."""
        return newcomer is not None and any(
            newcomer.id in other.blocks or other.id in newcomer.blocks for other in self.players
        )


async def at(context: Context, game: StoredGame) -> Company:
    keys = {game.host_player, *(holder.player for holder in game.seats)}
    found = {key: await accounts.read(context.db, key) for key in keys if key}
    absent = await presence.absent_seats(context, game)
    gone = [
        seat
        for seat, holder in enumerate(game.seats)
        if seat in absent
        or (holder.kind == "player" and holder.player and not found[holder.player])
    ]
    deserted = len(gone) + len(game.open_seats) == len(game.seats)
    return Company([account for account in found.values() if account], gone, deserted)
