"""The weights that training starts from."""

from pathlib import Path

import numpy as np

from harmonies_bot.kernels import network as net
from harmonies_bot.kernels.records import Array
from harmonies_bot.weights import blank_weights, load_weights

_RELEASED_INPUTS, _RELEASED_WIDE = 7287, 128
# The rows, the dense layer, its bias with the output, and the shortcut.
_RELEASED_SIZES = (
    _RELEASED_INPUTS * _RELEASED_WIDE,
    _RELEASED_WIDE * net.NARROW,
    2 * net.NARROW,
    _RELEASED_WIDE,
)


def random_weights(seed: int) -> Array:
    random = np.random.default_rng(seed)
    weights = blank_weights()
    rows, head = weights[: net.ROWS_SIZE], weights[net.ROWS_SIZE :]
    rows[:] = random.normal(0, 0.005, len(rows))
    head[: net.DENSE_BIAS] = random.normal(0, 0.1, net.DENSE_BIAS)
    head[net.OUTPUT :] = random.normal(0, 0.05, net.NARROW + net.WIDE)
    return weights


def starting_weights(path: Path, seed: int) -> Array:
    """The weights in a file of this release, or of release 1.0.0."""
    stored = np.load(path)
    return _grown(stored, seed) if stored.shape == (sum(_RELEASED_SIZES),) else load_weights(path)


def _grown(stored: Array, seed: int) -> Array:
    """The smaller network of release 1.0.0 inside this one, which then estimates much as it did.

    Its units ignore the added inputs, and the added units start at random.
    """
    inputs, wide = _RELEASED_INPUTS, _RELEASED_WIDE
    old_rows, dense, bias_and_output, shortcut = np.split(stored, np.cumsum(_RELEASED_SIZES[:-1]))

    weights = random_weights(seed)
    rows, head = weights[: net.ROWS_SIZE].reshape(-1, net.WIDE), weights[net.ROWS_SIZE :]
    rows[:inputs, :wide] = old_rows.reshape(inputs, wide)
    rows[inputs:, :wide] = 0
    head[: len(dense)] = dense
    head[net.DENSE_BIAS : net.SHORTCUT] = bias_and_output
    head[net.SHORTCUT :] = np.pad(shortcut, (0, net.WIDE - wide))
    return weights
