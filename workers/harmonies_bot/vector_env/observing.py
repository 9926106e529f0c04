"""What a caller is shown of a game: `harmonies_engine.observations.observe`, and the rewards."""

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.jit import kernel
from harmonies_bot.kernels.moves import handful_number
from harmonies_bot.kernels.records import Array
from harmonies_bot.kernels.simd import bit_count, loader, lowest_bit, store
from harmonies_bot.vector_env import numbering as n
from harmonies_bot.vector_env.playing import mover, places
from harmonies_bot.vector_env.table import Visible

_load_seat, _load_handful, _load_rest = loader(n.SEAT_SIZE), loader(6), loader(n.REST_SIZE)


@kernel
def _write_tokens(vector: Array, at: int, tokens: int) -> None:
    store(vector, at, _load_handful(n.HANDFULS, 6 * handful_number(tokens)))


@kernel
def _write_bits(vector: Array, at: int, bits: int) -> None:
    while bits:
        vector[at + lowest_bit(bits)] = 1
        bits &= bits - 1


@kernel
def write_observation(vector: Array, visible: Visible, viewer: int) -> None:
    """The viewer is to move, or the game is over."""
    game, at, seat = visible.game, 0, viewer
    for _ in range(game.players):
        store(vector, at, _load_seat(visible.parts, seat * n.SEAT_SIZE))
        vector[at + n.TO_MOVE] = seat == mover(game)
        at += n.SEAT_SIZE
        seat = seat + 1 if seat + 1 < game.players else 0
    for space in range(places(game)):
        _write_tokens(vector, at, game.spaces[space])
        at += 6
    node = game.seats[viewer]
    store(vector, at, _load_rest(vector, at) * 0)
    _write_tokens(vector, at + n.HAND, node.hand)
    _write_bits(vector, at + n.ROW, game.row)
    _write_bits(vector, at + n.DISCARDED, visible.discarded)
    if node.offer[0] > 0:
        _write_bits(vector, at + n.OFFER - t.ANIMAL_COUNT, 1 << node.offer[0] | 1 << node.offer[1])
    for color in range(6):
        vector[at + n.BAG + color] = game.bag[color]
    vector[at + n.DECK], vector[at + n.LAST_ROUND] = game.deck_size, game.last_round
    vector[at + n.TOOK_TOKENS], vector[at + n.TOOK_CARD] = node.took_tokens, node.took_card


@kernel
def _merit(visible: Visible, seat: int) -> int:
    """The score, and then the cubes that break a tie."""
    return int(visible.scores[seat] * t.LANES + bit_count(visible.game.seats[seat].cubes))


@kernel
def final_reward(visible: Visible, seat: int) -> int:
    if visible.game.players == 1:
        return int(visible.scores[0])
    for other in range(visible.game.players):
        if _merit(visible, other) > _merit(visible, seat):
            return -1
    return 1
