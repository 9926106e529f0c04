"""A game's moves, with what the engine does not know of them."""

from msgspec import Struct

from harmonies_engine import Replay


class Timeline(Struct):
    replay: Replay
    # After how many moves each timeout came that handed a turn to the bot.
    timeouts: list[int] = []
    # For each move, the version and time at which the game stood before it. An archive has none.
    stamps: list[tuple[int, int]] = []
    # So many of the first moves came with the game, and whoever sent it wrote them.
    imported: int = 0

    def by_bot(self, index: int, bot_seats: list[bool]) -> bool:
        """Whether a bot made the move with this index."""
        if index < self.imported:
            return False
        games = self.replay.games
        position = games[index].position
        gone = [r.seat for r in self.replay.resignations if r.after_moves <= index]
        missed = [games[after].position.turn for after in self.timeouts if after <= index]
        return bot_seats[position.seat] or position.seat in gone or position.turn in missed
