"""The kernels are a second implementation of the rules. These hold them to the engine."""

from functools import cache

import numpy as np
from hypothesis import given, settings
from msgspec.structs import replace

from harmonies_bot.analysis import after
from harmonies_bot.candidates import new_search, varied_turns
from harmonies_bot.encoding import decode, encode
from harmonies_bot.kernels import habitats, tables
from harmonies_bot.kernels.features import (
    FEATURE_COUNT,
    LASTING,
    MOST_FEATURES,
    MOST_PASSING,
    list_features,
    list_passing_features,
)
from harmonies_bot.kernels.jit import entry_point
from harmonies_bot.kernels.network import Activations
from harmonies_bot.kernels.playout import find_turns, revalue
from harmonies_bot.kernels.records import new
from harmonies_bot.kernels.rival import wait_for_turn
from harmonies_bot.kernels.search import MOST_WIDTH, Search
from harmonies_bot.kernels.simd import store
from harmonies_bot.kernels.simulation import end_turn
from harmonies_bot.levels import Style
from harmonies_bot.weights import shipped_network
from harmonies_engine import (
    CARDS,
    SIDES,
    STACK_TERRAINS,
    Board,
    Deal,
    EndTurn,
    Game,
    HeldCard,
    PlaceCube,
    Player,
)
from tests.bot.positions import games


@entry_point
def _survey_card(node, state, card, sites):
    habitats.mark_margins(state.planes)
    habitats.survey(node, state.planes)
    store(sites, 0, habitats.habitat_sites(node, state.planes, card))
    return habitats.cube_cells(node, card)


@entry_point
def _list_features(node, symmetry, state):
    return list_features(node, symmetry, state.sketch, state.planes, state.wants, state.features)


@entry_point
def _list_passing_features(node, symmetry, state):
    return list_passing_features(node, symmetry, state.planes, state.wants, state.features)


@entry_point
def _end_turn(game, node):
    end_turn(game, node)


@entry_point
def _wait_for_turn(search, node):
    wait_for_turn(search.rival, node)


def _turns(position, foresight=0, width=MOST_WIDTH):
    """The simulation, and the turns that the search keeps, best first."""
    game, search = encode(position), new(Search)
    search.width, search.foresight = width, foresight
    find_turns(shipped_network(), search, game)
    beam = search.beams[search.first : search.first + search.kept]
    return game, sorted(beam, key=lambda turn: -turn.value)


@settings(max_examples=80)
@given(games)
def test_every_turn_found_is_legal_and_scored_as_the_engine_scores_it(game):
    position = game.position
    for turn in _turns(position)[1]:
        ended = after(position, decode(turn, position.side))
        cubes = len(ended.players[position.seat].board.cubes)
        assert round(100 * turn.value) == 100 * ended.score(position.seat).total + cubes


@settings(max_examples=80)
@given(games)
def test_no_way_to_play_the_last_token_scores_more_than_the_best_one_found(game):
    position = game.position
    while not position.took_tokens or len(position.hand) > 1:
        moves = position.legal_moves()
        position = position.apply(next(m for m in moves if not isinstance(m, PlaceCube)))
    position = replace(position, row=position.row[:1])

    @cache
    def most_points(position):
        return max(
            position.score(position.seat).total
            if isinstance(move, EndTurn)
            else most_points(_with_sorted_cubes(position.apply(move)))
            for move in position.legal_moves()
        )

    if sum(isinstance(move, PlaceCube) for move in position.legal_moves()) <= 3:
        assert int(_turns(position)[1][0].value) == most_points(position)


def test_a_cube_that_was_left_ready_waits_for_a_better_card_to_claim_its_cell():
    """The frog could have c2 now. With a third gray on c3, the salmon scores more there."""
    stacks = {"b1": ["green"], "b3": ["blue"], "c2": ["blue"], "c3": ["gray", "gray"]}
    player = Player(Board.of(stacks), (HeldCard("frog", 1), HeldCard("salmon", 0)))
    position = Game.new(Deal.from_seed(0)).position
    players = (player, position.players[1])
    position = replace(position, players=players, took_tokens=True, hand=("gray",), row=())
    assert PlaceCube("frog", "c2") in position.legal_moves()
    assert PlaceCube("salmon", "c2") in decode(_turns(position)[1][0], "A")


def _with_sorted_cubes(position):
    players = [
        replace(player, board=replace(player.board, cubes=tuple(sorted(player.board.cubes))))
        for player in position.players
    ]
    return replace(position, players=tuple(players))


@settings(max_examples=12)
@given(games)
def test_habitats_and_the_tokens_they_lack_agree_with_the_cards(game):
    position = game.position
    board, side = position.player.board, SIDES[position.side]
    node, sites = encode(position).seats[position.seat], np.zeros(tables.LANES, np.uint16)
    for number, card in enumerate(tables.CARD_IDS):
        ready = _survey_card(node, new(Activations), number, sites)
        assert side.names(ready) == board.habitat_cells(card)
        for cell, bit in side.bit.items():
            found = habitats.tokens_needed.py_func(int(sites[bit.bit_length() - 1]))
            assert found == _tokens_needed(board, card, cell)


