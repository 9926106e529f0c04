"""The rule against forged results: what a cheat gets from it, and what honest players lose."""

from itertools import count, permutations
from random import Random

import pytest

from harmonies_engine.ratings import ANCHORS, Rating, rate
from harmonies_service.features.ratings.vouching import RING, Contestant
from tests.support.population import Club, simulate


def highest(club, but=()):
    return max(club[name].rating.value for name in club if name not in but)


def earn(club, name, level="expert"):
    """Listed, honestly, by winning every other game."""
    for _ in range(5):
        club.play(level, name)
        club.play(name, level)


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("depth", [1, 2, 3])
def test_fresh_accounts_list_and_lift_nobody_even_if_they_are_pumped_first(seats, depth):
    club, names = Club(), count()

    def pumped(depth):
        name = next(names)
        for _ in range(12 // (seats - 1) * bool(depth)):
            club.play(name, *(pumped(depth - 1) for _ in range(seats - 1)))
        return name

    pumped(depth)
    assert not club.listed() and highest(club) == 1700


@pytest.mark.parametrize("size", [2, 3, 12])
def test_a_ring_lists_and_lifts_nobody(size):
    club = Club()
    for pair in sorted(permutations(range(size), 2)) * 10:
        club.play(*pair)
        club.play(*sorted(pair))
    assert not club.listed() and highest(club) <= 1700


def test_a_bot_beside_an_accomplice_vouches_for_nobody():
    club = Club()
    for name in range(30):
        club.play("cheat", "expert", name)
        club.play("cheat", "expert", "hard", "friend")
    assert not club.listed() and highest(club) == 1700


def test_any_number_who_got_listed_by_resigning_to_a_bot_list_and_lift_nobody():
    club = Club()
    for name in range(30):
        for _ in range(10):
            club.play("easy", name)
        club.play("cheat", name)
    assert club.listed() == set(range(30)) and highest(club) == 1700


@pytest.mark.parametrize("size", [1, 3, RING])
def test_strong_accomplices_list_and_lift_nobody_nor_recruit_more(size):
    club, random, ring = Club(), Random(size), [f"strong {n}" for n in range(size)]
    for name in ring:
        earn(club, name)
    earned = highest(club)
    for _ in range(600):
        rivals = random.sample([*ring, *range(12)], random.randint(2, 4))
        club.play(*rivals)
        club.play("cheat", *rivals[1:])
    assert club.listed() == set(ring)
    assert highest(club, but=ring) == 1700 and highest(club) <= earned


def test_fresh_accounts_add_nothing_to_an_earned_rating_and_are_no_head_start():
    club = Club()
    earn(club, "honest", "hard")
    for name in range(30):
        club.play("cheat", name)
    earn(club, "cheat", "hard")
    for name in range(30, 90):
        club.play("cheat", name)
    assert club["cheat"].rating.value == club["honest"].rating.value > 1700


def test_one_witness_counts_once_for_a_player_who_has_met_many():
    club = Club()
    for name in ("cheat", "friend", *range(RING)):
        earn(club, name)
    for name in (*range(RING), "friend"):
        club.play("cheat", name)
    once = club["cheat"].evidence
    for name in range(100, 130):
        club.play("cheat", "friend")
        club.play("cheat", name)
    assert club["cheat"].evidence == once and club["cheat"].rating.value == once.proven.value


def test_the_bots_alone_list_a_newcomer_at_the_plain_rating():
    club, plain = Club(), Rating()
    for _ in range(10):
        assert not club.listed()
        club.play("new", "hard")
        plain = rate([plain, ANCHORS["hard"]], [1, 2])[0]
    assert club.listed() == {"new"} and club["new"].rating == plain


def test_many_witnesses_list_and_lift_a_player_who_never_meets_a_bot():
    club = Club()
    for name in range(20):
        earn(club, name)
        club.play("new", name)
    assert "new" in club.listed() and club["new"].rating.value > 1900
    assert club["new"].evidence.is_witness and len(club["new"].evidence.witnesses) == RING


def test_what_is_lost_to_a_newcomer_can_be_won_back_and_no_more():
    club = Club()
    club["old"] = Contestant.on_trust(Rating(2000, 50, 100))
    club.play("old", "new", ranks=[1, 1])
    assert round(club["old"].rating.value) == 1998
    for name in range(5):
        club.play("old", name)
    assert club["old"].rating.value == 2000


@pytest.mark.parametrize("pairing", ["random", "rating"])
def test_honest_players_are_ordered_as_well_as_if_every_game_counted(pairing):
    ruled, plain = simulate(0, pairing)
    assert ruled.agreement > plain.agreement - 0.01 and ruled.listed > 0.95
