"""Games that stand at a chosen point of a recorded playthrough."""

from tests.support.api import PLAYER
from tests.support.cases import cases


def playthrough(**wanted):
    return next(case for case in cases("playthroughs") if wanted.items() <= case.items())


def game_at(api, case, moves=None, seats=None, **options):
    """The game after the first `moves` moves, or after all."""
    rules = {key: case[key] for key in ("side", "spirits", "mountain_scoring", "deal")}
    seats = seats or [PLAYER] * case["players"]
    return api.create(*seats, moves=case["moves"][:moves], **rules, **options)


def first(case, move_type):
    """The number of moves before the first one of this type."""
    return [move["type"] for move in case["moves"]].index(move_type)
