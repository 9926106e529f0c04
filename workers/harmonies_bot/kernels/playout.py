"""The two kernels that the bot calls: find good turns, and see how one of them may go on."""

from math import sqrt, tanh

from harmonies_bot.kernels import tables as t
from harmonies_bot.kernels.chance import scramble
from harmonies_bot.kernels.jit import entry_point, kernel
from harmonies_bot.kernels.network import Network
from harmonies_bot.kernels.node import Node
from harmonies_bot.kernels.records import Float32, Int64
from harmonies_bot.kernels.scoring import recount_fields, recount_water, standing
from harmonies_bot.kernels.search import Search, search_turn
from harmonies_bot.kernels.simd import bit_count, copy
from harmonies_bot.kernels.simulation import Simulation, begin_turn, end_turn

_DOUBT = 4.0  # how far a lead may yet swing, in points for each square root of an empty cell


class Playout:
    """How a turn is followed up."""

    rounds: Int64
    own_width: Int64
    rival_width: Int64
    win_points: Float32  # what a sure win is worth over a sure loss


@entry_point
def find_turns(network: Network, search: Search, game: Simulation) -> int:
    """Search the turn of a game that was just filled in, as `search_turn` does."""
    for seat in range(game.players):
        recount_water(game.seats[seat])
        recount_fields(game.seats[seat])
    begin_turn(game, search.root)
    return search_turn(network, search)


@kernel
def _merit(game: Simulation, seat: int, win_points: float) -> float:
    """The seat's expected score, plus its chance to win counted in points."""
    rival, room = 0.0, t.LANES
    for other in range(game.players):
        node = game.seats[other]
        if game.over:
            node.value = standing(node)
        if other != seat:
            rival = max(rival, node.value)
        room = min(room, bit_count(node.masks[t.EMPTY]))
    own: float = game.seats[seat].value
    if game.players == 1:
        return own
    doubt = 1e-3 if game.over else _DOUBT * sqrt(room)
    return own + win_points / 2 * tanh((own - rival) / doubt)


@entry_point
def play_out(
    network: Network,
    search: Search,
    playout: Playout,
    start: Simulation,
    game: Simulation,
    turn: Node,
    luck: int,
) -> float:
    """The merit of a turn after more rounds, which are played in `game` with refills by `luck`."""
    copy(game, start)
    game.token_luck, game.card_luck = scramble(luck), scramble(~luck)
    search.symmetry = luck & 3  # the network's errors differ by image, and so average out
    end_turn(game, turn)
    stop = game.turn + playout.rounds * game.players
    while not game.over and (game.turn < stop or game.last_round):
        begin_turn(game, search.root)
        search.width = playout.own_width if search.root.seat == turn.seat else playout.rival_width
        end_turn(game, search.beams[search_turn(network, search)])
    return _merit(game, turn.seat, playout.win_points)
