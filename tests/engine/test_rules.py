from collections import Counter
from hashlib import sha256
from typing import get_args

import pytest
from msgspec.structs import replace

from harmonies_engine import (
    ANIMALS,
    SPIRITS,
    SUPPLY,
    AnimalId,
    Board,
    ChooseSpirit,
    Deal,
    EndTurn,
    Game,
    HeldCard,
    IllegalMove,
    Impossible,
    PlaceCube,
    PlaceToken,
    Player,
    Rule,
    SpiritId,
    TakeCard,
    TakeTokens,
    explain,
    judge,
)

BOARD = Board.of({"a1": ["blue"], "a2": ["green"], "a3": ["blue"], "c1": ["blue"]})
SETTLED = Player(BOARD.with_cube("frog", "a1"), (HeldCard("frog", 1), HeldCard("condor", 2)))
FOUR_CARDS = tuple(HeldCard(card, 0) for card in ("owl", "bat", "ray", "boar"))


def position(player=SETTLED, players=2, **fields):
    start = Game.new(Deal.from_seed(0), players).position
    return replace(start, **{"players": (player,) * players, "row": ("bee", "otter")} | fields)


BROKEN = {
    "game_over": (position(over=True), TakeTokens(0)),
    "spirit_not_chosen": (position(Player(BOARD), spirits=True), TakeTokens(0)),
    "spirit_not_offered": (
        position(Player(BOARD), spirits=True, offer=("cat",)),
        ChooseSpirit("owl"),
    ),
    "tokens_already_taken": (position(took_tokens=True), TakeTokens(1)),
    "unknown_space": (position(players=1), TakeTokens(3)),
    "space_empty": (position(spaces=((),) * 5), TakeTokens(0)),
    "token_not_in_hand": (position(hand=("red",)), PlaceToken("blue", "e1")),
    "unknown_cell": (position(hand=("red",)), PlaceToken("red", "g1")),
    "cell_has_cube": (position(), PlaceCube("frog", "a1")),
    "stack_not_allowed": (position(hand=("red",)), PlaceToken("red", "a2")),
    "card_already_taken": (position(took_card=True), TakeCard("bee")),
    "card_not_in_row": (position(), TakeCard("wolf")),
    "card_limit": (position(Player(BOARD, FOUR_CARDS)), TakeCard("bee")),
    "card_not_held": (position(), PlaceCube("bee", "a3")),
    "card_finished": (position(), PlaceCube("condor", "a3")),
    "habitat_not_matched": (position(), PlaceCube("frog", "c1")),
    "tokens_not_taken": (position(), EndTurn()),
    "tokens_not_placed": (position(took_tokens=True, hand=("red",)), EndTurn()),
    "discard_not_allowed": (position(took_tokens=True), EndTurn("bee")),
}


# `turn_over` concerns a batch of moves, which only the API has.
@pytest.mark.parametrize("rule", sorted(set(get_args(Rule)) - {"turn_over"}))
def test_an_illegal_move_names_its_rule(rule):
    before, move = BROKEN[rule]
    with pytest.raises(IllegalMove) as refused:
        before.apply(move)
    assert refused.value.rule == rule


def test_finishing_a_card_frees_its_slot_in_the_same_turn():
    full = position(Player(BOARD, (*FOUR_CARDS[:3], HeldCard("frog", 4))))
    assert TakeCard("bee") not in full.legal_moves()
    assert TakeCard("bee") in full.apply(PlaceCube("frog", "a3")).legal_moves()


def test_only_a_bag_that_was_already_empty_ends_the_game():
    start = Game.new(Deal.from_seed(0), 2)
    last_three = tuple(start.deal.bag[-3:].count(color) for color in SUPPLY)

    def end_turn(game):
        spaces = ((), *game.position.spaces[1:])
        return Game(game.deal, replace(game.position, spaces=spaces, took_tokens=True)).apply(
            EndTurn()
        )

    emptied = end_turn(Game(start.deal, replace(start.position, bag=last_three, turn=35)))
    assert (sum(emptied.position.bag), emptied.position.trigger) == (0, None)
    assert emptied.position.spaces[0] == start.deal.bag[-3:]
    assert judge(end_turn(emptied).position).reason == "bag_empty"


def test_a_resigned_seat_ranks_last_whatever_its_score():
    three = position(players=3)
    ahead = replace(three, players=(SETTLED, Player(BOARD), Player(BOARD)))
    result = judge(ahead, resigned=[0], reason="resignation")
    assert (result.ranks, result.winners) == ((3, 1, 1), (1, 2))


def test_seats_that_resigned_tie_whatever_their_scores():
    four = replace(position(players=4), players=(SETTLED, *[Player(BOARD)] * 3))
    assert judge(four, resigned=[0, 1, 3], reason="resignation").ranks == (2, 2, 1, 2)
    assert judge(four, resigned=[0, 1], reason="resignation").ranks == (3, 3, 1, 1)


def test_a_river_is_explained_by_its_shortest_path():
    ring = Board.of(dict.fromkeys(["b2", "b3", "c2", "c4", "d2", "d3"], ("blue",)))
    (river,) = explain(ring).details
    assert (len(river.cells), river.points) == (4, 8)


def test_card_ids_are_those_of_the_card_file():
    assert (get_args(AnimalId), get_args(SpiritId)) == (tuple(ANIMALS), tuple(SPIRITS))
    assert (len(ANIMALS), len(SPIRITS)) == (32, 10)


def test_a_seed_gives_the_documented_deal():
    """The method of docs/rules.md, written out again, so that no release can change it."""
    lists, draw = [sorted(Counter(SUPPLY).elements()), sorted(ANIMALS), sorted(SPIRITS)], 0
    for items in lists:
        for i in reversed(range(1, len(items))):
            j = int(sha256(b"harmonies:7:%d" % draw).hexdigest(), 16) % (i + 1)
            items[i], items[j], draw = items[j], items[i], draw + 1
    assert Deal.from_seed(7) == Deal(*map(tuple, lists))


def test_a_deal_must_be_the_games_material():
    deal = Deal.from_seed(0)
    twice = replace(deal, animals=(deal.animals[1], *deal.animals[1:]))
    with pytest.raises(Impossible, match=f"/deal/animals.*{deal.animals[1]} 2 times"):
        Game.new(twice)
