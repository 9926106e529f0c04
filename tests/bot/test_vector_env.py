"""The vector environment beside the engine, move for move."""

import random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import VectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics
from hypothesis import given, settings
from hypothesis import strategies as st

from harmonies_bot import choose_turn
from harmonies_bot.vector_env import layout, make, observe
from harmonies_bot.vector_env.table import set_deal
from harmonies_engine import (
    ACTIONS,
    Deal,
    EndTurn,
    Game,
    IllegalMove,
    PlaceCube,
    PlaceToken,
    action_of,
    judge,
)
from tests.support.hidden_order import reshuffled

variants = st.fixed_dictionaries(
    {
        "players": st.integers(1, 4),
        "side": st.sampled_from("AB"),
        "spirits": st.booleans(),
        "mountain_scoring": st.sampled_from(["standard", "linear"]),
    }
)
seeds = st.integers(0, 2**64)


def pick(game, rng, keen):
    """Keen players stack and settle whenever they can, and so finish cards and empty the bag."""
    legal, built = game.legal_moves(), game.position.player.board.stacks()
    cubes = [move for move in legal if isinstance(move, PlaceCube)]
    on_top = [move for move in legal if isinstance(move, PlaceToken) and move.cell in built]
    return rng.choice((keen and (cubes or on_top)) or legal or [EndTurn()])


def rewards_of(position):
    seats = range(len(position.players))
    if not position.over:
        return [0 for _ in seats]
    result = judge(position)
    if position.solo:
        return [result.scores[0].total]
    return [1 if seat in result.winners else -1 for seat in seats]


def assert_shows(game, index, observations, info, seat=None):
    position = game.position
    seat = position.seat if seat is None else seat
    assert info["seat"][index] == seat
    assert observations[index].tolist() == observe(game.observe(seat), seat).tolist()
    legal = sorted(map(action_of, game.legal_moves()))
    assert np.flatnonzero(info["action_mask"][index]).tolist() == legal
    totals = [position.score(other).total for other in range(len(position.players))]
    assert info["scores"][index].tolist() == totals
    assert info["rewards"][index].tolist() == rewards_of(position)


def follow_the_engine(rules, seed):
    envs, rng, ended = make(2, **rules), random.Random(seed), [0, 0]
    games = [Game.new(Deal.from_seed(seed + index), **rules) for index in range(2)]
    observations, info = envs.reset(seed=seed)
    while min(ended) < 1 or any(game.position.turn < 3 for game in games):
        for index, game in enumerate(games):
            assert_shows(game, index, observations, info)
        moves = [pick(game, rng, keen) for keen, game in enumerate(games)]
        observations, rewards, terminated, truncated, info = envs.step([*map(action_of, moves)])
        for index, game in enumerate(games):
            if game.position.over:
                games[index] = Game.new(envs.game(index).deal, **rules)
                assert games[index].deal != game.deal
                ended[index] += 1
            else:
                games[index] = game.apply(moves[index])
            position = games[index].position
            assert rewards[index] == rewards_of(position)[position.seat]
            assert (terminated[index], truncated[index]) == (position.over, False)
    assert [envs.game(index) for index in range(2)] == games
    assert observations in envs.observation_space


@settings(max_examples=16)
@given(variants, seeds)
def test_masks_observations_and_rewards_are_the_engines(rules, seed):
    follow_the_engine(rules, seed)


@pytest.mark.long
@settings(max_examples=100)
@given(variants, seeds)
def test_they_are_in_many_more_games(rules, seed):
    follow_the_engine(rules, seed)


@pytest.mark.parametrize(("players", "side"), [(1, "B"), (2, "A"), (4, "B")])
def test_they_are_in_games_that_are_played_well(players, side):
    """Random players seldom score a spirit, or finish a card."""
    envs = make(1, players, side, spirits=True)
    game, _ = Game.new(Deal.from_seed(5), players, side=side, spirits=True), envs.reset(seed=5)
    while not game.position.over:
        for move in choose_turn(game.position, "medium"):
            observations, *_, info = envs.step([action_of(move)])
            assert_shows(game := game.apply(move), 0, observations, info)