def _tokens_needed(board, card, cell):
    """The slow and plain way."""
    axial, stacks, cubes = SIDES[board.side].axial, board.stacks(), dict(board.cubes)
    cell_at = {place: name for name, place in axial.items()}

    def lacking(name, terrain):
        stack = stacks.get(name, ())
        ways = [
            len(whole) - len(stack)
            for whole, its_terrain in STACK_TERRAINS.items()
            if its_terrain == terrain and whole[: len(stack)] == stack
            if name and (name not in cubes or whole == stack)
        ]
        return min(ways, default=tables.NEVER)

    (q, r), fewest = axial[cell], tables.NEVER
    habitat = [(part.q, part.r, part.terrain) for part in CARDS[card].habitat]
    for _ in range(6 * (cell not in cubes)):
        needs = [lacking(cell_at.get((q + dq, r + dr)), terrain) for dq, dr, terrain in habitat]
        fewest = min(fewest, sum(needs))
        habitat = [(-dr, dq + dr, terrain) for dq, dr, terrain in habitat]
    return fewest


@settings(max_examples=80)
@given(games)
def test_a_simulated_turn_ends_and_refills_as_the_engine_does(game):
    simulation, (turn,) = _turns(game.position, width=1)
    _end_turn(simulation, turn)
    position = game.play(decode(turn, game.position.side)).position
    assert (simulation.over, simulation.last_round) == (position.over, bool(position.trigger))
    if not position.over:
        assert simulation.turn + 1 == position.turn
        assert simulation.bag_size == simulation.bag.sum() == sum(position.bag)
        assert np.count_nonzero(simulation.spaces) == sum(map(bool, position.spaces))
        assert int(simulation.row).bit_count() == len(position.row)
        assert simulation.deck_size == position.deck


@settings(max_examples=40)
@given(games)
def test_the_turns_left_are_those_that_the_bag_allows(game):
    position = game.position
    last_turn = {1: 14, 2: 36, 3: 36, 4: 36}[len(position.players)]
    left = 0 if position.trigger else (last_turn - position.turn) // len(position.players)
    assert _turns(position, width=1)[1][0].turns_left == left


@settings(max_examples=60)
@given(games.filter(lambda game: not game.position.solo))
def test_the_next_seat_waits_with_the_turns_and_the_table_that_it_will_find(game):
    search = new(Search)
    search.width = 1
    turn = search.beams[find_turns(shipped_network(), search, encode(game.position))]
    _wait_for_turn(search, turn)
    waiting, moves = search.rival.after, decode(turn, game.position.side)
    position = game.play(moves).position
    if position.over:
        assert waiting.turns_left == 0
        return
    begun = _turns(position, width=1)[1][0]
    assert (waiting.seat, waiting.turns_left) == (begun.seat, begun.turns_left + 1)
    assert waiting.row == encode(after(game.position, moves)).row
    assert min(waiting.empties_before, waiting.empties_after) == min(
        begun.empties_before, begun.empties_after
    )


@settings(max_examples=30)
@given(games)
def test_features_stay_in_bounds_in_every_mirror_image(game):
    state = new(Activations)
    for turn in _turns(game.position, foresight=1, width=4)[1]:
        for symmetry in range(4):
            count = _list_features(turn, symmetry, state)
            assert count < MOST_FEATURES
            assert state.features[:count].max() < FEATURE_COUNT


@settings(max_examples=30)
@given(games, games)
def test_inputs_at_another_table_are_the_lasting_ones_and_its_passing_ones(game, elsewhere):
    state = new(Activations)
    node, other = (_turns(g.position, width=1)[1][0] for g in (game, elsewhere))
    inputs = state.features[: _list_features(node, 0, state)]
    lasting = [number for number in inputs if LASTING[number]]
    for field in ("row", "spaces", "turns_left", "bag_shares", "empties_before", "empties_after"):
        node[field] = other[field]
    passing = list(state.features[: _list_passing_features(node, 3, state)])
    assert len(passing) <= MOST_PASSING
    assert sorted(lasting + passing) == sorted(state.features[: _list_features(node, 3, state)])


@settings(max_examples=15)
@given(games)
def test_the_size_of_the_cache_changes_no_value(game):
    values = []
    for bits in (0, 10):
        search = new_search(Style(width=8), salt=0)
        search.estimator.cache_bits = bits
        turns = varied_turns(shipped_network(), search, encode(game.position))
        values.append([turn.value for turn in turns])
    assert values[0] == values[1]


@settings(max_examples=15)
@given(games, games)
def test_the_estimates_before_change_no_value(game, other):
    fresh, used = (new_search(Style(width=2), salt=0) for _ in range(2))
    find_turns(shipped_network(), used, encode(other.position))
    simulation, values = encode(game.position), []
    for search in (fresh, used):
        best = find_turns(shipped_network(), search, simulation)
        turns = search.beams[best : best + 1].copy()
        revalue(shipped_network(), search, simulation, turns)
        values.append(turns["value"].tolist())
    assert values[0] == values[1]


def test_mirror_images_keep_neighbours_together():
    for number, side in enumerate(SIDES.values()):
        bits = {cell: bit.bit_length() - 1 for cell, bit in side.bit.items()}
        touching = [
            {(image[bits[a]], image[bits[b]]) for a in side.cells for b in side.neighbours(a)}
            for image in tables.MIRRORED_CELL[number].tolist()
        ]
        assert all(pairs == touching[0] for pairs in touching)
