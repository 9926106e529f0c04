"""Pairings keep to the rules, for any number of entrants and any results."""

import random
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from harmonies_service.features.competitions.model import WIN, Entrant, Meeting
from harmonies_service.features.competitions.pairing import round_robin, round_robin_rounds, swiss


@pytest.mark.parametrize("each", [1, 2, 3])
@pytest.mark.parametrize("count", [2, 3, 4, 5, 8, 9, 20, 33])
def test_in_a_round_robin_all_meet_equally_often_and_share_the_first_seat(count, each):
    draw = [str(n) for n in range(count)]
    rounds = [round_robin(draw, n + 1) for n in range(round_robin_rounds(count, each))]
    for pairs in rounds:
        assert len({slot for pair in pairs for slot in pair}) == 2 * len(pairs) == count // 2 * 2
    games = Counter(pair for pairs in rounds for pair in pairs)
    for one, other in combinations(draw, 2):
        assert sorted([games[one, other], games[other, one]]) == [each // 2, (each + 1) // 2]
    firsts = Counter(first for first, _ in games.elements())
    assert max(firsts[s] for s in draw) - min(firsts[s] for s in draw) <= 1


def can_be_paired(players, bye_is_free):
    """By trying all ways."""
    if not players:
        return True
    first, *rest = players
    if bye_is_free and not first.byes and can_be_paired(rest, False):
        return True
    met = {meeting.opponent for meeting in first.meetings}
    return any(
        can_be_paired([p for p in rest if p is not other], bye_is_free)
        for other in rest
        if other.slot not in met
    )


def played(count, rounds, seed):
    """Yields each round's entrants as they stood, and its pairing. Some withdraw on the way."""
    rng, entrants = random.Random(seed), [Entrant(str(n), None) for n in range(count)]
    for number in range(1, rounds + 1):
        entrants = [e for e in entrants if number == 1 or rng.random() > 0.02]
        entrants.sort(key=lambda entrant: -entrant.points)
        yield entrants, (paired := swiss(entrants))
        if not paired:
            return
        by_slot = {entrant.slot: entrant for entrant in entrants}
        for pair in paired[0]:
            points = rng.choice([0, 0, 1, 2, 2])
            for seat, own in enumerate((points, WIN - points)):
                by_slot[pair[seat]].meetings += (Meeting(number, pair[1 - seat], own, not seat),)
                by_slot[pair[seat]].points += own
        if lucky := by_slot.get(paired[1]):
            lucky.byes, lucky.points = lucky.byes + 1, lucky.points + WIN


@settings(max_examples=40)
@given(st.integers(2, 200), st.integers(1, 9), st.integers(0, 2**32))
@example(2, 3, 0)
@example(3, 5, 0)
@example(6, 7, 1)
@example(101, 9, 0)
@example(200, 9, 0)
def test_a_swiss_keeps_to_its_rules(count, rounds, seed):
    for entrants, paired in played(count, rounds, seed):
        if paired is None:
            assert not can_be_paired(entrants, len(entrants) % 2 == 1)
            continue
        (pairs, bye), by_slot = paired, {entrant.slot: entrant for entrant in entrants}
        assert sorted([*(s for pair in pairs for s in pair), *[bye] * bool(bye)]) == sorted(by_slot)
        assert not bye or not by_slot[bye].byes
        for pair in pairs:
            assert pair[1] not in {meeting.opponent for meeting in by_slot[pair[0]].meetings}
            for seat, slot in enumerate(pair):
                lead = sum(1 if m.first else -1 for m in by_slot[slot].meetings) + (1, -1)[seat]
                # In a small field, the last pairs that are left may allow no better.
                assert abs(lead) <= 2 or len(entrants) < 2 * rounds
        if len(entrants) >= 10 * rounds:
            gaps = [abs(by_slot[a].points - by_slot[b].points) for a, b in pairs]
            scores = len({entrant.points for entrant in entrants})
            assert sum(map(bool, gaps)) <= scores + 1
            assert not bye or by_slot[bye].points <= entrants[-5].points


def test_a_last_block_that_has_met_each_other_draws_on_those_above():
    entrants = [Entrant(str(n), None, points=2 * (n < 100)) for n in range(102)]
    for one, other in (entrants[100:], entrants[:99:-1]):
        one.meetings = (Meeting(1, other.slot, 0, one is entrants[100]),)
    pairs, bye = swiss(entrants)
    assert len(pairs) == 51 and bye is None and {"100", "101"} not in map(set, pairs)
