from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harmonies_engine import (
    ANIMALS,
    CARDS,
    CATEGORIES,
    COLORS,
    SIDES,
    SPIRITS,
    SUPPLY,
    ChooseSpirit,
    EndTurn,
    Game,
    IllegalMove,
    PlaceCube,
    PlaceToken,
    TakeCard,
    TakeTokens,
)
from tests.support.hidden_order import reshuffled
from tests.support.playthroughs import playthroughs

CELLS = sorted({cell for side in SIDES.values() for cell in side.cells})
EVERY_MOVE = [
    *map(ChooseSpirit, SPIRITS),
    *map(TakeTokens, range(-1, 6)),
    *map(TakeCard, ANIMALS),
    *(PlaceToken(color, cell) for color in COLORS for cell in CELLS),
    *(PlaceCube(card, cell) for card in CARDS for cell in CELLS),
    *map(EndTurn, [None, *ANIMALS]),
]


@given(playthroughs())
def test_tokens_are_conserved(playthrough):
    states, moves = playthrough
    discarded = Counter()
    for before, move, after in zip(states, moves, states[1:], strict=False):
        position = after.position
        if isinstance(move, EndTurn) and position.solo:
            discarded.update(color for space in before.position.spaces for color in space)
        piles = [s for player in position.players for s in player.board.stacks().values()]
        lying = Counter(c for pile in [*piles, *position.spaces, position.hand] for c in pile)
        assert lying + discarded + Counter(dict(zip(COLORS, position.bag, strict=True))) == SUPPLY


@settings(max_examples=40)
@given(playthroughs(), st.randoms(use_true_random=True))
def test_a_move_applies_if_and_only_if_it_is_listed(playthrough, rng):
    states, _ = playthrough
    for game in [states[0], *rng.sample(states, 8), states[-1]]:
        applied = []
        for move in EVERY_MOVE:
            try:
                game.apply(move)
            except IllegalMove:
                continue
            applied.append(move)
        assert Counter(applied) == Counter(game.legal_moves())


@given(playthroughs())
def test_legal_moves_run_out_only_when_the_game_is_over(playthrough):
    states, _ = playthrough
    assert [state.position.over for state in states] == [False] * (len(states) - 1) + [True]
    last = states[-1].position
    assert last.seat == len(last.players) - 1
    assert last.turn <= (14 if last.solo else 36)


@given(playthroughs(), st.data())
def test_a_replay_gives_the_same_state_also_through_storage(playthrough, data):
    states, moves = playthrough
    cut = data.draw(st.integers(0, len(moves)))
    stored = msgspec.msgpack.encode(states[0].play(moves[:cut]))
    assert msgspec.msgpack.decode(stored, type=Game).play(moves[cut:]) == states[-1]


@given(playthroughs(), st.data(), st.randoms(use_true_random=True))
def test_no_view_depends_on_the_hidden_order(playthrough, data, rng):
    states, moves = playthrough
    cut = data.draw(st.integers(0, len(moves)))
    game, position = states[cut], states[cut].position
    players = len(position.players)
    viewer = data.draw(st.sampled_from([None, *range(players)]))

    other = Game.new(
        reshuffled(game, viewer, rng),
        players,
        side=position.side,
        spirits=position.spirits,
        mountain_scoring=position.mountain_scoring,
    ).play(moves[:cut])
    assert other.observe(viewer) == game.observe(viewer)
    assert other.observe(viewer).legal_moves() == game.observe(viewer).legal_moves()


@given(playthroughs())
def test_details_add_up_and_name_the_cells_that_earn_them(playthrough):
    position = playthrough[0][-1].position
    tops = {"trees": "green", "mountains": "gray", "fields": "yellow", "buildings": "red"}
    tops |= {"water": "blue"} if position.side == "A" else {}
    for seat, player in enumerate(position.players):
        explained, stacks = position.explain(seat), player.board.stacks()
        points = Counter()
        for detail in explained.details:
            points[detail.category] += detail.points
            if detail.category in tops:
                assert {stacks[cell][-1] for cell in detail.cells} == {tops[detail.category]}
            if detail.category == "animals":
                assert {dict(player.board.cubes)[cell] for cell in detail.cells} == {detail.card}
        assert [points[c] for c in CATEGORIES] == [getattr(explained, c) for c in CATEGORIES]
        assert points.total() == explained.total == position.score(seat).total


@pytest.mark.parametrize("name", SIDES)
def test_bit_masks_agree_with_hex_geometry(name):
    side, steps = SIDES[name], {(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)}
    for cell, (q, r) in side.axial.items():
        touching = {other for other, (q2, r2) in side.axial.items() if (q2 - q, r2 - r) in steps}
        assert set(side.neighbours(cell)) == touching
