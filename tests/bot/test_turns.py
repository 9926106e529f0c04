import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from harmonies_bot import LEVELS, choose_turn
from harmonies_bot.analysis import Analysis, after
from harmonies_bot.greedy import greedy_turn
from harmonies_bot.levels import STYLES
from harmonies_engine import Board, Deal, EndTurn, Game, HeldCard, PlaceCube, Player, judge
from tests.bot.positions import games, stopped_game

VARIANTS = [
    {"players": players, "side": side, "spirits": spirits, "mountain_scoring": scale}
    for players in (1, 2, 3, 4)
    for side, spirits, scale in (
        ("A", False, "standard"),
        ("B", True, "standard"),
        ("A", True, "linear"),
    )
]


def _turn(position, level, seed=0):
    moves = choose_turn(position, level, seed=seed, on_fallback=pytest.fail, time_limit=None)
    assert [move for move in moves if isinstance(move, EndTurn)] == moves[-1:]
    return moves


def _brief_turn(position, level, seed=0):
    """The level's own search, on a budget that a test can afford for whole games."""
    style = STYLES[level]
    if style.lookahead:
        brief = replace(style.lookahead, budget=0, heats=style.lookahead.heats[-1:])
        style = replace(style, width=2, lookahead=brief)
    return Analysis(position, style, seed).moves


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_every_variant_to_the_end(level):
    scores = []
    for seed, variant in enumerate(VARIANTS):
        game = Game.new(Deal.from_seed(seed), **variant)
        while not game.position.over:
            game = game.play(_brief_turn(game.position, level))
        scores += [score.total for score in judge(game.position).scores]
    assert sum(scores) / len(scores) > {"easy": 45, "medium": 75}.get(level, 100)


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=25)
@given(game=games)
def test_a_turn_is_finished_from_any_point(level, game):
    ended = game.play(_brief_turn(game.position, level)).position
    assert ended.over or ended.turn == game.position.turn + 1


@settings(max_examples=25)
@given(games)
def test_the_last_resort_finishes_a_turn_from_any_point(game):
    ended = game.play(greedy_turn(game.position)).position
    assert ended.over or ended.turn == game.position.turn + 1


def test_the_seed_varies_the_easy_level():
    position = Game.new(Deal.from_seed(1)).position
    assert len({tuple(_turn(position, "easy", seed)) for seed in (-1, 0, 1, 2**70 + 2)}) > 1


def test_with_no_time_the_expert_still_answers():
    position = stopped_game(VARIANTS[3], 3).position
    after(position, choose_turn(position, "expert", on_fallback=pytest.fail, time_limit=0))


def test_a_failed_search_is_logged_and_told_and_the_next_level_plays(monkeypatch, caplog):
    expert = STYLES["expert"]
    without_heats = replace(expert, lookahead=replace(expert.lookahead, heats=None))
    monkeypatch.setitem(STYLES, "expert", without_heats)
    position, failed = Game.new(Deal.from_seed(0)).position, []
    assert choose_turn(position, "expert", on_fallback=failed.append) == _turn(position, "hard")
    assert failed == ["expert"]
    assert "The expert search failed" in caplog.text


def _two_seats(own, rival, **changes):
    position = Game.new(Deal.from_seed(0)).position
    return replace(position, players=(own, rival), **changes)


@pytest.mark.parametrize("level", LEVELS)
def test_a_board_full_of_forgotten_cubes_is_settled(level):
    trees = ["b1", "b3", "d1", "d3"]
    stacks = {f"{column}{row}": ["blue"] for column in "ac" for row in range(1, 6)}
    stacks |= {cell: ["green"] for cell in trees} | {"b2": ["gray"] * 3, "b4": ["red", "red"]}
    stacks |= {f"e{row}": ["yellow"] for row in range(1, 5)}
    cards = tuple(HeldCard(card, 0) for card in ("frog", "salmon", "duck", "ladybug"))
    position = _two_seats(Player(Board.of(stacks), cards), Player(Board.of({})), row=())
    assert sum(isinstance(move, PlaceCube) for move in _turn(position, level)) >= 12


@pytest.mark.parametrize(("rival_trees", "ends_the_game"), [(9, True), (10, False)])
def test_the_expert_gives_up_points_to_end_the_game_only_when_that_wins(rival_trees, ends_the_game):
    """From 58 points, the grays make 68 and play on; the tree makes 65 and fills the board."""
    cells = [f"{column}{row}" for column in "abcde" for row in range(1, 5)]
    own = dict.fromkeys(cells, ("brown", "green")) | dict.fromkeys(cells[:2], ("gray", "gray"))
    own["a3"] = ("gray",)
    rival = dict.fromkeys(cells[:16], ("brown", "brown"))
    rival |= dict.fromkeys(cells[:rival_trees], ("brown", "brown", "green"))
    spaces = (("gray",) * 3, ("brown", "brown", "green"), *[("green",) * 3] * 3)
    position = _two_seats(
        Player(Board.of(rival)), Player(Board.of(own)), turn=20, spaces=spaces, row=(), deck=0
    )
    assert after(position, _turn(position, "expert")).over == ends_the_game


def test_a_position_without_a_move_and_an_unknown_level_are_refused():
    game = Game.new(Deal.from_seed(0), spirits=True)
    with pytest.raises(ValueError, match="no move"):
        choose_turn(game.observe(1), "easy")
    with pytest.raises(ValueError, match="no 'grandmaster'"):
        choose_turn(game.position, "grandmaster")
