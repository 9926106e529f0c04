"""What research needs: rollouts, records, action numbers, an environment, and a small install."""

import json
import random
import subprocess
import sys
import zipfile
from collections import Counter
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from pettingzoo.test import api_test, seed_test

from harmonies_engine import (
    ACTIONS,
    Deal,
    EndTurn,
    Game,
    IllegalMove,
    Impossible,
    TakeTokens,
    action_of,
    judge,
)
from harmonies_engine.env import env
from tests.support.cases import cases
from tests.support.hidden_order import reshuffled
from tests.support.playthroughs import playthroughs


def rolled_out(game, rng):
    while moves := game.legal_moves():
        game = game.apply(rng.choice(moves))
    return game


@settings(max_examples=20)
@given(playthroughs())
def test_a_determinized_game_agrees_with_the_position_and_plays_to_the_end(playthrough):
    states, rng = playthrough[0], random.Random(0)
    for n, state in enumerate([*states[:3], *states[3::25], states[-1]]):
        seat = n % len(state.position.players)
        seen = state.observe(seat)
        game = seen.determinize(n)
        game.deal.check()
        assert game.observe(seat) == seen and game == seen.determinize(n)
        end = rolled_out(game, rng).position
        assert end.over and max(Counter(end.seen_animals()).values()) == 1
        spirits = [player.cards[0].id for player in end.players if end.spirits]
        assert len(set(spirits)) == len(spirits)


def test_seeds_differ_and_the_real_order_plays_no_part():
    game = Game.new(Deal.from_seed(1), spirits=True)
    twin = Game.new(reshuffled(game, 0, random.Random(1)), spirits=True)
    assert game.position.determinize(5) == twin.position.determinize(5)
    deals = [game.position.determinize(seed).deal for seed in range(20)]
    for part in (lambda d: d.bag[15:], lambda d: d.animals[5:], lambda d: d.spirits[2:]):
        assert len(set(map(part, deals))) == 20


def first_turn(game):
    moves = []
    while EndTurn() not in moves:
        moves.append(game.play(moves).legal_moves()[0])
    return moves


def test_a_position_that_was_not_refilled_says_so_and_determinizing_refills_it():
    game = Game.new(Deal.from_seed(1), 1)
    position = game.position
    for move in first_turn(game):
        position = position.apply(move)
    with pytest.raises(IllegalMove, match=r"Position\.determinize"):
        position.apply(TakeTokens(0))
    assert all(position.determinize(1).position.spaces)


def test_an_unrelated_deal_is_refused_before_it_deals_anything_twice():
    game = Game.new(Deal.from_seed(1))
    turn, deal = first_turn(game), game.deal
    with pytest.raises(Impossible, match="other tokens left"):
        Game(Deal.from_seed(2), game.position).play(turn)
    shifted = Deal(deal.bag, deal.animals[-5:] + deal.animals[:-5], deal.spirits)
    with pytest.raises(Impossible, match=f"the {deal.animals[0]} a second time"):
        Game(shifted, game.position).play(turn)


def test_a_record_gives_its_game_at_any_move(api):
    case = cases("playthroughs")[4]
    table = api.create(
        {"kind": "player"}, {"kind": "player"}, deal=case["deal"], moves=case["moves"]
    )
    result = table.await_status("finished")["result"]
    text = table.get("/record").text
    for form in (text, text.encode("utf-16"), json.loads(text)):
        assert json.loads(msgspec.json.encode(judge(Game.from_record(form).position))) == result
    assert Game.from_record(text, 0) == Game.new(msgspec.convert(case["deal"], Deal))
    for wrong, says in (("{}", "not a record"), ("[", "not a record"), ('{"seats": []}', "`deal`")):
        with pytest.raises(ValueError, match=says):
            Game.from_record(wrong)


def test_action_numbers_never_change():
    assert [action_of(move) for move in ACTIONS] == list(range(1520))
    assert sha256(msgspec.json.encode(ACTIONS)).hexdigest()[:16] == "761731b0496a2d82"


@pytest.mark.filterwarnings("ignore:.*(bservation|ction mask)")  # It expects a bare array.
@pytest.mark.parametrize(
    "options", [{}, {"players": 1}, {"players": 4, "side": "B", "spirits": True}]
)
def test_the_environment_passes_pettingzoos_tests(options):
    api_test(env(**options), num_cycles=400)
    seed_test(lambda: env(**options), num_cycles=400)


def test_the_environment_masks_and_rewards_as_the_engine_does():
    table, game, rng = (
        env(3, spirits=True),
        Game.new(Deal.from_seed(7), 3, spirits=True),
        random.Random(0),
    )
    table.reset(seed=7)
    assert not table.unwrapped.position("player_1").offer
    with pytest.raises(IllegalMove):
        table.step(action_of(EndTurn()))
    rewards = {}
    for agent in table.agent_iter():
        seen, rewards[agent], over, _, _ = table.last()
        assert {ACTIONS[n] for n in np.flatnonzero(seen["action_mask"])} == set(game.legal_moves())
        move = None if over else rng.choice(game.legal_moves())
        table.step(move and action_of(move))
        game = game.apply(move) if move else game
    winners = judge(game.position).winners
    assert rewards == {f"player_{seat}": 1 if seat in winners else -1 for seat in range(3)}


def test_a_wrapper_may_truncate_the_environment():
    table, left = env(3), []
    table.reset(seed=7)
    table.truncations.update(dict.fromkeys(table.agents, True))
    for agent in table.agent_iter():
        left.append(agent)
        table.step(None)
    assert sorted(left) == table.possible_agents and not table.agents


def test_the_engines_own_package_needs_only_msgspec(tmp_path):
    folder = Path(__file__).parents[2] / "engine"
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, folder]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site := tmp_path / "site")
    metadata = next(site.glob("*.dist-info/METADATA")).read_text().splitlines()
    needs = [line for line in metadata if line.startswith("Requires-Dist") and "extra" not in line]
    assert needs == ["Requires-Dist: msgspec>=0.23"]
    (site / "msgspec").symlink_to(Path(msgspec.__file__).parent)
    script = "import harmonies_engine as h; h.Game.new(h.Deal.from_seed(1)).position.determinize(1)"
    subprocess.run([sys.executable, "-S", "-E", "-c", script], cwd=site, check=True)
