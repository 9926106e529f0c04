import numpy as np
from click.testing import CliRunner

from harmonies_bot.training.__main__ import train
from harmonies_bot.training.selfplay import self_play
from harmonies_bot.weights import load_weights, network_of, shipped_network


def _train(path, games, threads):
    options = f"--games {games} --width 1 --memory 100000 --threads {threads}"
    result = CliRunner().invoke(train, [str(path), *options.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return load_weights(path)


def _mean_score(network):
    return np.mean(self_play(network, games=100, width=1, seed=1)[1])


def test_a_few_games_of_training_raise_the_score(tmp_path):
    untrained, trained = (_train(tmp_path / "weights.npy", games, 1) for games in (200, 1600))
    assert _mean_score(network_of(trained)) > _mean_score(network_of(untrained)) + 3


def test_threads_do_not_change_the_weights(tmp_path):
    one, two = (_train(tmp_path / "weights.npy", 400, threads) for threads in (1, 2))
    assert np.array_equal(one, two)


def test_the_shipped_weights_fit_the_features():
    assert _mean_score(shipped_network()) > 100
