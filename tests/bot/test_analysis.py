import pytest
from hypothesis import given, settings

from harmonies_bot import LEVELS, analyse, choose_turn, level_bot, review_turn
from harmonies_bot.analysis import after
from harmonies_engine import Deal, EndTurn, Game, IllegalMove, TakeTokens, judge
from harmonies_engine.grades import grade
from tests.bot.positions import games

BRIEF = {"budget": 0, "time_limit": None, "on_fallback": pytest.fail}


def _positions(seed, levels):
    """The position before each turn of a game between these levels."""
    game, positions = Game.new(Deal.from_seed(seed), len(levels)), []
    while not game.position.over:
        positions.append(game.position)
        game = game.play(choose_turn(game.position, levels[game.position.seat], **BRIEF))
    return positions


def _first_legal_moves(position):
    moves = []
    while not (moves and isinstance(moves[-1], EndTurn)):
        moves.append(position.legal_moves()[0])
        position = position.apply(moves[-1])
    return moves


def _ending(position, moves):
    ended = after(position, moves)
    player = ended.players[position.seat]
    return player.board.codes, frozenset(player.board.cubes), player.cards, ended.row


@pytest.mark.parametrize("level", LEVELS)
@settings(max_examples=12)
@given(game=games)
def test_candidates_differ_and_the_first_is_the_turn_that_the_level_plays(level, game):
    position = game.position
    candidates = analyse(position, level, 5, seed=3, **BRIEF)
    assert candidates[0].moves == level_bot(level, seed=3, **BRIEF)(position)
    assert candidates[0].points_lost == 0
    assert len({_ending(position, c.moves) for c in candidates}) == len(candidates) <= 5
    for candidate in candidates:
        assert candidate.expected_score >= 0
        if position.solo:
            assert (candidate.win_probability, candidate.win_probabilities) == (None, None)
        else:
            chances = candidate.win_probabilities
            assert len(chances) == len(position.players)
            assert min(chances) >= 0
            assert sum(chances) == pytest.approx(1)
            assert candidate.win_probability == chances[position.seat]


@pytest.mark.parametrize("level", LEVELS)
def test_the_count_and_a_given_turn_change_nothing_else(level):
    position = _positions(1, ["medium", "medium"])[6]
    careless = _first_legal_moves(position)
    *five, played = analyse(position, level, 5, given=careless, **BRIEF)
    assert len(five) == 5
    assert five == analyse(position, level, 5, **BRIEF)
    assert five[:1] == analyse(position, level, **BRIEF)
    assert played.moves == careless


@pytest.mark.parametrize("seats", [1, 2, 4])
def test_careless_turns_lose_points_and_the_best_one_loses_none(seats):
    losses = []
    for position in _positions(2, ["hard"] * seats)[2:10]:
        best, played = analyse(position, "hard", given=_first_legal_moves(position), **BRIEF)
        assert analyse(position, "hard", given=best.moves, **BRIEF) == [best, best]
        losses.append(played.points_lost)
    assert sum(losses) / len(losses) > 4


@settings(max_examples=25)
@given(games)
def test_a_given_turn_is_valued_as_if_the_search_had_found_it(game):
    found = analyse(game.position, "medium", 2, **BRIEF)[-1]
    played = analyse(game.position, "medium", given=found.moves, **BRIEF)[-1]
    assert played.expected_score == pytest.approx(found.expected_score, abs=0.01)


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_the_last_turn_of_a_game_is_valued_exactly(seats):
    position = _positions(3, ["medium"] * seats)[-1]
    for candidate in analyse(position, "expert", 3, **BRIEF):
        if (ended := after(position, candidate.moves)).over:
            result = judge(ended)
            assert candidate.expected_score == pytest.approx(result.scores[-1].total)
            if seats > 1:
                wins = [(seat in result.winners) / len(result.winners) for seat in range(seats)]
                assert candidate.win_probabilities == pytest.approx(wins)


def test_chances_start_even_and_go_to_the_stronger_player():
    positions = _positions(4, ["easy", "hard"])
    assert 0.25 < analyse(positions[0], "hard", **BRIEF)[0].win_probability < 0.75
    assert analyse(positions[-4], "hard", **BRIEF)[0].win_probabilities[1] > 0.9


def test_a_rivals_hidden_spirit_is_counted_on():
    positions = [Game.new(Deal.from_seed(seed), spirits=True).position for seed in range(12)]
    chances = [analyse(position, "hard", **BRIEF)[0].win_probability for position in positions]
    assert 0.35 < sum(chances) / len(chances) < 0.65


def test_a_budget_can_only_lower_the_search():
    position = _positions(5, ["medium", "medium"])[12]
    full, raised, lowered = (
        analyse(position, "hard", budget=budget, time_limit=None) for budget in (None, 10**9, 0)
    )
    assert full == raised != lowered


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"count": 0}, ValueError),
        ({"given": []}, ValueError),
        ({"given": [TakeTokens(0)]}, ValueError),
        ({"given": [EndTurn(), EndTurn()]}, ValueError),
        ({"given": [TakeTokens(0), EndTurn()]}, IllegalMove),
    ],
)
def test_a_bad_question_is_refused_before_any_search(arguments, error):
    with pytest.raises(error):
        analyse(Game.new(Deal.from_seed(0)).position, "hard", **arguments, **BRIEF)


def test_a_review_stands_by_its_blunders_with_another_seed_and_by_its_own_choice():
    def graded(position, moves, seed):
        best, played = review_turn(position, moves, seed=seed, on_fallback=pytest.fail)
        return best, grade(played.points_lost, best.win_probability - played.win_probability)

    second_grades = []
    for position in _positions(2, ["hard", "hard"])[10:16]:
        careless = _first_legal_moves(position)
        best, first = graded(position, careless, 1)
        if first == "blunder":
            second_grades.append(graded(position, careless, 2)[1])
    assert second_grades and set(second_grades) <= {"mistake", "blunder"}
    assert graded(position, best.moves, 1)[1] == "best"
