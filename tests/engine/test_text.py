"""A position in words says all that the position holds."""

import re

import pytest
from hypothesis import given, settings

from harmonies_engine import (
    CARDS,
    STACK_TERRAINS,
    ChooseSpirit,
    Deal,
    EndTurn,
    Game,
    PlaceCube,
    PlaceToken,
    TakeCard,
    TakeTokens,
    describe,
    effects,
)
from harmonies_engine.card_text import habitat_in_words, points_in_words
from harmonies_engine.env import env
from tests.support.playthroughs import playthroughs

KINDS = {
    "choose_spirit": ChooseSpirit,
    "take_tokens": lambda space: TakeTokens(int(space)),
    "take_card": TakeCard,
    "place_token": PlaceToken,
    "place_cube": PlaceCube,
    "end_turn": EndTurn,
}


def listed_moves(text):
    """Each move with its points, read back from the text."""
    found = {}
    for line in text.partition("\nLegal moves")[2].splitlines()[1:]:
        form, _, groups = line.partition(": ")
        kind, *given = (word for word in form.split() if word.islower())
        for words, points in re.findall(r"([\w ]+)(?:\(([-+]\d+)\))?", groups):
            found |= {KINDS[kind](*given, word): int(points or 0) for word in words.split()}
        if not groups:
            found[KINDS[kind]()] = 0
    return found


@settings(max_examples=8)
@given(playthroughs())
def test_boards_cards_scores_and_moves_can_be_read_back(playthrough):
    states, _ = playthrough
    for state in [*states[::9], states[-1]]:
        position = state.position
        text, moves = describe(position, position.seat), position.legal_moves()
        gains = [effect.points for effect in effects(position, moves)]
        assert listed_moves(text) == dict(zip(moves, gains, strict=True))
        seats = re.findall(r"^Seat \d.*?: (\d+) points.*?\n(.*?)(?:\n\n|\Z)", text, re.S | re.M)
        for seat, (player, (total, part)) in enumerate(zip(position.players, seats, strict=True)):
            assert int(total) == position.score(seat).total
            cells = re.findall(r"(\w\d) (\w+)(\*?)", part.partition("Empty cells")[0])
            assert {cell: name for cell, name, _ in cells} == {
                cell: STACK_TERRAINS[stack] or f"{stack[0]}{len(stack)}"
                for cell, stack in player.board.stacks().items()
            }
            assert {cell for cell, _, cube in cells if cube} == set(dict(player.board.cubes))
            assert all(f"  {card.id}, {card.placed} of " in part for card in player.cards)
        for card in () if position.over else (*position.row, *position.offer):
            assert f"  {card}: {points_in_words(card)}; {habitat_in_words(card)}\n" in text


@pytest.mark.parametrize(
    ("card", "words"),
    [
        ("duck", "cube on water, next to building"),
        ("crocodile", "straight line that goes on with water and then tree3"),
        ("ray", "next to mountain1 and mountain1 that also touch each other"),
        ("shrew", "next to field and field in a V"),
        ("bee", "cube on tree2, next to field, field and field that lie side by side"),
        ("stag", "cube on tree2, in the middle of a straight line, between tree3 and tree1"),
        ("butterfly", "water and water that touch each other, with field beyond them both"),
    ],
)
def test_each_shape_has_its_words(card, words):
    assert words in habitat_in_words(card)


def test_no_two_cards_read_alike():
    assert len(set(map(habitat_in_words, CARDS))) == len(CARDS)
    assert points_in_words("lion").endswith("scores 2 for 1, 2 for 2, 10 for 3 or more cells")
    assert points_in_words("turtle").endswith("2 for each water")


def test_a_site_can_be_built_as_it_is_told():
    game = Game.new(Deal.from_seed(1))
    card = game.position.row[0]
    cube, needs = re.search(r"cube on (\w\d) needs (.*)", describe(game.position, 0)).groups()
    stacks = {part[-2:]: part[:-6].split(" then ") for part in needs.split(", ")}
    assert cube in game.position.player.board.of(stacks).habitat_cells(card)


def test_the_environment_renders_the_same_text():
    table = env(spirits=True, render_mode="ansi")
    table.reset(seed=1)
    assert table.render() == describe(Game.new(Deal.from_seed(1), spirits=True).position, 0)
