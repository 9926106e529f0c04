import doctest
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonies_engine import ratings
from harmonies_engine.ratings import ANCHORS, Rating, rate

RATINGS = st.builds(Rating, st.integers(500, 2800).map(float), st.integers(40, 350).map(float))


def test_the_example_holds():
    assert doctest.testmod(ratings) == (0, 1)


@given(st.lists(RATINGS, min_size=2, max_size=4), st.randoms())
def test_the_first_gains_and_the_last_loses_in_whatever_seats(before, random):
    ranks = random.sample(range(1, len(before) + 1), len(before))
    after = rate(before, ranks)
    first, last = ranks.index(1), ranks.index(len(before))
    assert after[first].value >= before[first].value and after[last].value <= before[last].value
    assert [rating.games for rating in after] == [1] * len(before)
    assert [r.value for r in rate(before[::-1], ranks[::-1])[::-1]] == pytest.approx(
        [rating.value for rating in after], abs=0.11
    )


def test_equals_who_tie_stay_where_they_are_and_grow_surer():
    for rating in rate([Rating()] * 3, [1, 1, 1]):
        assert rating.value == 1500 and rating.deviation < 350


def test_a_tie_brings_unequal_ratings_nearer():
    strong, newcomer = rate([Rating(2000, 50, 100), Rating()], [1, 1])
    assert (round(strong.value), round(newcomer.value)) == (1998, 1587)


@given(RATINGS, RATINGS, RATINGS)
def test_a_tie_counts_as_half_a_win(one, other, winner):
    won, tied, lost = (
        rate([one, other, winner], ranks)[0] for ranks in ([2, 3, 1], [2, 2, 1], [3, 2, 1])
    )
    assert tied.value == pytest.approx((won.value + lost.value) / 2, abs=0.11)
    assert tied.deviation == pytest.approx(won.deviation, abs=0.011)


def test_anchors_stay_and_rise_with_the_level():
    assert rate(list(ANCHORS.values()), [1, 2, 3, 4]) == list(ANCHORS.values())
    values = [anchor.value for anchor in ANCHORS.values()]
    assert values == sorted(set(values)) and not ANCHORS["easy"].provisional


@pytest.mark.parametrize("strength", [1200, 1700, 2200])
def test_a_rating_finds_the_strength_that_the_scale_promises(strength):
    random, rating, values = Random(strength), Rating(), []
    for _ in range(5000):
        rival = random.choice(list(ANCHORS.values()))
        wins = random.random() < 1 / (1 + 10 ** ((rival.value - strength) / 400))
        rating = rate([rating, rival], [2 - wins, 1 + wins])[0]
        values.append(rating.value)
    assert sum(values[100:]) / 4900 == pytest.approx(strength, abs=25)
    assert 40 < rating.deviation < 80
