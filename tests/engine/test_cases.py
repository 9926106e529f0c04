"""Expected results from an independent implementation of the rules, one JSON object a line."""

import msgspec
import pytest

from harmonies_engine import CATEGORIES, Board, Deal, Game, HeldCard, Move, explain, judge, score
from tests.support.cases import cases


@pytest.mark.parametrize("case", cases("scores"))
def test_score(case):
    board = Board.of(case["board"], case.get("side", "A"))
    cards = msgspec.convert(case.get("cards", []), list[HeldCard])
    scale = case.get("mountain_scoring", "standard")
    assert msgspec.to_builtins(score(board, cards, scale)) == case["expect"]
    details = explain(board, cards, scale).details
    for category in CATEGORIES:
        points = sum(detail.points for detail in details if detail.category == category)
        assert points == case["expect"][category]


@pytest.mark.parametrize("case", cases("habitats"))
def test_habitat(case):
    board = Board.of(case["board"], case["side"])
    assert sorted(board.habitat_cells(case["card"])) == sorted(case["expect"])


@pytest.mark.parametrize("case", cases("playthroughs"))
def test_playthrough(case):
    options = {name: case[name] for name in ("side", "spirits", "mountain_scoring")}
    game = Game.new(msgspec.convert(case["deal"], Deal), case["players"], **options)
    counts = []
    for move in msgspec.convert(case["moves"], list[Move]):
        counts.append(len(game.legal_moves()))
        game = game.apply(move)
    result = judge(game.position)
    assert {
        "legal_move_counts": counts,
        "scores": [msgspec.to_builtins(game.position.score(s)) for s in range(case["players"])],
        "winners": list(result.winners),
        "suns": result.suns,
    } == case["expect"]
