"""The observation's layout, which trained policies depend on."""

import re
from hashlib import sha256
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from msgspec import convert

from harmonies_engine import ANIMALS, CARDS, COLORS, SIDES, SPIRITS, STACKS, Deal, Game, Move
from harmonies_engine.actions import CELLS
from harmonies_engine.env import env, features
from harmonies_engine.observations import COLUMNS, ROWS, layout, observe, planes, size
from tests.support.cases import cases
from tests.support.playthroughs import playthroughs


def expected_parts(position, viewer):
    parts = {}
    for step in range(len(position.players)):
        seat = (viewer + step) % len(position.players)
        board, cards = position.players[seat].board, position.players[seat].cards
        stacks = dict.fromkeys(SIDES[board.side].cells, ()) | board.stacks()
        parts[f"to_move_{step}"], parts[f"seat_{step}"] = [seat == position.seat], [seat]
        parts[f"cells_{step}"] = [
            flag
            for cell in CELLS
            for flag in (*(stacks.get(cell) == s for s in STACKS), cell in dict(board.cubes))
        ]
        held = {card.id: 1 + card.placed for card in cards}
        parts[f"cards_{step}"] = [held.get(card, 0) for card in CARDS]
    return parts | {
        "spaces": [space.count(color) for space in position.spaces for color in COLORS],
        "hand": [position.hand.count(color) for color in COLORS],
        "row": [card in position.row for card in ANIMALS],
        "discarded": [card in position.discarded for card in ANIMALS],
        "offer": [card in position.offer for card in SPIRITS],
        "bag": list(position.bag),
        "deck": [position.deck],
        "took_tokens": [position.took_tokens],
        "took_card": [position.took_card],
        "last_round": [position.trigger is not None],
    }


@settings(max_examples=10)
@given(playthroughs())
def test_each_part_holds_what_its_name_says(playthrough):
    states, _ = playthrough
    players = len(states[0].position.players)
    for n, state in enumerate([*states[::7], states[-1]]):
        viewer = n % players
        vector = observe(position := state.observe(viewer), viewer)
        found = {name: vector[part].tolist() for name, part in layout(players).items()}
        assert found == expected_parts(position, viewer) and len(vector) == size(players)


def observed_digest():
    digest = sha256()
    for case in cases("playthroughs")[::3]:
        rules = {name: case[name] for name in ("players", "side", "spirits")}
        game = Game.new(convert(case["deal"], Deal), **rules)
        for n, move in enumerate(convert(case["moves"], list[Move])):
            seat = n % case["players"]
            digest.update(bytes(features(game.observe(seat), seat)))
            game = game.apply(move)
    return digest.hexdigest()[:16]


def test_observations_are_those_of_release_1_1():
    assert observed_digest() == "14b6af88144af41e"


def test_the_page_lists_the_parts_with_their_sizes():
    page = (Path(__file__).parents[2] / "docs/environments.md").read_text()
    listed = re.findall(r"^\| `(\w+)` \| (\d+)", page.partition("## The observation")[2], re.M)
    sizes = {name: part.stop - part.start for name, part in layout(2).items() if name[-1] != "1"}
    assert [(name.replace("_N", "_0"), int(n)) for name, n in listed] == list(sizes.items())


@pytest.mark.parametrize("side", "AB")
def test_planes_put_neighbours_side_by_side(side):
    case = next(c for c in cases("playthroughs") if (c["side"], c["players"]) == (side, 2))
    game = Game.new(convert(case["deal"], Deal), side=side, spirits=case["spirits"])
    position = game.play(convert(case["moves"], list[Move])).position
    vectors = np.array([[observe(position, seat)] for seat in (0, 1)], np.float32)
    grids = planes(vectors)
    assert grids.shape == (2, 1, 2, 16, 7, 8) and grids.dtype == np.float32
    assert (planes(vectors[1, 0])[::-1] == grids[0, 0]).all()
    grid, board = grids[0, 0, 0], position.players[0].board
    assert grid.sum() == len(board.codes) + len(board.cubes)
    places = dict(zip(CELLS, zip(COLUMNS, ROWS, strict=True), strict=True))
    for cell in SIDES[side].cells:
        assert grid[STACKS.index(board.stacks().get(cell, ())), *places[cell]] == 1
        assert grid[15, *places[cell]] == (cell in dict(board.cubes))
        for other in SIDES[side].neighbours(cell):
            assert abs(np.subtract(places[cell], places[other])).max() == 1
    with pytest.raises(ValueError, match="not 1520"):
        planes(np.zeros(1520))


def test_the_pettingzoo_environment_still_checks_order_and_bounds():
    table = env()
    for early in (table.last, lambda: table.agents, lambda: table.step(10)):
        with pytest.raises((AssertionError, AttributeError), match=r"before (reset|step)"):
            early()
    table.reset(seed=1)
    for wrong in (-1, 1520, 10.0, None):
        with pytest.raises(AssertionError, match="not in action space"):
            table.step(wrong)
    table.step(np.int16(10))
    table.last()[0]["observation"][:] = 0  # A caller may write to what it was given.
    assert table.last()[0]["observation"][layout(2)["hand"]].sum() == 3
    assert str(table) == "harmonies_v0"
    with pytest.raises(ValueError, match="standard or linear"):
        env(mountain_scoring="x")
