"""What a finished game adds to a player's statistics."""

from harmonies_service.features.games.model.game import StoredGame
from harmonies_service.features.history.store import STATS
from harmonies_service.storage.transaction import Batch


def counts(game: StoredGame, seat: int) -> bool:
    hinted = game.seats[seat].conduct.hinted
    return game.was_contested and not (game.options.is_practice or hinted)


def add(batch: Batch, key: bytes, game: StoredGame, seat: int) -> None:
    """What a bot made for the player sets no record, and wins nothing."""
    result, conduct, stats = game.result, game.seats[seat].conduct, STATS(key.hex())
    assert result
    total, own_work = result.scores[seat].total, not (conduct.resigned or conduct.bot_turns)
    first = result.ranks[seat] == 1 and len(game.seats) > 1
    won = first and (own_work or game.cut_short is not None)
    for counter, step in (("games", 1), ("wins", int(won)), ("points", total)):
        batch.add("ZINCRBY", stats, step, counter)
    if own_work:
        batch.add("ZADD", stats, "GT", total, "best_score")
    if own_work and result.suns is not None:
        batch.add("ZADD", stats, "GT", result.suns, "best_suns")
