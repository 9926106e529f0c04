import numpy as np
import pytest
from click.testing import CliRunner

from harmonies_bot.kernels.network import DENSE_BIAS, ROWS_SIZE, SHORTCUT, WIDE
from harmonies_bot.training.__main__ import train
from harmonies_bot.training.average import average
from harmonies_bot.training.selfplay import self_play
from harmonies_bot.training.starting import random_weights, starting_weights
from harmonies_bot.weights import (
    blank_weights,
    load_weights,
    network_of,
    save_weights,
    shipped_network,
)

pytestmark = pytest.mark.long


def _train(path, games, threads):
    options = f"--games {games} --width 1 --memory 100000 --threads {threads}"
    result = CliRunner().invoke(train, [str(path), *options.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return load_weights(path)


def _mean_lead(network, sparring):
    return np.mean(self_play(network, sparring, games=300, width=1, seed=1)[1])


def test_a_few_games_of_training_raise_the_score(tmp_path):
    untrained, trained = (_train(tmp_path / "weights.npy", games, 1) for games in (200, 1600))
    assert _mean_lead(network_of(trained), network_of(untrained)) > 3


def test_threads_do_not_change_the_weights(tmp_path):
    one, two = (_train(tmp_path / "weights.npy", 400, threads) for threads in (1, 2))
    assert np.array_equal(one, two)


def test_the_shipped_weights_fit_the_features():
    assert _mean_lead(shipped_network(), network_of(random_weights(0))) > 30


def test_training_can_start_from_the_smaller_network_of_the_first_release(tmp_path):
    inputs, wide = 7287, 128
    released = np.random.default_rng(0).random(inputs * wide + wide * 32 + 2 * 32 + wide)
    np.save(tmp_path / "released.npy", released := released.astype(np.float16))
    weights = starting_weights(tmp_path / "released.npy", seed=0)
    rows, head = weights[:ROWS_SIZE].reshape(-1, WIDE), weights[ROWS_SIZE:]
    kept = [rows[:inputs, :wide].ravel(), head[: wide * 32], head[DENSE_BIAS : SHORTCUT + wide]]
    assert np.array_equal(np.concatenate(kept), released)
    assert not rows[inputs:, :wide].any()


def test_averaging_writes_the_mean_of_its_inputs(tmp_path):
    paths = [tmp_path / name for name in ("mean.npy", "one.npy", "other.npy")]
    for path, value in zip(paths[1:], (0.25, 0.75), strict=True):
        save_weights(blank_weights() + value, path)
    assert CliRunner().invoke(average, list(map(str, paths))).exit_code == 0
    assert (load_weights(paths[0]) == 0.5).all()


def test_snapshots_keep_the_weights_of_each_report(tmp_path):
    options = [str(tmp_path / "run.npy"), "--games", "200", "--memory", "100000", "--snapshots"]
    CliRunner().invoke(train, options, catch_exceptions=False)
    assert (tmp_path / "run-00001.npy").read_bytes() == (tmp_path / "run.npy").read_bytes()