def test_cubes_break_a_tie_and_a_full_tie_is_shared():
    envs, ties = make(256, 2), set()
    envs.reset(seed=0)
    for _ in range(800):
        *_, terminated, _, info = envs.step(envs.random_actions())
        for index in np.flatnonzero(terminated & (info["scores"][:, 0] == info["scores"][:, 1])):
            ties.add(rewards := tuple(info["rewards"][index].tolist()))
            assert list(rewards) == rewards_of(envs.position(index))
    assert ties == {(1, 1), (1, -1), (-1, 1)}


@settings(max_examples=12)
@given(variants, seeds, st.integers(0, 12))
def test_an_observation_does_not_depend_on_the_hidden_order(rules, seed, turns):
    rng, game, moves = random.Random(seed), Game.new(Deal.from_seed(seed), **rules), []
    while game.position.turn <= turns and not game.position.over:
        moves.append(pick(game, rng, keen=False))
        game = game.apply(moves[-1])
    # Both deals are played from the start, so earlier offers must be the same in both.
    other = reshuffled(game, game.position.seat, rng)
    seen = 2 * min(game.position.turn, rules["players"])
    unseen = rng.sample(game.deal.spirits[seen:], 10 - seen)
    twin = Deal(other.bag, other.animals, (*game.deal.spirits[:seen], *unseen))
    envs = make(2, **rules)
    envs.reset(seed=[seed, seed])
    set_deal(envs._tables[1], twin)
    for move in moves:
        envs.step([action_of(move)] * 2)
    observations, info = envs.reset(options={"reset_mask": np.zeros(2, bool)})
    assert envs.game(1) == Game(twin, game.position) != game
    for rows in (observations, *info.values()):
        assert rows[0].tolist() == rows[1].tolist()


def play_against(level, rules, seat, turns=36):
    envs, rng = make(2, **rules, opponent=level, seat=[0, seat]), random.Random(1)
    for _ in range(2):  # The same seeds again must find nothing left over.
        observations, info = envs.reset(seed=7)
    games = [Game.new(Deal.from_seed(7 + index), **rules) for index in range(2)]
    while True:
        for index, own in enumerate((0, seat)):
            while not (position := games[index].position).over and position.seat != own:
                turn = choose_turn(position, level, seed=7 + index, time_limit=None)
                games[index] = games[index].play(turn)
            assert_shows(games[index], index, observations, info, own)
        if any(game.position.over or game.position.turn > turns for game in games):
            return
        moves = [pick(game, rng, keen=True) for game in games]
        observations, rewards, *_, info = envs.step([*map(action_of, moves)])
        assert rewards.tolist() == [info["rewards"][0, 0], info["rewards"][1, seat]]
        games = [game.apply(move) for game, move in zip(games, moves, strict=True)]


@pytest.mark.long  # It compiles the search into the step.
@pytest.mark.parametrize("level", ["easy", "medium"])
@settings(max_examples=10)
@given(variants.filter(lambda rules: rules["players"] > 1))
def test_an_opponent_plays_as_its_level_does(level, rules):
    play_against(level, rules, rules["players"] - 1)


def test_so_does_one_that_looks_ahead():
    play_against("hard", {"players": 3, "spirits": True}, 1, turns=5)


@pytest.mark.parametrize("wrong", [action_of(EndTurn()), -1, -3, 1520, 2**40])
def test_an_illegal_action_names_its_game_and_changes_nothing(wrong):
    envs, untouched = make(4, 2, threads=2), make(4, 2)
    envs.reset(seed=3), untouched.reset(seed=3)
    legal = untouched.random_actions()
    with pytest.raises(ValueError, match=f"Game 2, action {wrong}: (Take|The actions)") as caught:
        envs.step([*legal[:2], wrong, legal[3]])
    if isinstance(caught.value, IllegalMove):
        assert caught.value.rule == "tokens_not_taken"
    assert (envs.step(legal)[0] == untouched.step(legal)[0]).all()


