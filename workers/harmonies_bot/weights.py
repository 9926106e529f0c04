"""The network's weights: one flat array of the rows and the head, kept on disk as float16."""

from functools import cache
from pathlib import Path

import numpy as np

from harmonies_bot.kernels.network import HEAD_SIZE, ROW_SCALE, ROWS_SIZE, Network
from harmonies_bot.kernels.records import Array, aligned_zeros, new

WEIGHT_COUNT = ROWS_SIZE + HEAD_SIZE
SHIPPED = Path(__file__).with_name("weights.npy")


def blank_weights() -> Array:
    return aligned_zeros(WEIGHT_COUNT, np.dtype(np.float32))


def load_weights(path: Path) -> Array:
    stored = np.load(path)
    if stored.shape != (WEIGHT_COUNT,):
        raise ValueError(f"{path} has {stored.size} weights, but the network has {WEIGHT_COUNT}.")
    weights = blank_weights()
    weights[:] = stored
    return weights


def save_weights(weights: Array, path: Path) -> None:
    """Replace the file in one step, as a bot may be reading it."""
    draft = path.with_suffix(".draft.npy")
    np.save(draft, weights.astype(np.float16))
    draft.replace(path)


def network_of(weights: Array) -> Network:
    network = new(Network)
    network.rows[:] = np.rint(weights[:ROWS_SIZE] * ROW_SCALE)
    network.head[:] = weights[ROWS_SIZE:]
    return network


@cache
def shipped_network() -> Network:
    return network_of(load_weights(SHIPPED))
