"""Bots of any rating, and chances between seats of different ratings."""

from itertools import pairwise

import pytest

from harmonies_bot import LEVELS, analyse, choose_turn, level_bot, review_turn
from harmonies_bot.analysis import after
from harmonies_bot.ladder import RUNGS, rated_style
from harmonies_bot.levels import STYLES
from harmonies_engine import Deal, Game, judge
from harmonies_engine.levels import LEAST_BOT_RATING, LEVEL_RATINGS, MOST_BOT_RATING, nearest_level

START = Game.new(Deal.from_seed(1))
OUTRATED = (MOST_BOT_RATING - 400, MOST_BOT_RATING)
RATINGS = range(LEAST_BOT_RATING, MOST_BOT_RATING + 1)


def _odds(candidate):
    return candidate.win_probability / (1 - candidate.win_probability)


def _play(game, *ratings):
    positions = [game.position]
    while not game.position.over:
        bot = level_bot(ratings[game.position.seat], on_fallback=pytest.fail, budget=0)
        positions.append((game := game.play(bot(game.position))).position)
    return positions


@pytest.mark.parametrize("level", LEVELS)
def test_a_levels_rating_is_that_level(level):
    assert rated_style(LEVEL_RATINGS[level], 1) == STYLES[level]
    assert nearest_level(LEVEL_RATINGS[level] - 20) == level


@pytest.mark.parametrize("turn", range(1, 6))
def test_a_higher_rating_never_sees_less_or_errs_more(turn):
    assert list(RUNGS) == sorted(RUNGS)
    for weak, strong in pairwise(rated_style(rating, turn) for rating in RATINGS):
        assert weak.foresight <= strong.foresight and weak.rivalry <= strong.rivalry
        assert weak.noise >= strong.noise
        if weak.lookahead:
            assert weak.lookahead.budget <= strong.lookahead.budget
        elif not strong.lookahead:
            assert weak.width <= strong.width


def test_scores_rise_with_the_rating():
    def total(rating):
        games = (Game.new(Deal.from_seed(seed), 1) for seed in range(6))
        return sum(judge(_play(game, rating)[-1]).scores[0].total for game in games)

    assert total(820) < total(1300) < total(1700) < total(1990)


@pytest.mark.parametrize("rating", [LEAST_BOT_RATING - 1, MOST_BOT_RATING + 1, float("nan"), True])
def test_a_rating_out_of_range_is_refused(rating):
    with pytest.raises(ValueError, match="A rating is 800 to"):
        level_bot(rating)
    with pytest.raises(ValueError, match="A rating is 800 to"):
        choose_turn(START.position, rating)


def test_ratings_move_the_chances_and_nothing_else():
    plain, weaker, alike = (
        analyse(START.position, "medium", ratings=ratings)[0]
        for ratings in (None, OUTRATED, (MOST_BOT_RATING,) * 2)
    )
    assert 5 < _odds(plain) / _odds(weaker) < 12  # 400 points are about ten to one
    assert sum(weaker.win_probabilities) == pytest.approx(1)
    assert (weaker.moves, weaker.expected_score) == (plain.moves, plain.expected_score)
    assert alike.win_probabilities == pytest.approx(plain.win_probabilities)
    untold, told = (
        review_turn(START.position, plain.moves, ratings=ratings)[1] for ratings in (None, OUTRATED)
    )
    assert 5 < _odds(untold) / _odds(told) < 12


def test_ratings_do_not_change_who_has_won():
    position = _play(START, 1500, 1500)[-2]
    found = analyse(position, "hard", 3, ratings=(800, 2000), budget=0)
    ends = [c for c in found if after(position, c.moves).over]
    assert ends
    for candidate in ends:
        (winner,) = judge(after(position, candidate.moves)).winners
        assert candidate.win_probabilities[winner] == pytest.approx(1)


@pytest.mark.parametrize("ratings", [(), (1500,), (1500, float("inf"))])
def test_ratings_must_fit_the_table(ratings):
    with pytest.raises(ValueError, match="one rating for each seat"):
        analyse(START.position, "easy", ratings=ratings)