def run(envs, steps, seed=1):
    given = [envs.reset(seed=seed)[0]]
    return np.array(given + [envs.step(envs.random_actions())[0] for _ in range(steps)])


def test_a_seed_fixes_all_later_deals_however_many_threads_play():
    envs = make(7, 2)
    first = run(envs, 300)
    assert (first == run(envs, 300)).all() and (first == run(make(7, 2, threads=3), 300)).all()
    assert (run(make(7, 2), 0, None) != run(make(7, 2), 0, None)).any()


def test_new_deals_are_evenly_shuffled():
    envs = make(100, 2)
    envs.reset(seed=1)
    rows = sum(envs.reset()[0][:, layout(2)["row"]].sum(axis=0) for _ in range(32))
    assert abs(rows - 500).max() < 90  # 4.4 standard deviations


def test_a_game_can_begin_anew_in_the_step_that_ends_it():
    envs = make(3, autoreset_mode="SameStep")
    envs.reset(seed=1)
    while True:
        before, actions = [envs.game(index) for index in range(3)], envs.random_actions()
        observations, rewards, terminated, _, info = envs.step(actions)
        if terminated.any():
            break
    assert (info["_final_obs"] == terminated).all()
    for index in range(3):
        after = before[index].apply(ACTIONS[actions[index]])
        assert [rewards[index]] == rewards_of(after.position)
        if terminated[index]:
            assert_shows(after, index, info["final_obs"], info["final_info"])
            after = Game.new(envs.game(index).deal, 1)
        assert_shows(after, index, observations, info)


def test_without_autoreset_a_game_waits_for_its_own_reset():
    envs, terminated = make(3, autoreset_mode="Disabled"), np.zeros(3, bool)
    envs.reset(seed=1)
    while not terminated.any():
        terminated = envs.step(envs.random_actions())[2]
    with pytest.raises(IllegalMove, match=rf"Game {terminated.argmax()}, .*The game is over"):
        envs.step(envs.random_actions())
    before = [envs.game(index) for index in range(3)]
    observations, info = envs.reset(seed=10, options={"reset_mask": terminated})
    for index, game in enumerate(before):
        fresh = Game.new(Deal.from_seed(10 + index), 1)
        assert_shows(fresh if terminated[index] else game, index, observations, info)


def test_gymnasiums_wrappers_and_spaces_work_on_it():
    envs = DictInfoToList(RecordEpisodeStatistics(make(2)))
    assert isinstance(envs.unwrapped, VectorEnv)
    _, infos = envs.reset(seed=1)
    envs.action_space.seed(1)
    while "episode" not in infos[0]:
        masks = tuple(info["action_mask"] for info in infos)
        *_, infos = envs.step(envs.action_space.sample(masks))
    assert infos[0]["episode"]["r"] == envs.unwrapped.position(0).score(0).total
    envs.close()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: make(0), "`num_envs` must be"),
        (lambda: make(1, threads=0), "`threads` must be"),
        (lambda: make(1, 5), "1 to 4 players"),
        (lambda: make(1, side="C"), "sides are A and B"),
        (lambda: make(1, mountain_scoring="flat"), "standard or linear"),
        (lambda: make(1, 2, opponent="esy"), "there is no 'esy'"),
        (lambda: make(1, opponent="easy"), "`players` of 2 or more"),
        (lambda: make(1, 2, opponent="hard", seat=2), "from 0 to 1"),
        (lambda: make(1, 2, seat=1), "needs an `opponent`"),
        (lambda: make(2).reset(seed=[1]), "each of the 2 games"),
        (lambda: make(2).reset(seed=-1), "from 0, not -1"),
        (lambda: make(2).reset(options={"reset_mask": [1, 0]}), "2 booleans"),
        (lambda: make(2).step([10, 10]), "Call reset"),
        (lambda: [(envs := make(2)).reset(), envs.step([10])], "Give 2 integers"),
        (lambda: [(envs := make(2)).reset(), envs.step([10.0, 10.0])], "float64"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises((ValueError, ResetNeeded), match=cause):
        call()
