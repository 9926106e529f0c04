"""Every reason is checked by playing it out in the engine."""

from collections import Counter
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from harmonies_engine import (
    CARD_LIMIT,
    Board,
    Deal,
    EndTurn,
    Game,
    HeldCard,
    PlaceCube,
    PlaceToken,
    Player,
    TakeTokens,
    sites,
)
from harmonies_engine.grades import grade
from harmonies_engine.reasons import ReasonCode, reasons


def some_turn(position, random):
    """Random, but it settles what it can and often builds towards a habitat."""
    moves = []
    while not (moves and isinstance(moves[-1], EndTurn)):
        legal = position.legal_moves()
        wanted = [
            PlaceToken(token.color, token.cell)
            for card in position.player.unfinished()
            for site in sites(position, position.seat, card, 1)
            for token in site.missing
        ]
        keen = [move for move in legal if isinstance(move, PlaceCube) or move in wanted]
        moves.append(random.choice(keen if keen and random.random() < 0.8 else legal))
        position = position.apply(moves[-1])
    return moves


def after(position, moves):
    for move in moves:
        position = position.apply(move)
    return position


def built(board, reason):
    for token in reason.missing:
        board = board.with_token(token.color, token.cell)
    return board


def placed(position, seat):
    return {card.id: card.placed for card in position.players[seat].cards}


def check(reason, seat, one, other):
    own, theirs = one.players[seat], other.players[seat]
    if reason.card and reason.missing is not None:
        owner = one.players[seat if reason.seat is None else reason.seat]
        assert reason.cells[0] in built(owner.board, reason).habitat_cells(reason.card)
    if reason.code in ("prepares", "keeps_site", "takes_card", "builds", "keeps_room"):
        assert not one.trigger
    match reason.code:
        case "scores":
            for part in ("total", reason.category or "total"):
                gain = getattr(one.score(seat), part) - getattr(other.score(seat), part)
                assert gain == reason.points > 0
        case "settles":
            assert placed(one, seat)[reason.card] > placed(other, seat).get(reason.card, 0)
            cubes = {(cell, reason.card) for cell in reason.cells}
            assert cubes and cubes <= set(own.board.cubes) - set(theirs.board.cubes)
            ours, others = (
                sum(d.points for d in end.explain(seat).details if d.card == reason.card)
                for end in (one, other)
            )
            assert reason.points == ours - others
        case "prepares":
            assert reason.card in own.unfinished() and reason.card in theirs.unfinished()
            fewest = min(len(site.missing) for site in sites(other, seat, reason.card))
            assert len(reason.missing) < min(fewest, 4)
        case "keeps_site":
            assert reason.card in own.unfinished() and reason.card in theirs.unfinished()
            assert not sites(other, seat, reason.card)
        case "takes_card":
            assert reason.card in own.unfinished() and reason.card not in placed(other, seat)
        case "builds":
            players = list(one.players)
            players[seat] = Player(built(own.board, reason), own.cards)
            then, now = replace(one, players=tuple(players)).score(seat), one.score(seat)
            assert getattr(then, reason.category) - getattr(now, reason.category) == reason.points
        case "denies":
            assert reason.seat != seat and (reason.seat > seat or not one.trigger)
            held = one.players[reason.seat].unfinished()
            if needed := Counter(token.color for token in reason.missing):
                assert reason.card in held
                assert not any(needed <= Counter(space) for space in one.spaces)
                assert any(needed <= Counter(space) for space in other.spaces)
            else:
                assert reason.card in set(other.row) - set(one.row) and len(held) < CARD_LIMIT
        case "keeps_room":
            assert own.board.empty_cells > theirs.board.empty_cells
            assert set(reason.cells) == theirs.board.stacks().keys() - own.board.stacks().keys()
        case "ends_game":
            assert (one.trigger, other.trigger) == ("board_full", None)
        case "prolongs":
            assert other.trigger and not one.trigger


def test_every_reason_holds_in_the_engine():
    seen = set()
    for seed in range(8):
        random, variant = Random(seed), {"side": "AB"[seed // 4], "spirits": seed % 3 == 0}
        game = Game.new(Deal.from_seed(seed), (1, 2, 2, 3)[seed % 4], **variant)
        while not (position := game.position).over:
            turn, other = some_turn(position, random), some_turn(position, random)
            cut = random.randrange(len(turn))  # A hint can come in the middle of a turn.
            for start, one, instead_of in (
                (position, turn, other),
                (position, other, turn),
                (after(position, turn[:cut]), turn[cut:], ()),
            ):
                found = reasons(start, one, instead_of)
                assert len(found) <= 3
                for reason in found:
                    check(reason, start.seat, after(start, one), after(start, instead_of))
                    seen.add(reason.code)
            game = game.play(turn)
        assert not reasons(start, one, one)
    assert seen == set(get_args(ReasonCode))


def test_the_weightiest_reason_comes_first():
    player = Player(Board.of({"b1": ["green"]}), (HeldCard("frog", 0),))
    position = Game.new(Deal.from_seed(0), 1).position
    position = replace(position, players=(player,), spaces=(("blue", "gray", "gray"),) * 3)
    grays = [TakeTokens(0), PlaceToken("gray", "e5"), PlaceToken("gray", "e5")]
    settling = [*grays, PlaceToken("blue", "a1"), PlaceCube("frog", "a1"), EndTurn()]
    first, *_ = reasons(position, settling, [*grays, PlaceToken("blue", "d3"), EndTurn()])
    assert (first.code, first.card, first.cells, first.points) == ("settles", "frog", ("a1",), 2)


@pytest.mark.parametrize(
    ("points", "chance", "expected"),
    [
        (0, 0, "best"),
        (3.4, 0.1, "good"),
        (3.5, -0.01, "inaccuracy"),
        (7, 0, "mistake"),
        (1, 0.25, "mistake"),
        (12, 0, "blunder"),
        (0, 0.9, "blunder"),
    ],
)
def test_a_grade_is_the_worse_of_the_points_and_the_chance_lost(points, chance, expected):
    assert grade(points, chance) == expected
